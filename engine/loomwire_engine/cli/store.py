"""`loomwire store`"""

import os
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loomwire_engine.cli.options import PasswordStdin, log_in, read_hidden
from loomwire_engine.cli.output import output
from loomwire_i18n import format_instant, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime.keys import StoreKey

commands, key_commands = typer.Typer(), typer.Typer()
commands.add_typer(key_commands, name="key", help=tr("cli.store.key.help"))


@commands.command(help=tr("cli.store.show"))
def show() -> None:
    from loomwire_engine.store.schema import revision

    with log_in() as session:
        store, found = session.store.name, revision(session.store) or ""
    facts = {"store": store, "revision": found, "account": session.account}
    output.give(facts, tr("cli.store.shown", store=store, revision=found, account=session.account))


@commands.command(help=tr("cli.store.backup"))
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=tr("cli.store.backup_file"), readable=False)],
) -> None:
    with log_in() as session:
        session.back_up(file)
        keys = [each.id for each in session.keys.all() if not each.lost]
    said = tr("store.backed_up_without_key", file=str(file)) if keys else tr("store.backed_up", file=str(file))
    output.give({"file": str(file), "keys": keys}, said)


@commands.command(help=tr("cli.store.upgrade"))
def upgrade(password_stdin: PasswordStdin = False) -> None:
    from loomwire_engine.store import schema
    from loomwire_engine.store.database import Store

    with closing(Store()) as store:
        user, password = os.environ.get("LOOMWIRE_USER"), os.environ.get("LOOMWIRE_PASSWORD")
        must_ask = not store.path and not password and sys.stdin.isatty() and schema.revision(store) is None
        if password_stdin or must_ask:
            password = read_hidden(tr("cli.store.first_password"), from_stdin=password_stdin)
        schema.upgrade(store, user if password else None, password)
    output.give({"store": store.name, "revision": schema.REVISIONS[-1]}, tr("store.upgraded", store=store.name))


@key_commands.command("list", help=tr("cli.store.key.list"))
def list_keys() -> None:
    with log_in() as session:
        found = session.keys.all()

    def for_people() -> None:
        rows = [(each.id, format_instant(each.created_at), _whereabouts(each)) for each in found]
        output.table((tr("column.key"), tr("column.when"), tr("column.status")), rows)

    output.give([each.to_json() for each in found], for_people if found else tr("store.key.none"))


def _whereabouts(key: "StoreKey") -> str:
    if key.here:
        return tr("store.key.here")
    return tr("store.key.lost") if key.lost else tr("store.key.elsewhere")


@key_commands.command(help=tr("cli.store.key.export"))
def export() -> None:
    with log_in() as session:
        text = session.keys.export()
    output.give({"key": text}, lambda: typer.echo(text))


@key_commands.command("import", help=tr("cli.store.key.import"))
def import_() -> None:
    with log_in() as session:
        taken = session.keys.take(read_hidden(tr("column.key"), from_stdin=False))
    output.give({"keys": taken}, "\n".join(tr("store.key.imported", key=key) for key in taken))


@key_commands.command("give-up", help=tr("cli.store.key.give_up"))
def give_up(key: Annotated[str, typer.Argument(metavar="ID")]) -> None:
    with log_in() as session:
        session.keys.give_up(key)
    output.give({"key": key}, tr("store.key.given_up", key=key))
