"""`loomwire servers` and `loomwire secrets`"""

from pathlib import Path
from typing import Annotated

import typer

from loomwire_engine.cli.options import log_in, read_hidden
from loomwire_engine.cli.output import output
from loomwire_i18n import tr

server_commands = typer.Typer()
secret_commands = typer.Typer()

ServerName = Annotated[str, typer.Argument(metavar="NAME", help=tr("cli.servers.name"))]
SecretName = Annotated[str, typer.Argument(metavar="NAME", help=tr("cli.secrets.name"))]


@server_commands.command("list", help=tr("cli.servers.list"))
def list_servers() -> None:
    with log_in() as session:
        found = session.servers.all()
    headings = tr("column.name"), tr("server.host"), tr("server.port"), tr("server.user"), tr("server.identity_file")
    rows = [(name, each.host, each.port, each.user, each.identity_file) for name, each in found.items()]
    listed = [{"name": name, **each.model_dump()} for name, each in found.items()]
    output.give(listed, (lambda: output.table(headings, rows)) if rows else tr("cli.servers.none"))


@server_commands.command(help=tr("cli.servers.add"))
def add(
    name: ServerName,
    host: Annotated[str, typer.Argument(metavar="HOST", help=tr("cli.servers.host"))],
    port: Annotated[int | None, typer.Option(metavar="N", help=tr("server.port"))] = None,
    user: Annotated[str | None, typer.Option(metavar="NAME", help=tr("server.user"))] = None,
    identity_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help=tr("server.identity_file"), readable=False)
    ] = None,
    known_hosts: Annotated[
        Path | None, typer.Option(metavar="FILE", help=tr("server.known_hosts"), readable=False)
    ] = None,
    config_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help=tr("server.config_file"), readable=False)
    ] = None,
) -> None:
    files = {"identity_file": identity_file, "known_hosts": known_hosts, "config_file": config_file}
    # A path that starts with ~ is for the worker's machine to expand.
    paths = {key: str(path if str(path).startswith("~") else path.absolute()) for key, path in files.items() if path}
    with log_in() as session:
        session.servers.save(name, {"host": host, "port": port, "user": user, **paths})
    output.give({"name": name}, tr("cli.servers.saved", name=name))


@server_commands.command("remove", help=tr("cli.servers.remove"))
def remove_server(name: ServerName) -> None:
    with log_in() as session:
        session.servers.remove(name)
    output.give({"name": name}, tr("cli.removed", name=name))


@secret_commands.command("list", help=tr("cli.secrets.list"))
def list_secrets() -> None:
    with log_in() as session:
        names = session.secrets.names()
    output.give([{"name": name} for name in names], "\n".join(names) or tr("cli.secrets.none"))


@secret_commands.command("set", help=tr("cli.secrets.set"))
def set_(name: SecretName) -> None:
    with log_in() as session:
        file = session.secrets.set(name, read_hidden(tr("column.value"), from_stdin=False))
    if file:
        output.give({"name": name, "file": str(file)}, tr("cli.secrets.saved_in_file", name=name, file=str(file)))
    else:
        output.give({"name": name, "file": None}, tr("cli.secrets.saved", name=name))


@secret_commands.command("remove", help=tr("cli.secrets.remove"))
def remove_secret(name: SecretName) -> None:
    with log_in() as session:
        session.secrets.remove(name)
    output.give({"name": name}, tr("cli.removed", name=name))
