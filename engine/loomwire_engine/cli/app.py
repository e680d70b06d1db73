"""Puts the commands together, and turns what they raise into an exit status."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from loomwire_engine.cli import (
    apis,
    approvals,
    comparing,
    connections,
    failed,
    flows,
    i18n,
    memory,
    plugins,
    publishing,
    running,
    runs,
    servers_and_secrets,
    service,
    store,
    testing,
    translating,
    users,
)
from loomwire_engine.cli.framework import explain_misuse, invoke
from loomwire_engine.cli.output import Exit, output
from loomwire_i18n import Reason, Refusal, broken_catalogs, tr

JSON_FLAG = "--json"

app = typer.Typer(
    help=tr("cli.help"),
    epilog=tr("cli.epilog"),
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _commands in (
    flows.commands,
    running.commands,
    publishing.commands,
    testing.commands,
    comparing.commands,
    apis.commands,
):
    app.add_typer(_commands)
app.add_typer(service.worker_commands)
app.add_typer(service.commands, name="service", help=tr("cli.service.help"))
app.add_typer(runs.commands, name="runs", help=tr("cli.runs.help"))
app.add_typer(approvals.commands, name="approvals", help=tr("cli.approvals.help"))
app.add_typer(failed.commands, name="failed", help=tr("cli.failed.help"))
app.add_typer(approvals.notice_commands, name="notices", help=tr("cli.notices.help"))
app.add_typer(memory.commands, name="memory", help=tr("cli.memory.help"))
app.add_typer(users.commands, name="users", help=tr("cli.users.help"))
app.add_typer(connections.commands, name="connections", help=tr("cli.connections.help"))
app.add_typer(servers_and_secrets.server_commands, name="servers", help=tr("cli.servers.help"))
app.add_typer(servers_and_secrets.secret_commands, name="secrets", help=tr("cli.secrets.help"))
app.add_typer(store.commands, name="store", help=tr("cli.store.help"))
app.add_typer(plugins.commands, name="plugins", help=tr("cli.plugins.help"))
i18n.commands.add_typer(translating.commands)
app.add_typer(i18n.commands, name="i18n", help=tr("cli.i18n.help"))


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        output.give({"version": version("loomwire")}, f"loomwire {version('loomwire')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help=tr("cli.version"), callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


def main(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    output.as_json = JSON_FLAG in arguments
    for reason in broken_catalogs():
        print(reason, file=sys.stderr)
    status: int = Exit.DONE
    try:
        status = _run([argument for argument in arguments if argument != JSON_FLAG])
        print(end="", flush=True)  # a short output fails only now
    except BrokenPipeError:  # whoever read the output, such as `head`, has had enough
        _drop_output()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        _drop_output()
        print(Reason("output_unwritable", cause=error.strerror or str(error)), file=sys.stderr)
        return Exit.REFUSED
    return status


def _drop_output() -> None:
    """Or Python would try again to write what is buffered, as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(arguments: list[str]) -> int:
    try:
        return invoke(app, arguments) or Exit.DONE
    except typer.TyperException as misuse:
        output.refuse(explain_misuse(misuse))
    except Refusal as refusal:
        from loomwire_engine.validation import FlowInvalid

        if isinstance(refusal, FlowInvalid):
            flows.print_findings(refusal.findings)
            return Exit.FAILED
        output.refuse(refusal.reason)
    except (typer.Abort, KeyboardInterrupt):
        return Exit.INTERRUPTED
    return Exit.REFUSED
