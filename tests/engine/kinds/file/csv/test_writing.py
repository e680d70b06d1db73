"""What is written, and that it reads back the same."""

import csv
import io
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.kinds.acting import act
from tests.engine.kinds.file.csv.faults import place


def test_a_new_file_has_every_column_and_no_formula(tmp_path):
    rows = [{"name": "=1+1", "total": -5}, {"@note": "a,b", "total": Decimal("1.50"), "name": None}]
    act("file", tmp_path, rows, op="write", path="out.csv", content="{{ input }}")
    assert (tmp_path / "out.csv").read_bytes() == b"name,total,'@note\r\n'=1+1,-5,\r\n,1.5,\"a,b\"\r\n"


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("", "id,total\r\n'=,2.5\r\n"),
        ("\ufeffMarch\r\n\r\nTotal;Note;ID\r\n1,5;x;7\r\n", "2,5;;'=\r\n"),
        ("id\ttotal\n7\t1.5", "\n'=\t2.5\n"),
        ("sep=|\nid|total\n", "'=|2.5\n"),
    ],
)
def test_append_follows_the_file(append, text, added):
    assert append(text, {"id": "=", "total": Decimal("2.5")}) == ("done", added)


def test_append_drops_no_value(append):
    assert append("id,total\n", [{"id": 1}, {"id": 2, "note": "x"}]) == ("fault file_unreadable", "")


def test_append_to_a_file_with_no_header(append):
    text, row = "2030-01-31;1,5\n", {"day": "2030-02-01", "total": Decimal("2.5")}
    assert append(text, row) == ("fault file_unreadable", "")
    assert append(text, row, header=False) == ("done", "2030-02-01;2,5\n")


@pytest.mark.parametrize("end", ["\nSource: the bank\n", "2"])
def test_append_buries_no_footer_and_no_row_cut_short(append, end):
    assert append("id,total\n1,10\n" + end, {"id": 3, "total": 30}) == ("fault file_unreadable", "")


@pytest.mark.parametrize("count", [150, 3000])
@pytest.mark.parametrize("end", ["\nSource: the bank\n", "2", '2,"cut\nshort', "Total,9\n"])
def test_append_sees_the_end_of_a_long_file(tmp_path, count, end):
    text, file = "id,note\n" + '1,"two\nlines"\n' * count, tmp_path / "out.csv"
    settings = {"op": "append", "path": "out.csv", "content": {"id": 3, "note": "x"}, "encoding": "utf-16"}
    file.write_bytes((text + end).encode("utf-16"))
    assert place(act("file", tmp_path, **settings))[0] == count + 2 + end.startswith("\n")
    assert file.read_bytes().decode("utf-16") == text + end
    file.write_bytes(text.encode("utf-16"))
    act("file", tmp_path, **settings)
    assert file.read_bytes().decode("utf-16") == text + "3,x\n"


def test_decimals_that_look_like_thousands_read_back_as_they_were(tmp_path):
    rows = [{"id": "1.182", "rate": rate} for rate in (7, Decimal("1.182"), Decimal("-12.345"))]
    act("file", tmp_path, rows, op="write", path="filter.csv", format="text", content="{{ input | tocsv }}")
    written(tmp_path, rows, "whole.csv")
    written(tmp_path, rows, "appended.csv", at_first=1)
    for path in ("filter.csv", "whole.csv", "appended.csv"):
        assert act("file", tmp_path, path=path, columns={"id": "text", "rate": "number"}).value == rows


def written(folder, rows, path="out.csv", at_first=None, **config):
    act("file", folder, rows[:at_first], op="write", path=path, content="{{ input }}", **config)
    for row in rows[at_first:] if at_first else ():
        act("file", folder, row, op="append", path=path, content="{{ input }}", **config)
    return act("file", folder, path=path, **config).value


@pytest.mark.parametrize(
    "rows",
    [
        [{"tags": "a;b"}, {"tags": "c;d"}, {"tags": "e;f"}],
        [{"phone": "+31 6 1234", "handle": "@ann", "quoted": "'=x", "word": "'tis"}],
        [{"1": "2", "2030-01-31": "x"}],
        [{"a": "", "b": ""}, {"a": "a", "b": "b"}, {"a": "Total", "b": "5"}],
    ],
)
def test_what_could_mislead_reads_back_the_same(tmp_path, rows):
    assert written(tmp_path, rows) == rows
    act("file", tmp_path, rows, op="write", path="filter.csv", format="text", content="{{ input | tocsv }}")
    assert act("file", tmp_path, path="filter.csv").value == rows


def test_other_programs_read_the_same_cells(tmp_path):
    rows = [{"2029": "a;b", "2030": "1"}, {"2029": "2029", "2030": "2030"}, {"2029": "", "2030": ""}]
    written(tmp_path, rows)
    assert list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text()))) == rows


_MISLEADING = [
    *("a", "id", "Total", "Source: x", "# c", "---", "N/A", "column_1", "A-1", "A-2", "x@y.org", "sep=;", "a, b"),
    *("name", "price", "Balance", "Ann", "Count"),
    *("1", "-5", "1,5", "1.5", "2030", "2030-01-31", "+31 6", "=x", "@a", "It is a whole long sentence"),
    *"'\"\n\r\t;|, \xa0\ufeff\x1f",
]
_cells = st.lists(st.sampled_from(_MISLEADING), max_size=2).map("".join)


def _tables(names):
    return names.flatmap(lambda it: st.lists(st.fixed_dictionaries(dict.fromkeys(it, _cells)), min_size=1, max_size=5))


_PATHS = st.sampled_from(["out.csv", "out.tsv"])
_AT_FIRST = st.sampled_from([None, 1, 2])


@settings(max_examples=400)
@given(_tables(st.lists(_cells, min_size=1, max_size=4, unique=True)), _PATHS, _AT_FIRST)
def test_what_is_written_is_read_back(tmp_path, rows, path, at_first):
    assert written(tmp_path, rows, path, at_first) == rows


@given(_tables(st.integers(1, 3).map(lambda count: [f"column_{n + 1}" for n in range(count)])), _PATHS, _AT_FIRST)
def test_what_is_written_with_no_header_is_read_back(tmp_path, rows, path, at_first):
    assert written(tmp_path, rows, path, at_first, header=False) == rows
