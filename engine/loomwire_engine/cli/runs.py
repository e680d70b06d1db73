"""`loomwire runs`"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loomwire_engine.cli.options import Before, Limit, log_in, read_duration
from loomwire_engine.cli.output import output
from loomwire_engine.store.statuses import PAGE, RunStatus
from loomwire_i18n import format_instant, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport, Session
    from loomwire_engine.runtime.runs import Runs

commands = typer.Typer()

RunId = Annotated[int, typer.Argument(metavar="RUN", help=tr("cli.runs.id"))]


@commands.command("list", help=tr("cli.runs.list"))
def list_(
    limit: Limit = PAGE,
    before: Before = None,
    status: Annotated[RunStatus | None, typer.Option("--status", metavar="STATUS", help=tr("cli.runs.status"))] = None,
    flow: Annotated[str | None, typer.Option(metavar="NAME", help=tr("cli.runs.flow"))] = None,
) -> None:
    from loomwire_engine.cli.run_report import status_cell

    with log_in() as session:
        found = session.runs.page(limit + 1, before, status=status, flow=flow)
    output.page(
        found,
        limit,
        tr("cli.runs.none"),
        (tr("column.run"), tr("column.flow"), tr("column.title"), tr("column.status"), tr("column.started")),
        lambda run: (run.id, run.flow, run.title, status_cell(run.status), format_instant(run.started_at)),
    )


@commands.command(help=tr("cli.runs.show"))
def show(
    run: RunId,
    every_step: Annotated[bool, typer.Option("--all", help=tr("cli.runs.all"))] = False,
    reveal: Annotated[bool, typer.Option("--reveal", help=tr("cli.runs.reveal"))] = False,
) -> None:
    from loomwire_engine.cli.run_report import print_run

    with log_in() as session:
        print_run(session, (session.runs.reveal if reveal else session.runs.show)(run), every_step=every_step)


@commands.command(help=tr("cli.runs.save"))
def save(
    run: RunId,
    expression: Annotated[str, typer.Argument(metavar="EXPRESSION", help=tr("cli.runs.save_expression"))],
    target: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help=tr("cli.runs.save_target"), readable=False)
    ] = None,
    reveal: Annotated[bool, typer.Option("--reveal", help=tr("cli.runs.reveal"))] = False,
) -> None:
    from loomwire_engine.cli.run_files import find_file, save_file

    with log_in() as session:
        file = find_file((session.runs.reveal if reveal else session.runs.show)(run), expression)
        saved = str(save_file(file, target or Path()))
    output.give({"path": saved, **file.facts()}, tr("cli.runs.saved", file=saved))


def _steer(run: int, action: "Callable[[Runs], Callable[[int], None]]", done: str | None = None) -> None:
    with log_in() as session:
        action(session.runs)(run)
        report = session.runs.show(run)
        output.give(report.to_json() if output.as_json else None, done or _outlook(session, report))


def _outlook(session: "Session", report: "RunReport") -> str:
    """Waking decides no approval, ends no pause, and does not outrun a loop's rate."""
    from loomwire_engine.cli.run_report import what_next
    from loomwire_engine.walk import WaitKind

    stays = report.awaited or report.waits.keys() & {WaitKind.DECISION, WaitKind.RATE}
    held = report.status is RunStatus.PAUSED or (stays and not report.next_timer)
    return (what_next(session, report) if held else None) or tr("cli.runs.due", run=report.run.id)


@commands.command(help=tr("cli.runs.pause"))
def pause(run: RunId) -> None:
    _steer(run, lambda runs: runs.pause, tr("cli.runs.paused", run=run))


@commands.command(help=tr("cli.runs.resume"))
def resume(run: RunId) -> None:
    _steer(run, lambda runs: runs.resume)


@commands.command(help=tr("cli.runs.step"))
def step(run: RunId) -> None:
    _steer(run, lambda runs: runs.step, tr("cli.runs.stepped", run=run))


@commands.command(help=tr("cli.runs.wake"))
def wake(run: RunId) -> None:
    _steer(run, lambda runs: runs.wake)


@commands.command(help=tr("cli.runs.cancel"))
def cancel(run: RunId) -> None:
    _steer(run, lambda runs: runs.cancel, tr("cli.runs.cancelled", run=run))


@commands.command(help=tr("cli.runs.prune"))
def prune(older_than: Annotated[str, typer.Option(metavar="DURATION", help=tr("cli.runs.older_than"))] = "30d") -> None:
    age = read_duration("--older-than", older_than)
    with log_in() as session:
        count = session.runs.prune(age)
    output.give({"pruned": count}, tr("runs.pruned", count=count, age=age))
