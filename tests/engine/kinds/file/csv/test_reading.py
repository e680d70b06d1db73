from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.kinds.acting import verdict
from tests.engine.kinds.file.csv.faults import place

TYPED = {"id": "text", "total": "number"}


SHAPES = [
    "id,total\n007,1.5\n008,20",
    "\ufeffid;total\r\n007;1.5\r\n008;20\r\n",
    "id|total\r007|1.5\r008|20\r",
    '"id","total"\n"007","1.5"\n"008","20"\n',
    'id, "total"\n007, 1.5\n008, "20"\n',
    "sep=;\r\nid;total\r\n007;1.5\r\n008;20\r\n",
    "\n\nid,total\n\n007,1.5\n,\n \n008,20\n\n",
    "id,total,,\n007,1.5,,\n008,20,,\n",
    "Invoices\nid\ttotal\n007\t1.5\n008\t20\n",
    "total\n\nid,total\n007,1.5\n008,20\n",
    "Invoices;\n;\nid;total\n007;1.5\n008;20\n",
    "Invoices, March\nid,total\n007,1.5\n008,20\n",
    "Invoices, paid, March\n\nid;total\n007;1.5\n008;20\n",
    '"Big" invoices\nExported,2030-01-31\n\nid,total\n007,1.5\n008,20\n',
]


@pytest.mark.parametrize("text", SHAPES)
def test_the_shape_makes_no_difference(read, text):
    assert read(text).value == [{"id": "007", "total": "1.5"}, {"id": "008", "total": "20"}]
    assert read(text, columns=TYPED).value == [{"id": "007", "total": Decimal("1.5")}, {"id": "008", "total": 20}]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("a,b\n", []),
        ("a,b\n1\n2,3\n", [{"a": "1", "b": ""}, {"a": "2", "b": "3"}]),
        ('a,b\n"x\n\ny;""z", 2\n', [{"a": 'x\n\ny;"z', "b": " 2"}]),
        ("a;b\n1,5;2,5\n", [{"a": "1,5", "b": "2,5"}]),
        (",a\n0,x\n", [{"column_1": "0", "a": "x"}]),
        ("region,2029,2030\nnorth,1,2\n", [{"region": "north", "2029": "1", "2030": "2"}]),
        ("name,city\n\nAnn,Rome\nBob,Oslo\n", [{"name": "Ann", "city": "Rome"}, {"name": "Bob", "city": "Oslo"}]),
        ("total\n1,5\n2,25\n", [{"total": "1,5"}, {"total": "2,25"}]),
        ("March\n\ntotal\n1,5\n20\n", [{"total": "1,5"}, {"total": "20"}]),
        ('name\nAnn\nRoe, Bob\n"Doe, Jo"\n', [{"name": "Ann"}, {"name": "Roe, Bob"}, {"name": "Doe, Jo"}]),
        ("id,note\nk,a;b\n", [{"id": "k", "note": "a;b"}]),
    ],
)
def test_tables_that_could_mislead(read, text, expected):
    assert read(text).value == expected


def test_columns_are_picked_in_any_letter_case(read):
    text = "March\n\nNote;ORDER  ID ;Note;Total\nx;7;y;\n"
    assert read(text, columns={"total": "number", "order id": "text"}).value == [{"total": None, "order id": "7"}]


@pytest.mark.parametrize("text", ["Guests\n\nname\nRoe, Bob\nAnn\n", "name\nRoe, Bob\nDoe, Jo\n"])
def test_columns_decide_a_header_that_is_unclear(read, text):
    assert place(read(text)) == (1, None, "columns")
    assert read(text, columns={"name": "text"}).value[0] == {"name": "Roe, Bob"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id,total\n\n1,1,50\n", (3, None, None)),
        ('id,total\n1,2\n"2,3\n3,4\n', (3, None, None)),
        ("id,sum\n1,2\n", (1, "total", "columns")),
        ("id,total,total\n1,2,3\n", (1, "total", "columns")),
        ("March\n\nid;total\n1;1,500\n", (4, "total", "decimal")),
        ("id,total\n1,soon\n", (2, "total", "columns")),
        ("id,total\n1,2\n".encode("utf-16-le").decode(), (None, None, "encoding")),
    ],
)
def test_a_fault_names_row_column_and_setting(read, text, expected):
    assert place(read(text, columns=TYPED)) == expected


def test_the_message_says_what_to_do(read):
    assert str(read("total\n1,500\n", columns={"total": "number"}).reason).endswith(
        "in row 2, column “total”, holds “1,500”. The value can be read two ways; set “decimal” to point or comma."
    )


@given(st.text(alphabet='a1,;\t"\r\n /\x1f', max_size=30), st.sampled_from([{}, {"a": "number"}, {"a": "date"}]))
def test_any_text_gives_rows_or_a_fault(read, append, text, columns):
    assert verdict(read(text, columns=columns)) in ("done", "fault file_unreadable")
    assert append(text, {"a": 1})[0] in ("done", "fault file_unreadable")


@pytest.mark.parametrize("table", ["name,2029,2030\nAnn,1,2\n", '"name";"2029";"2030"\n"Ann";"1";"2"\n'])
def test_years_are_headings_right_below_a_title(read, table):
    assert read("Sales\n" + table).value == [{"name": "Ann", "2029": "1", "2030": "2"}]


def test_a_year_after_a_comma_and_a_space_belongs_to_its_value(read):
    assert read("film\nAlien, 1979\nUp, 2009\n").value == [{"film": "Alien, 1979"}, {"film": "Up, 2009"}]
