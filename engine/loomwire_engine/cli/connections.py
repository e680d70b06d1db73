"""`loomwire connections`"""

import sys
from typing import Annotated

import typer

from loomwire_engine.cli.options import log_in
from loomwire_engine.cli.output import Exit, output, printable
from loomwire_engine.values import JsonInvalid, parse_json
from loomwire_engine.values.files import read_stream
from loomwire_engine.values.hidden import MASK
from loomwire_i18n import Reason, Refusal, tr

commands = typer.Typer()

Name = Annotated[str, typer.Argument(metavar="NAME", help=tr("cli.connections.name"))]


@commands.command("list", help=tr("cli.connections.list"))
def list_() -> None:
    with log_in() as session:
        found = session.connections.all()
    headings = tr("column.name"), tr("connections.type"), tr("column.address"), tr("column.status")
    rows = [(each.name, each.type, each.address, each.status) for each in found]
    listed = [each.to_json() for each in found]
    output.give(listed, (lambda: output.table(headings, rows)) if rows else tr("cli.connections.none"))


@commands.command(help=tr("cli.connections.add"))
def add(name: Name, stdin: Annotated[bool, typer.Option("--stdin", help=tr("cli.connections.stdin"))] = False) -> None:
    if not stdin:
        raise Refusal(Reason("connection_needs_stdin"))
    try:
        settings = parse_json(read_stream(sys.stdin.buffer, "-", 1))
    except JsonInvalid as invalid:
        if "near" in invalid.reason.values:  # that may be the credential
            invalid.reason.values["near"] = MASK
        raise Refusal(Reason("connection_not_json", detail=invalid.reason)) from None
    if not isinstance(settings, dict):
        raise Refusal(Reason("connection_needs_stdin"))
    with log_in() as session:
        saved = session.connections.save(name, settings)
    if saved.signed_in is False:
        output.give(saved.to_json(), tr("cli.connections.saved_sign_in", name=name))
    else:
        output.give(saved.to_json(), tr("cli.connections.saved", name=name))


@commands.command(help=tr("cli.connections.test"))
def test(name: Name) -> int:
    from loomwire_engine.runtime.connections import try_connection

    with log_in() as session:
        connection = session.connections.open(name)
        try:
            said = try_connection(connection)
        except Refusal as refusal:
            error = {"code": refusal.reason.code, "message": str(refusal.reason)}
            output.give({"name": name, "ok": False, "error": error}, str(refusal.reason))
            return Exit.FAILED
    output.give({"name": name, "ok": True, "message": str(said)}, str(said))
    return Exit.DONE


@commands.command("sign-in", help=tr("cli.connections.sign_in"))
def sign_in(
    name: Name, no_browser: Annotated[bool, typer.Option("--no-browser", help=tr("cli.connections.no_browser"))] = False
) -> None:
    import threading
    import webbrowser

    with log_in() as session, session.connections.begin_sign_in(name) as begun:
        print(tr("cli.connections.open_this"), printable(begun.url), sep="\n", file=sys.stderr, flush=True)
        if not no_browser:  # some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[begun.url], daemon=True).start()
        begun.wait()
    output.give({"name": name, "signed_in": True}, tr("cli.connections.signed_in", name=name))


@commands.command(help=tr("cli.connections.remove"))
def remove(name: Name) -> None:
    with log_in() as session:
        session.connections.remove(name)
    output.give({"name": name}, tr("cli.removed", name=name))
