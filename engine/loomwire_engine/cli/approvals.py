"""`loomwire approvals` and `loomwire notices`"""

from typing import Annotated

import typer

from loomwire_engine.cli.options import Before, Limit, log_in
from loomwire_engine.cli.output import output
from loomwire_engine.store.statuses import PAGE
from loomwire_i18n import format_instant, tr

commands = typer.Typer()
notice_commands = typer.Typer()

ApprovalIds = Annotated[list[int], typer.Argument(metavar="ID...", help=tr("cli.approvals.id"))]
Comment = Annotated[str | None, typer.Option(metavar="TEXT", help=tr("cli.approvals.comment"))]


@commands.command("list", help=tr("cli.approvals.list"))
def list_(
    settled: Annotated[bool, typer.Option("--all", help=tr("cli.approvals.all"))] = False,
    run: Annotated[int | None, typer.Option(min=1, max=2**62, metavar="ID", help=tr("cli.approvals.run"))] = None,
    limit: Limit = PAGE,
    before: Before = None,
) -> None:
    from loomwire_engine.cli.run_report import status_cell

    with log_in() as session:
        found = session.approvals.page(limit + 1, before, settled=settled, run=run)
    asked = tr("column.id"), tr("column.run"), tr("column.title"), tr("column.details"), tr("column.deadline")
    output.page(
        found,
        limit,
        tr("cli.approvals.none"),
        (*asked, tr("column.status"), tr("column.by"), tr("column.comment")),
        lambda each: (
            *(each.id, each.run, each.title, each.details, format_instant(each.deadline)),
            *(status_cell(each.status), tr("status.expired") if each.expired else each.settled_by, each.comment),
        ),
    )


@commands.command(help=tr("cli.approvals.approve"))
def approve(approvals: ApprovalIds, comment: Comment = None) -> None:
    with log_in() as session:
        decided = session.approvals.approve(approvals, comment)
    if len(approvals) > 1:
        output.give([each.to_json() for each in decided], tr("cli.approvals.all_approved", total=len(decided)))
    else:
        output.give(decided[0].to_json(), tr("cli.approvals.approved", title=decided[0].title, run=decided[0].run))


@commands.command(help=tr("cli.approvals.reject"))
def reject(approvals: ApprovalIds, comment: Comment = None) -> None:
    with log_in() as session:
        decided = session.approvals.reject(approvals, comment)
    if len(approvals) > 1:
        output.give([each.to_json() for each in decided], tr("cli.approvals.all_rejected", total=len(decided)))
    else:
        output.give(decided[0].to_json(), tr("cli.approvals.rejected", title=decided[0].title, run=decided[0].run))


@notice_commands.command("list", help=tr("cli.notices.list"))
def list_notices(limit: Limit = PAGE, before: Before = None) -> None:
    from loomwire_engine.store.words import notice_title

    with log_in() as session:
        found = session.notices.page(limit + 1, before)
    output.page(
        found,
        limit,
        tr("cli.notices.none"),
        (tr("column.id"), tr("column.run"), tr("column.title"), tr("column.message"), tr("column.when")),
        lambda each: (each.id, each.run, notice_title(each.kind, each.title), each.message, format_instant(each.at)),
    )


@notice_commands.command(help=tr("cli.notices.dismiss"))
def dismiss(notices: Annotated[list[int], typer.Argument(metavar="ID...", min=1, max=2**62)]) -> None:
    with log_in() as session:
        count = session.notices.dismiss(notices)
    output.give({"dismissed": count}, tr("cli.notices.dismissed", count=count))
