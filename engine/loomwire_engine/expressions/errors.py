"""The ways in which an expression can be wrong, or fail."""

from loomwire_engine.values import Json, JsonType, json_type, type_name
from loomwire_i18n import Reason, Refusal


class ExpressionInvalid(Refusal):
    """A mistake in the text. `start` and `end` count from the start of the field."""

    def __init__(self, reason: Reason, start: int, end: int) -> None:
        super().__init__(reason)
        self.start, self.end = start, end


class Missing(Refusal):
    """An error, unless a condition, `default` or `is defined` catches it."""

    for_all_items = False  # of a comprehension: the value is none that comes from an item

    def __init__(self, path: str) -> None:
        super().__init__(Reason("value_missing", path=path))
        self.path = path


def mismatch(detail: Reason) -> Refusal:
    return Refusal(Reason("type_mismatch", detail=detail))


def described(value: Json) -> Reason:
    return type_name(json_type(value))


def wrong_type(operation: str, expected: JsonType, value: Json) -> Refusal:
    return mismatch(
        Reason("operation_needs", operation=operation, expected=type_name(expected), actual=described(value))
    )


def wrong_types(operation: str, left: Json, right: Json) -> Refusal:
    if {json_type(left), json_type(right)} == {JsonType.TEXT, JsonType.NUMBER} and operation not in ("in", "[]"):
        return mismatch(Reason("text_beside_number", operation=operation, left=described(left), right=described(right)))
    return mismatch(Reason("operation_on_pair", operation=operation, left=described(left), right=described(right)))
