from decimal import Decimal

import pytest

from loomwire_engine.kinds.base.inputs import Input, admit, input_problems
from loomwire_i18n import Refusal

DECLARED = [
    Input(name="size", choices=["S", "M"], default="M"),
    Input(name="count", type="number", choices=[1, Decimal("2.5")], default=None),
    Input(name="tags", type="list", choices=["a", 1], default=[]),
]


@pytest.mark.parametrize("given", [{}, {"size": "S", "count": Decimal("2.50")}, {"count": None, "tags": [1, "a"]}])
def test_a_choice_is_admitted(given):
    assert admit(DECLARED, given) == {"size": "M", "count": None, "tags": []} | given


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"size": "s"}, "“size” must be one of: S, M."),
        ({"count": 2}, "“count” must be one of: 1, 2.5."),
        ({"count": True}, "“count” must be of the type “Number”"),
        ({"tags": ["a", True]}, "“tags” may hold only: a, 1."),
    ],
)
def test_anything_else_is_refused(given, said):
    with pytest.raises(Refusal) as refused:
        admit(DECLARED, given)
    assert said in str(refused.value.reason)


@pytest.mark.parametrize(
    ("declared", "path", "code"),
    [
        ({"choices": ["a", 1]}, ("choices", 1), "shape_text"),
        ({"choices": ["a"], "default": "b"}, ("default",), "shape_choice"),
        ({"choices": [True], "type": "boolean"}, ("choices",), "shape_no_choices"),
    ],
)
def test_choices_that_do_not_suit_are_problems(declared, path, code):
    (problem,) = input_problems([Input(name="x", **declared)], "fields")
    assert (problem.path, problem.reason.code) == (("fields", 0, *path), code)
