"""What the run page says of the picked step or, with none, of the run as a whole."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from loomwire_editor.runs.history import History
from loomwire_editor.runs.ledger import data_of
from loomwire_editor.widgets.names import kind_name, port_name, spell_rounds
from loomwire_editor.widgets.statuses import time_taken
from loomwire_engine.kinds.base import Failure
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.words import status_word
from loomwire_engine.values import Json
from loomwire_engine.walk import LedgerEntry
from loomwire_i18n import format_instant, kind_text, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Step
    from loomwire_engine.store.calls import CallLink

_LONGEST = 2000
_MOST_LISTED = 20


class Fact(NamedTuple):
    look: Literal["pair", "section", "plain", "caption", "error", "link"]
    text: str
    name: str = ""  # of a pair; of an error, its code
    run: int | None = None  # where a link leads
    status: RunStatus | None = None  # of that run


class FactSheet(NamedTuple):
    kind: str | None
    title: str
    subtitle: str
    facts: list[Fact]
    values: Mapping[str, Json]


def run_sheet(history: History) -> FactSheet:
    report, state = history.report, history.report.state
    run, facts = report.run, list(_failure(report.error) if report.error else ())
    facts += [Fact("pair", format_instant(run.started_at), tr("column.started"))]
    facts += [Fact("pair", run.starter, tr("column.by"))]
    if run.ended_at:
        facts += [Fact("pair", time_taken(run.started_at, run.ended_at), tr("runs.took"))]
    facts += _links(tr("column.caller"), [report.caller] if report.caller else [])
    facts += _links(tr("column.calls"), report.calls)
    facts += [Fact("caption", tr("runs.page.pick_step"))]
    values = {tr("runs.input.title"): state.input if state else None, tr("column.output"): report.output}
    given = {name: value for name, value in values.items() if value not in (None, {})}
    return FactSheet(None, tr("runs.page.run", run=run.id), run.flow, facts, given)


def step_sheet(history: History, node: str, step: "Step | None") -> FactSheet:
    kind = history.nodes[node].kind
    facts = [Fact("caption", kind_text(kind, "description") or "")]
    facts += _step_facts(kind, step) if step else [Fact("plain", tr("runs.step.not_reached"))]
    called = [link for link in history.report.calls if step and link.visit == step.last.visit]
    facts += _links(tr("column.calls"), called)
    return FactSheet(kind, history.title(node), kind_name(kind), facts, data_of(step.last) if step else {})


def _step_facts(kind: str, step: "Step") -> Iterator[Fact]:
    last = step.last
    if last.failure:
        yield from _failure(last.failure)
    pairs = {
        tr("column.status"): status_word(last.status),
        tr("column.round"): spell_rounds(last.rounds),
        tr("column.port"): port_name(kind, last.port),
        tr("column.started"): format_instant(step.started_at),
        tr("runs.took"): time_taken(step.started_at, last.ended_at),
        tr("column.remark"): "" if last.failure else step.remark[:_LONGEST],
    }
    yield from (Fact("pair", text, name) for name, text in pairs.items() if text)
    if last.attempt > 1:
        yield Fact("section", tr("column.attempts"))
        yield from map(_attempt, step.attempts[-_MOST_LISTED:])
    if last.abridged:
        yield Fact("caption", tr("runs.step.abridged"))


def _attempt(entry: LedgerEntry) -> Fact:
    outcome = str(entry.failure.reason)[:200] if entry.failure else status_word(entry.status)
    return Fact("pair", f"{format_instant(entry.started_at)}\n{outcome}", str(entry.attempt))


def _failure(failure: Failure) -> Iterator[Fact]:
    yield Fact("error", str(failure.reason)[:_LONGEST], failure.code[:200])
    if causes := failure.causes:
        yield Fact("section", tr("column.causes"))
    for cause in causes:
        yield Fact(
            "link", tr("run.cause", run=cause.run, flow=cause.flow, node=cause.failure.node or "…"), run=cause.run
        )


def _links(heading: str, links: "Sequence[CallLink]") -> Iterator[Fact]:
    if links:
        yield Fact("section", heading)
    if len(links) > _MOST_LISTED:
        yield Fact("caption", tr("runs.page.last_calls", shown=_MOST_LISTED, total=len(links)))
    for link in links[-_MOST_LISTED:]:
        yield Fact("link", tr("run.of_flow", run=link.run, flow=link.flow), run=link.run, status=link.status)
