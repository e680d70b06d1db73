"""What a case expected beside what its run did, and the moment at which each difference arose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import zip_longest
from typing import Final, TypeAlias

from loomwire_engine.debug.cases.model import Expect
from loomwire_engine.debug.timeline import Timeline
from loomwire_engine.kinds.base import Effect
from loomwire_engine.values import Json, dump_json, json_type
from loomwire_engine.values.shape import spell_path
from loomwire_i18n import Reason, tr

SHOWN_CHARACTERS = 300


class Absent(Enum):
    ABSENT = auto()


ABSENT: Final = Absent.ABSENT
Found: TypeAlias = "Json | Absent"
Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Difference:
    subject: Reason
    expected: Found
    actual: Found
    position: int

    @property
    def reason(self) -> Reason:
        return Reason("difference", subject=self.subject, expected=shown(self.expected), actual=shown(self.actual))


def shown(value: Found) -> str:
    text = tr("tests.nothing") if value is ABSENT else dump_json(value)
    return text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "…"


def first_unlike(expected: Found, actual: Found, path: Path = ()) -> tuple[Path, Found, Found] | None:
    """The innermost place at which two values differ. As in expressions, true is not 1."""
    parts: Iterator[tuple[str | int, Found, Found]]
    if isinstance(expected, dict) and isinstance(actual, dict):
        parts = ((key, expected.get(key, ABSENT), actual.get(key, ABSENT)) for key in expected | actual)
    elif isinstance(expected, list) and isinstance(actual, list):
        parts = ((at, *pair) for at, pair in enumerate(zip_longest(expected, actual, fillvalue=ABSENT)))
    elif expected is not ABSENT and actual is not ABSENT and json_type(expected) is json_type(actual):
        return None if expected == actual else (path, expected, actual)
    else:
        return path, expected, actual
    return next(filter(None, (first_unlike(one, other, (*path, key)) for key, one, other in parts)), None)


def log_of(timeline: Timeline) -> list[tuple[int, str]]:
    return [(position - 1, entry.log.text) for position, entry in timeline.entries() if entry.log]


def requests_of(timeline: Timeline, node: str) -> list[tuple[int, dict[str, Json]]]:
    asked = ((at, moment.request) for at, moment in enumerate(timeline.moments) if moment.node == node)
    return [(at, request.request) for at, request in asked if isinstance(request, Effect)]


def differences(expect: Expect, timeline: Timeline) -> list[Difference]:
    """For a run that has ended; the earliest comes first."""
    found = [*_in_steps(expect, timeline), *_in_requests(expect, timeline), *_at_the_end(expect, timeline)]
    return sorted(found, key=lambda difference: difference.position)


def _in_steps(expect: Expect, timeline: Timeline) -> Iterator[Difference]:
    if expect.visited is not None and (found := _in_sequence(expect.visited, timeline.visits(), timeline.end)):
        yield Difference(Reason("subject_step", number=found[0]), *found[1:])
    if expect.log is not None and (found := _in_sequence(expect.log, log_of(timeline), timeline.end)):
        yield Difference(Reason("subject_log_line", number=found[0]), *found[1:])


def _in_sequence(
    expected: Sequence[str], actual: Sequence[tuple[int, str]], end: int
) -> tuple[int, str | Absent, str | Absent, int] | None:
    for index in range(max(len(expected), len(actual))):
        wanted = expected[index] if index < len(expected) else ABSENT
        position, found = actual[index] if index < len(actual) else (end, ABSENT)
        if wanted != found:
            return index + 1, wanted, found, position
    return None


def _in_requests(expect: Expect, timeline: Timeline) -> Iterator[Difference]:
    for node, wanted in expect.requests.items():
        made = requests_of(timeline, node)
        for number, (keys, (position, request)) in enumerate(zip(wanted, made, strict=False), 1):
            if unlike := first_unlike(keys, {key: request[key] for key in keys if key in request}):
                subject = Reason("subject_request", node=node, number=number, path=spell_path(unlike[0]))
                yield Difference(subject, *unlike[1:], position)
                break
        if len(made) != len(wanted):
            position = made[len(wanted)][0] if len(made) > len(wanted) else timeline.end
            yield Difference(Reason("subject_requests", node=node), len(wanted), len(made), position)


def _at_the_end(expect: Expect, timeline: Timeline) -> Iterator[Difference]:
    state, end = timeline.last, timeline.end
    assert state.ending
    if expect.status and expect.status is not state.ending:
        yield Difference(Reason("subject_status"), expect.status.value, state.ending.value, end)
    code = state.failure.code if state.failure else None
    if expect.has("error") and expect.error != code:
        yield Difference(Reason("subject_error"), expect.error or ABSENT, code or ABSENT, end)
    if expect.has("output") and (unlike := first_unlike(expect.output, state.output, ("output",))):
        yield Difference(Reason("subject_value", path=spell_path(unlike[0])), *unlike[1:], end)
    for name, value in expect.variables.items():
        if unlike := first_unlike(value, state.variables.get(name, ABSENT), (name,)):
            position = timeline.where_set(name, end)
            subject = Reason("subject_value", path=spell_path(unlike[0]))
            yield Difference(subject, *unlike[1:], end if position is None else position)
