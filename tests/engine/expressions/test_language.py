from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loomwire_engine.expressions import (
    FILTERS,
    TESTS,
    ExpressionInvalid,
    compile_expression,
    compile_template,
    csv_cell,
    rename,
    render,
)
from loomwire_engine.values import FileValue, dump_json, parse_json
from loomwire_i18n import Refusal

DATA = parse_json("""{"now": "2030-01-31T09:00:00+00:00", "n": 3, "nothing": null, "price": 1.50,
  "order": {"items": [1, 2], "in": "key", "note": "{{ n }}"},
  "rows": [{"id": "b", "n": 2, "ok": true}, {"id": "A", "n": 1, "ok": false},
           {"id": "c", "n": 3, "ok": true, "x": 1}]}""")


def value(text):
    return compile_expression(text).value(DATA)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 + 0.2", "0.3"),
        ("19.99 * 3", "59.97"),
        ("6 / 3", "2"),
        ("1 / 3", "0." + "3" * 28),
        ("123456789012345678901234567890123 * 10 / 10", "123456789012345678901234567890123"),
        ("[-7 // 2, -7 % 2, -7.5 // 2, -7.5 % 2]", "[-4, 1, -4, 0.5]"),
        ("1 + 2 * 3 - -n", "10"),
        ("'a' ~ 2 * 3 ~ nothing ~ true ~ price", '"a6true1.5"'),
        ("-n | abs", "3"),
        (
            "[2.5 | round, -2.5 | round, 2.675 | round(2), 1250 | round(-2), 1.1 | round(0, 'ceil')]",
            "[3, -3, 2.68, 1300, 2]",
        ),
        (
            "[1 < n <= 3, 1 < n < 3, '1' == 1, true == 1, [true] == [1], 1.0 == 1]",
            "[true, false, false, false, false, true]",
        ),
        ("[1 in [true], 2 in order.items, 'a' not in 'cat', 'in' in order]", "[false, true, false, true]"),
        ("[order.items, order.in, order['items'][-1], order.items.0, order.note]", '[[1, 2], "key", 2, 1, "{{ n }}"]'),
        ("['hello'[1:3], 'abc'[::-1], order.items[:1], order.items[1:]]", '["el", "cba", [1], [2]]'),
        ("{'b': {'a': n}, 'a': (1, 2)}", '{"b": {"a": 3}, "a": [1, 2]}'),
        ("['y' if n > 1 else absent, 'y' if false, 1 if false else 2 if true else 3]", '["y", null, 2]'),
        ("[absent | default(1), nothing | default(1), '' | default(1, true), n | default(absent)]", "[1, null, 1, 3]"),
        (
            "[nothing is defined, nothing.a is undefined, n is not number, [] is empty, 0 is empty]",
            "[true, true, false, true, false]",
        ),
        ("['ab' is startingwith 'a', n is gt(2), n is in [3], nothing is none]", "[true, true, true, true]"),
        ("rows | selectattr('n', 'gt', 1) | map(attribute='id') | map('upper') | join(',')", '"B,C"'),
        ("[rows | rejectattr('ok') | length, rows | selectattr('x', 'defined') | length]", "[1, 1]"),
        ("rows | sort(attribute='id') | join(attribute='id')", '"Abc"'),
        ("[rows | sum(attribute='n'), (rows | max(attribute='n')).id, [[1], [2]] | sum(start=[])]", '[6, "c", [1, 2]]'),
        ("{'b': null, 'c': {}, 'a': 1} | items | sort", '[["a", 1], ["b", null], ["c", {}]]'),
        ("[[null, 10], [null, 9.5], [null]] | sort", "[[null], [null, 9.5], [null, 10]]"),
        ("[[true, false] | sort, [[1, 2], [1, 10]] | max, [] | sort]", "[[false, true], [1, 10], []]"),
        ("rows | map(attribute='x', default=0)", "[0, 0, 1]"),
        ("['a', 'A', 1, true, 1.0, [1], [1]] | unique", '["a", "A", 1, true, [1]]'),
        ("[1, 2, 3] | batch(2, 0)", "[[1, 2], [3, 0]]"),
        ("[{'a': 1} | items, rows | index_by('id') | keys, {'a': 1} | values]", '[[["a", 1]], ["b", "A", "c"], [1]]'),
        (
            "[' 007 ' | number, 5 | fixed(2), -0.001 | fixed(2), 'a b' | split, 'a-b' | replace('-', '')]",
            '[7, "5.00", "0.00", ["a", "b"], "ab"]',
        ),
        (
            "[{'b': 1, 'a': 'é'} | tojson | fromjson, 'a b&' | urlencode, {'q': 'a b'} | urlencode]",
            '[{"b": 1, "a": "é"}, "a%20b%26", "q=a+b"]',
        ),
        ("[{'a': '=1', 'b': -5}, {'c': 'x,y'}] | tocsv", r'''"a,b,c\r\n'=1,-5,\r\n,,\"x,y\"\r\n"'''),
        ("now | shift('-3d') | format_date('%d %H', 'Asia/Tokyo')", '"28 18"'),
        ("'31/01/2030' | date('%d/%m/%Y') | seconds_since", "32400"),
        (r"'it\'s\n' 'C:\data'", r'''"it's\nC:\\data"'''),
        (" {{ n }} ", "3"),
    ],
)
def test_values(text, expected):
    assert dump_json(value(text)) == expected


@pytest.mark.parametrize(
    ("text", "holds", "missing"),
    [
        ("x != 'done'", False, "x"),
        ("not x", False, "x"),
        ("not (order.a.b == 1)", False, "order.a.b"),
        ("x or true", True, None),
        ("x or false", False, "x"),
        ("not (x and false)", True, None),
        ("not (x and true)", False, "x"),
        ("x is not none", False, "x"),
        ("nothing", False, None),
        ("not nothing", True, None),
    ],
)
def test_a_condition_on_a_missing_value_is_false(text, holds, missing):
    assert compile_expression(text).test(DATA) == (holds, missing)


@pytest.mark.parametrize(
    ("text", "code", "named"),
    [
        ("order.items[5]", "value_missing", "order.items[5]"),
        ("rows | map(attribute='x')", "value_missing", "rows[0].x"),
        ("[] | first", "value_missing", "[][0]"),
        ("'10' > 9", "type_mismatch", "“Text” and “Number”; convert the text with “| number”"),
        ("'a' + 'b'", "type_mismatch", "~"),
        ("true + 1", "type_mismatch", "+"),
        ("n and true", "type_mismatch", "“Number”"),
        ("n | upper", "type_mismatch", "upper"),
        ("[1, 'a'] | sort", "type_mismatch", "sort"),
        ("[1, true] | sort", "type_mismatch", "sort"),
        ("[[1], [true]] | sort", "type_mismatch", "cannot be compared"),
        ("[[{'a': 1}], [{'a': 2}]] | min", "type_mismatch", "cannot be compared"),
        ("[null, 1] | max", "type_mismatch", "“Nothing (null)” and “Number”"),
        ("'1,5' | number", "type_mismatch", "1,5"),
        ("1 % 0.0", "division_by_zero", "zero"),
        ("1e3000 * 1e3000", "expression_too_costly", "digits"),
        ("[1] | batch(1000000000, 0)", "expression_too_costly", "items"),
    ],
)
def test_errors_name_their_cause(text, code, named):
    with pytest.raises(Refusal) as refused:
        value(text)
    assert refused.value.reason.code == code
    assert named in str(refused.value.reason)


@pytest.mark.parametrize(
    ("text", "code", "marked"),
    [
        ("a {{ 9**9 }}", "syntax_unexpected", "**"),
        ("{{ a.pop('x') }}", "syntax_call", "("),
        ("{{ a = 1 }}", "syntax_spelled", "="),
        ("{{ a + }}", "syntax_cut_short", "+"),
        ("x {{ a ", "syntax_braces_open", "{{ a "),
        ("{{ 'a }}", "syntax_quote_open", "'a }}"),
        ("{{ }}", "syntax_empty", "{{ }}"),
        ("{{ a | uper }}", "function_misspelled", "uper"),
        ("{{ a | map('uper') }}", "function_misspelled", "map"),
        ("{{ a | upper(1) }}", "function_no_arguments", "upper"),
        ("{{ a | replace('x') }}", "function_arguments", "replace"),
        ("{{ 1e99999999999999999999 }}", "costly_digits", "1e99999999999999999999"),
    ],
)
def test_mistakes_are_found_with_their_place(text, code, marked):
    with pytest.raises(ExpressionInvalid) as invalid:
        compile_template(text)
    assert (invalid.value.reason.code, text[invalid.value.start : invalid.value.end]) == (code, marked)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("a | int", "there is “number”"),
        ("a | count", "there is “length”"),
        ("a | map('string')", "there is “text”"),
        ("a is null", "there is “none”"),
        ("a | map('upper') | list", "Leave out “list”"),
    ],
)
def test_a_name_from_another_tool_is_answered_with_ours(text, advice):
    with pytest.raises(ExpressionInvalid) as invalid:
        compile_expression(text)
    assert advice in str(invalid.value.reason)


@pytest.mark.parametrize("text", ["[" * 5000 + "]" * 5000, "not " * 5000 + "a", "a" + " | upper" * 5000])
def test_deep_nesting_is_refused(text):
    with pytest.raises(ExpressionInvalid):
        compile_expression(text)


def test_templates_keep_their_text():
    template = {"{{ n }}": ["{{ n }}", " {{ n }}", "a\r\n{# b #} }} {{ '}}' }}\n", "{{ {'a': {'b': 1}} }}", "", 1]}
    assert render(template, DATA) == {"{{ n }}": [3, " 3", "a\r\n{# b #} }} }}\n", {"a": {"b": 1}}, "", 1]}


@pytest.mark.parametrize("doubling", ["{{ [x, x] }}", ["{{ x }}", "{{ x }}"], ["{{ x }}"], "{{ x * x }}"])
def test_a_value_cannot_grow_without_end(doubling):
    def grow():
        x = 2
        for _ in range(200):
            x = render(doubling, {"x": x})

    with pytest.raises(Refusal, match="asks too much"):
        grow()


def test_a_hundred_thousand_rows_are_within_the_budget():
    rows = [{"n": n, "total": Decimal("0.5")} for n in range(100_000)]
    total = compile_expression("rows | selectattr('n', 'ge', 10) | sort(attribute='n') | sum(attribute='total')")
    assert total.value({"rows": rows}) == 49_995


def test_reads_know_their_keys_and_guards():
    reads = compile_expression("a.b[0][c] ~ (d is defined and d.e) ~ f | default(g) ~ h").reads
    assert [(read.name, read.keys, read.guarded, read.bare) for read in reads] == [
        ("a", ("b", 0), False, False),
        ("c", (), False, False),
        ("d", (), True, False),
        ("d", ("e",), True, False),
        ("f", (), True, False),
        ("g", (), False, False),
        ("h", (), False, True),
    ]


def test_renaming_touches_only_the_variable():
    text = "sum {{ sum.sum | sum(sum=sum) ~ 'sum' }}"
    assert rename(text, "sum", "x", template=True) == "sum {{ x.sum | sum(sum=x) ~ 'sum' }}"


@pytest.mark.parametrize(("cell", "text"), [("=1", "'=1"), (" @a", "' @a"), ("-1+2", "'-1+2"), ("-1.5", "-1.5")])
def test_no_cell_becomes_a_formula(cell, text):
    assert csv_cell(cell) == text


OPERANDS = st.sampled_from([*DATA, "absent", "''", "'n'", "'gt'", "'%'", "0", "-1", "2.5", "1e30", "[]", "{}", "true"])


@settings(max_examples=1500)
@given(
    OPERANDS,
    st.sampled_from([*(f"| {n}" for n in FILTERS), *(f"is {n}" for n in TESTS)]),
    st.lists(OPERANDS, max_size=3),
)
def test_any_filter_on_anything_gives_json_or_a_reason(subject, applied, arguments):
    try:
        result = value(f"{subject} {applied}({', '.join(arguments)})")
    except Refusal as refusal:
        result = str(refusal.reason)
        assert " " in result
    assert isinstance(result, FileValue) or parse_json(dump_json(result)) == result
