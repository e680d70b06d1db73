"""The debugger computes with true values. These give what it shows of them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from loomwire_engine.kinds.base import Ask, Decision, Failure, Request, Result
from loomwire_engine.values import FileValue, Json
from loomwire_engine.values.hidden import MASK, Hidden
from loomwire_i18n import Reason, Refusal


def shown(value: Json, hidden: Hidden, path: str = "") -> Json:
    """Masked, and with files that stay closed if they hold anything hidden."""
    return with_files(hidden.at(path, value), partial(_guarded, hidden)) if hidden else value


def shown_request(request: Ask | Request, hidden: Hidden, *, sensitive: bool) -> Ask | Request:
    if isinstance(request, Ask):
        return replace(request, title=hidden.text(request.title), details=hidden.text(request.details))
    asked = request.request
    return replace(request, request={key: MASK if sensitive else shown(asked[key], hidden) for key in asked})


def shown_answer(
    answer: Decision | Result | Failure, hidden: Hidden, *, sensitive: bool
) -> Decision | Result | Failure:
    if isinstance(answer, Decision):
        return replace(answer, comment=answer.comment and hidden.text(answer.comment))
    hidden = hidden.merged(answer.hidden)
    if isinstance(answer, Result):
        return Result(MASK if sensitive else shown(answer.value, hidden))
    data = MASK if sensitive and answer.data is not None else shown(answer.data, hidden)
    return replace(answer.masked(hidden), data=data)


def with_files(value: Json, change: Callable[[FileValue], Json]) -> Json:
    """Each part that holds no file is the very same one."""
    if isinstance(value, FileValue):
        return change(value)
    if isinstance(value, list):
        items = [with_files(item, change) for item in value]
        return value if all(new is old for new, old in zip(items, value, strict=True)) else items
    if isinstance(value, dict):
        fields = {key: with_files(item, change) for key, item in value.items()}
        return value if all(fields[key] is item for key, item in value.items()) else fields
    return value


def _guarded(hidden: Hidden, file: FileValue) -> FileValue:
    def chunks() -> Iterator[bytes]:
        """The search waits until the file is opened, which is done off the window's thread."""
        if (file.address and file.address.key) or hidden.finds_in_file(file):
            raise Refusal(Reason("file_hidden"))
        yield from file.chunks()

    return replace(file, chunks=chunks)
