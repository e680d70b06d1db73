from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loomwire_engine.expressions import FILTERS, TESTS, compile_expression
from loomwire_engine.expressions.operators import ARITHMETIC, COMPARISONS
from loomwire_engine.values import FileValue, dump_json
from loomwire_i18n import Refusal

FILE = FileValue.of(["é".encode()], "a.txt")
VALUES = ["f", "[f]", "[f, g]", "[[f], [g]]", "{'a': f}", "[{'a': f}, {'a': g}]", "'a'", "1", "none", "true"]


def gives(text, f=FILE):
    try:
        return compile_expression(text).value({"f": f, "g": FileValue.of([b"\xff"], "b.png")})
    except Refusal as refusal:
        return refusal.reason.code


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[f.name, f.type, f.size, f.sha256[:4]]", ["a.txt", "text/plain", 2, "4a99"]),
        ("f.chunks", "value_missing"),
        ("[f is file, f.name is file, f is string, f is empty]", [True, False, False, False]),
        ("['' | to_file('a') is empty, '' | to_file('a') | default(1, true)]", [True, 1]),
        ("[f == 'é' | to_file('a.txt'), f == g, f == 'é', f in [g, f]]", [True, False, False, True]),
        ("[f, g, f] | unique | sort(attribute='size') | map(attribute='name')", ["b.png", "a.txt"]),
        ("[f | text, g | text('cp1252'), 'a' | text('cp1252')]", ["é", "ÿ", "a"]),
        ("g | text", "type_mismatch"),
        ("f | text('nonsense')", "type_mismatch"),
        ("f | text('hex')", "type_mismatch"),
        ("('a' | to_file('../up/a.csv')).name", "a.csv"),
        ("[('a' | to_file('a.csv')).type, ('a' | to_file('a')).type]", ["text/csv", "text/plain"]),
        ("('é' | to_file('a', 'text/csv; charset=cp1252')).size", 1),
        ("'円' | to_file('a', 'text/csv; charset=cp1252')", "type_mismatch"),
        ("'a' | to_file('a', 'csv')", "type_mismatch"),
        ("'a' | to_file('a', 'text/csv;\\nX: 1')", "type_mismatch"),
    ],
)
def test_what_expressions_do_with_files(text, expected):
    assert gives(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "f ~ ''",
        "f | upper",
        "f | length",
        "[f] | text",
        "[f] | join",
        "f | tojson",
        "f | urlencode",
        "[{'a': f}] | tocsv",
    ],
)
def test_a_file_is_no_text(text):
    assert gives(text) == "type_mismatch"


@pytest.mark.parametrize(
    ("type", "encoding"),
    [("a/b", "utf-8-sig"), ("a/b; charset=windows-1252", "cp1252"), ('a/b; x=1; Charset="UTF-16"', "utf-16")],
)
def test_text_goes_by_the_charset_of_the_type(type, encoding):
    assert gives("f | text", FileValue.of(["5 €\r\n".encode(encoding)], "a", type)) == "5 €\r\n"


def test_a_file_too_large_to_be_text_is_not_read():
    assert gives("f | text", replace(FILE, size=2**30, chunks=None)) == "expression_too_costly"


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text().filter(lambda text: not text.startswith("\ufeff")), st.text())
def test_text_comes_back_from_a_file_of_any_name(text, name):
    file = gives("f[0] | to_file(f[1])", [text, name])
    assert (file, gives("f | text", file)) == (FileValue.of([text.encode()], name, file.type), text)


def test_no_filter_test_or_operator_breaks_on_a_file():
    forms = [f"A {sign} B" for sign in (*ARITHMETIC, *COMPARISONS, "~", "and", "or")]
    forms += ["-A", "not A", "A[B]", "A[B:]", "1 if A else B", "{A: B}"]
    for word, names in (("|", FILTERS), ("is", TESTS)):
        forms += [f"A {word} {name}{each}" for name in names if name.isidentifier() for each in ("", "(B)", "('a', B)")]
    forms += [f"A | {name}(attribute='a')" for name in ("sort", "min", "sum", "join", "unique", "map")]
    answered = 0
    for text in {
        form.replace("A", f"({a})").replace("B", b) for form, a, b in product(forms, VALUES, VALUES[:1] + VALUES[5:8])
    }:
        with suppress(Refusal):
            shown = dump_json(result := compile_expression(text).value({"f": FILE, "g": replace(FILE, name="b")}))
            answered += 1
            assert not (isinstance(result, str) and (FILE.sha256 in shown or "FileValue" in shown)), text
    assert answered > 300
