"""What the debugger gives to show, and what an edit of that means."""

import pytest

from loomwire_engine.debug import goals
from loomwire_engine.debug.masked_edit import MaskedEdit
from loomwire_engine.debug.masking import MaskedScope, shown
from loomwire_engine.expressions import compile_expression
from loomwire_engine.kinds.base import Result
from loomwire_engine.values import FileValue
from loomwire_engine.values.hidden import MASK, NOTHING
from loomwire_i18n import Refusal
from tests.engine.debug.debugging import debugging, pricing
from tests.stores import refused

TOKEN = "tok-" + "abcdefghij" * 30
HIDDEN = NOTHING.with_secrets([TOKEN, "other-token"]).with_paths(frozenset({"pay", "input.pin"}))
VALUES = {
    "token": TOKEN,
    "reply": {"status": 200, "note": "fine", "echo": f"got {TOKEN}"},
    "pay": {"amount": 4200},
    "input": {"pin": 1234, "name": "Ada"},
    "open": FileValue.of([b"hello"], "open.txt"),
    "closed": FileValue.of([TOKEN.encode()], "closed.txt"),
}


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("token", MASK),
        ("token | upper", MASK),
        ("token | replace('a', '-')", MASK),
        ("'Bearer ' ~ token", f"Bearer {MASK}"),
        ("token | length", len(TOKEN)),
        ("reply.note | upper", "FINE"),
        ("reply", {"status": 200, "note": "fine", "echo": f"got {MASK}"}),
        ("pay.amount + 1", MASK),
        ("pay.amount > 4000", True),
        ("input", {"pin": MASK, "name": "Ada"}),
        ("[input][0].pin", MASK),
        ("input.pin * 2", MASK),
        ("open.size", 5),
    ],
)
def test_an_expression_is_worked_out_on_true_values_and_gives_away_none(text, seen):
    assert MaskedScope(VALUES, HIDDEN).evaluate(compile_expression(text)) == seen


def test_an_error_quotes_no_part_of_a_hidden_value():
    with pytest.raises(Refusal) as caught:
        MaskedScope(VALUES, HIDDEN).evaluate(compile_expression("token | upper | number"))
    assert "ABCDEF" not in str(caught.value.reason)
    assert MASK in str(caught.value.reason)


def test_a_file_that_holds_a_hidden_value_stays_closed():
    scope = MaskedScope(VALUES, HIDDEN)
    assert scope["open"].read() == b"hello"
    with refused("file_hidden"):
        scope["closed"].read()


def draft(true):
    return MaskedEdit(true, shown(true, HIDDEN), "it", hides=True)


ROWS = [{"id": 1, "key": TOKEN}, {"id": 2, "key": "other-token"}]


@pytest.mark.parametrize(
    ("true", "edited", "meant"),
    [
        ({"a": TOKEN, "n": 1}, {"a": MASK, "n": True}, {"a": TOKEN, "n": True}),
        ({TOKEN: 1}, {MASK: 2}, {TOKEN: 2}),
        (TOKEN, "new", "new"),
        (VALUES["open"], VALUES["open"].facts() | {"name": "b.txt"}, FileValue.of([b"hello"], "b.txt")),
        (ROWS, [{"id": 2, "key": MASK}], ROWS[1:]),
        (ROWS, [{"id": 2, "key": MASK}, {"id": 1, "key": MASK}], ROWS[::-1]),
        (ROWS, [{"id": 1, "key": MASK}, {"id": 9, "key": MASK}, 5], [ROWS[0], ROWS[1] | {"id": 9}, 5]),
        ({"f": VALUES["open"], "n": 1}, {"f": VALUES["open"].facts(), "n": 2}, {"f": VALUES["open"], "n": 2}),
    ],
)
def test_what_an_edit_leaves_alone_keeps_its_true_value(true, edited, meant):
    assert draft(true).meaning(edited) == meant


@pytest.mark.parametrize(
    ("true", "edited"),
    [
        (f"Bearer {TOKEN}", f"Basic {MASK}"),
        ({"a": TOKEN, "b": ""}, {"a": MASK, "b": MASK}),
        ([TOKEN, "other-token"], [MASK]),
        (ROWS, [{"id": 4, "key": MASK}, {"id": 3, "key": MASK}]),
    ],
)
def test_a_mask_of_unclear_meaning_is_refused(true, edited):
    with refused("value_masked"):
        draft(true).meaning(edited)


def test_a_token_in_a_typed_answer_stays_hidden_when_the_past_or_the_flow_is_changed():
    debugger = debugging(pricing(total="{{ total }}"), items=["a"])
    debugger.run(goals.end())
    debugger.answer(Result({"body": {"access_token": "typed-token"}}))
    debugger.go_to(2)
    debugger.set_variable("total", 1)
    for each in (debugger, debugger.restarted(debugger.program)):
        assert each.hidden.text("is typed-token") == f"is {MASK}"
