"""`loomwire memory`"""

from typing import TYPE_CHECKING, Annotated

import typer

from loomwire_engine.cli.options import Before, Limit, log_in
from loomwire_engine.cli.output import Cell, Styled, output
from loomwire_engine.store.statuses import MOST_COUNTED, PAGE
from loomwire_engine.values import dump_json
from loomwire_engine.values.text import one_line
from loomwire_i18n import format_instant, format_number, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime.memories import MemoryEntry

commands = typer.Typer()

Target = Annotated[str, typer.Argument(metavar="FILE|NAME", help=tr("cli.run.target"))]
Key = Annotated[str | None, typer.Argument(metavar="[KEY]", help=tr("cli.memory.key"))]


@commands.command("list", help=tr("cli.memory.list"))
def list_() -> None:
    with log_in() as session:
        found = [(owner, session.memory.count(owner)) for owner in session.memory.owners()]
    rows = [
        (owner.flow, format_number(keys) + "+" * (keys >= MOST_COUNTED), owner.file or tr("column.published"))
        for owner, keys in found
    ]

    def for_people() -> None:
        output.table((tr("column.flow"), tr("memory.keys"), tr("memory.run_from")), rows)

    output.give([owner._asdict() | {"keys": keys} for owner, keys in found], for_people if found else tr("memory.none"))


@commands.command(help=tr("cli.memory.show"))
def show(target: Target, key: Key = None, limit: Limit = PAGE, before: Before = None) -> None:
    from loomwire_engine.runtime.memories import owner_text

    with log_in() as session:
        owner = session.memory.owner(target)
        if key is not None:
            entry = session.memory.get(owner, key, limit)
            output.give(entry.to_json(), lambda: _print_entry(entry))
            return
        found = session.memory.page(owner, limit + 1, before)
    if not output.as_json:
        output.say(Styled(owner_text(owner), "dim"))
    headings = tr("column.key"), tr("memory.holds"), tr("memory.changed"), tr("memory.expires")
    output.page(found, limit, tr("memory.empty"), headings, _row)


def _row(entry: "MemoryEntry") -> tuple[Cell, ...]:
    held = one_line(dump_json(entry.value), 60) if entry.seen is None else entry.seen_text
    return (
        entry.key,
        held,
        format_instant(entry.used_at),
        format_instant(entry.expires_at) if entry.expires_at else None,
    )


def _print_entry(entry: "MemoryEntry") -> None:
    if entry.seen is None:
        output.say(dump_json(entry.value, indent=2))
        return
    output.say(Styled(entry.seen_text, "dim"))
    if entry.latest:
        rows = [(dump_json(each.id), format_instant(each.seen_at)) for each in entry.latest]
        output.table((tr("column.id"), tr("memory.seen_at")), rows)


@commands.command(help=tr("cli.memory.clear"))
def clear(target: Target, key: Key = None) -> None:
    from loomwire_engine.runtime.memories import owner_text

    with log_in() as session:
        owner = session.memory.owner(target)
        session.memory.clear(owner, key)

    def for_people() -> None:
        output.say(Styled(owner_text(owner), "dim"))
        output.say(tr("memory.cleared") if key is None else tr("memory.key_cleared", key=key))

    output.give(owner._asdict() | {"key": key}, for_people)
