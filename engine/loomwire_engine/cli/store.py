"""`loomwire store`"""

import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from loomwire_engine.cli.options import PasswordStdin, log_in, read_hidden
from loomwire_engine.cli.output import output
from loomwire_i18n import tr

commands = typer.Typer()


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
    output.give({"file": str(file)}, tr("store.backed_up", file=str(file)))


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
