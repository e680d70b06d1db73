"""`loomwire approvals` and `loomwire notices`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loomwire_engine.cli.options import Before, Limit, log_in, read_assignments
from loomwire_engine.cli.output import Styled, output
from loomwire_engine.store.statuses import PAGE
from loomwire_engine.values import Json, JsonType, type_name
from loomwire_engine.values.user_input import read_assigned
from loomwire_i18n import format_instant, tr

if TYPE_CHECKING:
    from loomwire_engine.kinds.base.asking import DetailTable
    from loomwire_engine.kinds.base.inputs import Input
    from loomwire_engine.runtime import Session
    from loomwire_engine.store.approvals import Approval

commands = typer.Typer()
notice_commands = typer.Typer()

ApprovalIds = Annotated[list[int], typer.Argument(metavar="ID...", help=tr("cli.approvals.id"))]
Comment = Annotated[str | None, typer.Option(metavar="TEXT", help=tr("cli.approvals.comment"))]
Corrections = Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help=tr("cli.approvals.set"))]


@commands.command("list", help=tr("cli.approvals.list"))
def list_(
    settled: Annotated[bool, typer.Option("--all", help=tr("cli.approvals.all"))] = False,
    run: Annotated[int | None, typer.Option(min=1, max=2**62, metavar="ID", help=tr("cli.approvals.run"))] = None,
    limit: Limit = PAGE,
    before: Before = None,
) -> None:
    from loomwire_engine.cli.run_files import readable
    from loomwire_engine.cli.run_report import status_cell

    with log_in() as session:
        found = session.approvals.page(limit + 1, before, settled=settled, run=run)
    asked = tr("column.id"), tr("column.run"), tr("column.title"), tr("column.details"), tr("column.deadline")
    output.page(
        found,
        limit,
        tr("cli.approvals.none"),
        (*asked, tr("column.fields"), tr("column.status"), tr("column.by"), tr("column.comment")),
        lambda each: (
            *(each.id, each.run, each.title, each.details, format_instant(each.deadline)),
            " ".join(f"{name}={readable(value)}" for name, value in each.values.items()),
            *(status_cell(each.status), tr("status.expired") if each.expired else each.settled_by, each.comment),
        ),
    )


@commands.command(help=tr("cli.approvals.show"))
def show(
    approval: Annotated[int, typer.Argument(metavar="ID")],
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", exists=True, file_okay=False, help=tr("cli.approvals.save"))
    ] = None,
) -> None:
    from loomwire_engine.cli.run_files import save_file

    with log_in() as session:
        found = session.approvals.get(approval)
        saved = [save_file(file, save) for file in found.files] if save else []
    output.give(found.to_json(), lambda: _print_approval(found, saved))


def _print_approval(approval: "Approval", saved: list[Path]) -> None:
    from loomwire_engine.cli.run_files import readable
    from loomwire_engine.store.words import expiry_sentence, outcome_sentence

    text, table = approval.text_and_table()
    output.say(Styled(approval.title, "bold"))
    if text:
        output.say(text)
    if table:
        _print_table(table)
    if approval.fields:
        output.say()
        headings = tr("column.fields"), tr("column.value"), tr("column.details")
        output.table(headings, [_field_row(each, approval.values[each.name]) for each in approval.fields])
    is_open = approval.settled_at is None
    facts = [
        (tr("web.files"), "\n".join(map(readable, approval.files))),
        (tr("column.status"), outcome_sentence(approval)),
        (tr("column.comment"), approval.comment),
        (tr("column.deadline"), format_instant(approval.deadline) if is_open else None),
        (tr("inbox.on_expiry"), expiry_sentence(approval.on_expiry) if is_open else None),
        (tr("inbox.deciders"), ", ".join(approval.deciders)),
        (tr("column.run"), tr("run.of_flow", run=approval.run, flow=approval.flow)),
    ]
    output.say()
    output.table((), [fact for fact in facts if fact[1]])
    for path in saved:
        output.say(tr("cli.runs.saved", file=str(path)))


def _print_table(table: "DetailTable") -> None:
    from loomwire_engine.cli.run_files import readable

    width = max(map(len, table.rows))
    rows = [[cell if isinstance(cell, str | None) else readable(cell) for cell in row] for row in table.rows]
    output.say()
    output.table(table.columns, [[*row, *[None] * (width - len(row))] for row in rows])
    if table.left_out:
        output.say(Styled(tr("web.more_rows", total=table.left_out), "dim"))


def _field_row(field: "Input", value: Json) -> tuple[str, str, str]:
    from loomwire_engine.cli.run_files import readable

    shown = f"<{type_name(JsonType(field.type))}>" if value is None else readable(value)
    return field.name, shown, f"{field.description} {readable(field.choices) if field.choices else ''}".strip()


def _corrections(session: "Session", ids: list[int], assignments: list[str] | None) -> dict[str, Json]:
    typed = read_assignments(assignments)
    declared = {each.name: each.type for each in session.approvals.get(ids[0]).fields} if typed else {}
    return {name: read_assigned(text, declared.get(name)) for name, text in typed.items()}


@commands.command(help=tr("cli.approvals.approve"))
def approve(approvals: ApprovalIds, comment: Comment = None, assignments: Corrections = None) -> None:
    with log_in() as session:
        decided = session.approvals.approve(approvals, comment, _corrections(session, approvals, assignments))
    if len(approvals) > 1:
        output.give([each.to_json() for each in decided], tr("cli.approvals.all_approved", total=len(decided)))
    else:
        output.give(decided[0].to_json(), tr("cli.approvals.approved", title=decided[0].title, run=decided[0].run))


@commands.command(help=tr("cli.approvals.reject"))
def reject(approvals: ApprovalIds, comment: Comment = None, assignments: Corrections = None) -> None:
    with log_in() as session:
        decided = session.approvals.reject(approvals, comment, _corrections(session, approvals, assignments))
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
