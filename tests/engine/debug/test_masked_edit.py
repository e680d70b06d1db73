import pytest

from loomwire_engine.debug.masked_edit import MaskedEdit
from loomwire_engine.values.hidden import MASK
from loomwire_i18n import Refusal


def row(user, password=MASK):
    return {"user": user, "password": password}


EDIT = MaskedEdit([row("a", "1"), row("b", "2")], [row("a"), row("b")], "rows", hides=True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ([row("b")], [row("b", "2")]),
        ([row("b"), row("a")], [row("b", "2"), row("a", "1")]),
        ([row("a"), row("c")], [row("a", "1"), row("c", "2")]),
    ],
)
def test_a_row_keeps_its_own_password(typed, meant):
    assert EDIT.meaning(typed) == meant


@pytest.mark.parametrize("typed", [[row("c")], [row("b"), row("c")]])
def test_a_row_never_gets_the_password_of_another(typed):
    with pytest.raises(Refusal) as refused:
        EDIT.meaning(typed)
    assert refused.value.reason.code == "value_masked"
