"""`loomwire failed`"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loomwire_engine.cli.options import Before, Limit, log_in, read_assignments
from loomwire_engine.cli.output import output, printable
from loomwire_engine.store.statuses import PAGE
from loomwire_engine.values import FileValue, Json, JsonInvalid, JsonType, parse_json
from loomwire_engine.values.user_input import read_assigned
from loomwire_i18n import Reason, Refusal, format_instant, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport, Session
    from loomwire_engine.store.failed_events import FailedEvent

commands = typer.Typer()

EventIds = Annotated[list[int], typer.Argument(metavar="ID...", help=tr("cli.failed.ids"))]


@commands.command("list", help=tr("cli.failed.list"))
def list_(limit: Limit = PAGE, before: Before = None) -> None:
    with log_in() as session:
        found = session.failed.page(limit + 1, before)
    output.page(
        found,
        limit,
        tr("cli.failed.none"),
        (
            tr("column.id"),
            tr("column.run"),
            tr("column.flow"),
            tr("column.node"),
            tr("column.attempts"),
            tr("column.error"),
        ),
        lambda each: (each.id, each.run, each.flow, each.failure.node, each.attempts, str(each.failure.reason)),
    )


@commands.command(help=tr("cli.failed.show"))
def show(event: Annotated[int, typer.Argument(metavar="ID")]) -> None:
    from loomwire_engine.cli.run_report import print_run

    with log_in() as session:
        found = session.failed.get(event)
        report = session.runs.show(found.run)
        attempts = [each for step in report.steps[-1:] for each in step.attempts if each.failure]
        facts = {
            "error": (report.error if report.event == found and report.error else found.failure).shown(),
            "input": report.state and report.state.input,
            "variables": report.variables_in_scope,
            "history": [each.failure.shown() | {"attempt": each.attempt} for each in attempts if each.failure],
        }

        def for_people() -> None:
            if report.event != found:
                output.say(f"{Reason('failed_event_closed', event=event)}\n")
            elif len(attempts) > 1:
                rows = [
                    (each.attempt, format_instant(each.started_at), str(each.failure.reason))
                    for each in attempts
                    if each.failure
                ]
                output.table((tr("column.attempts"), tr("column.when"), tr("column.error")), rows)
                output.say()
            print_run(session, report)

        output.give(found.to_json() | facts, for_people)


@commands.command(help=tr("cli.failed.resubmit"))
def resubmit(
    events: EventIds,
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help=tr("cli.failed.set"))
    ] = None,
    flow: Annotated[Path | None, typer.Option(metavar="FILE", help=tr("cli.failed.flow"), readable=False)] = None,
) -> None:
    texts = read_assignments(assignments)

    def action(session: "Session") -> "list[FailedEvent]":
        if not texts:
            return session.failed.resubmit(*events, flow=flow)
        report = session.runs.show(session.failed.get(events[0]).run)
        known = _variables(report)
        variables = _changes(report, texts, known)
        closed = session.failed.resubmit(*events, variables=variables, flow=flow)
        if flow is None:  # a corrected flow may have other variables
            for name in sorted(variables.keys() - known):
                if name.partition(".")[0] != "input":
                    print(printable(tr("cli.failed.set_unused", name=name, flow=report.run.flow)), file=sys.stderr)
        return closed

    _close(action, _due)


def _variables(report: "RunReport") -> set[str]:
    from loomwire_engine.validation import parse_config

    return {slot.text for node in report.version.flow.nodes for slot, read in parse_config(node).uses if read is None}


def _changes(report: "RunReport", texts: dict[str, str], variables: set[str]) -> dict[str, Json]:
    """As with `run --set`, an input's bare name means that input, unless the flow has such a variable."""
    version, given = report.version, report.state and report.state.input
    held = report.variables_in_scope
    declared: dict[str, str] = {name: JsonType.FILE for name, value in held.items() if isinstance(value, FileValue)}
    declared |= {f"input.{each.name}": each.type for each in version.program.trigger_config.inputs}
    inputs = given.keys() - variables if isinstance(given, dict) else set()
    named = {f"input.{name}" if name in inputs else name: text for name, text in texts.items()}
    return {name: read_assigned(text, declared.get(name)) for name, text in named.items()}


@commands.command(help=tr("cli.failed.done"))
def done(
    events: EventIds, result: Annotated[str, typer.Option(metavar="JSON", help=tr("cli.failed.result"))] = "null"
) -> None:
    try:
        value = parse_json(result)
    except JsonInvalid as invalid:
        problem = Reason("shape_json", detail=invalid.reason)
        raise Refusal(Reason("option_invalid", option="--result", problem=problem)) from None
    _close(lambda session: session.failed.declare_done(*events, result=value), _due)


@commands.command(help=tr("cli.failed.discard"))
def discard(events: EventIds) -> None:
    _close(lambda session: session.failed.discard(*events), lambda run: tr("cli.failed.discarded", run=run))


def _due(run: int) -> str:
    return tr("cli.runs.due", run=run)


def _close(action: "Callable[[Session], list[FailedEvent]]", said: Callable[[int], str]) -> None:
    with log_in() as session:
        closed = action(session)
    output.give({"events": [each.to_json() for each in closed]}, "\n".join(said(each.run) for each in closed))
