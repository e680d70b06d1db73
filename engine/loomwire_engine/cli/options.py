"""Arguments that several commands take, and how they are read."""

import sys
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loomwire_engine.cli.framework import ask_twice
from loomwire_engine.values import parse_duration
from loomwire_i18n import Reason, Refusal, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Session

_LARGEST_ID = 2**62

FlowFile = Annotated[Path, typer.Argument(metavar="FILE", help=tr("cli.flow_file"), readable=False)]
Limit = Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help=tr("cli.limit"))]
Before = Annotated[int | None, typer.Option(min=0, max=_LARGEST_ID, metavar="ID", help=tr("cli.before"))]
Assignments = Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help=tr("cli.set"))]
PasswordStdin = Annotated[bool, typer.Option("--password-stdin", help=tr("cli.password_stdin"))]


def log_in() -> "Session":
    from loomwire_engine.runtime import Session

    return Session()


def read_assignments(given: list[str] | None) -> dict[str, str]:
    found = {}
    for assignment in given or ():
        name, equals, value = assignment.partition("=")
        if not name or not equals:
            raise Refusal(Reason("assignment_invalid", text=assignment))
        found[name] = value
    return found


def read_duration(option: str, text: str) -> timedelta:
    duration = parse_duration(text)
    if duration is None:
        raise Refusal(Reason("option_invalid", option=option, problem=Reason("shape_duration")))
    return duration


def read_hidden(prompt: str, *, from_stdin: bool) -> str:
    """A password or a secret, which must not stand in the command's arguments."""
    if from_stdin or not sys.stdin.isatty():
        return sys.stdin.buffer.read(2**16).decode("utf-8-sig", "surrogateescape").rstrip("\r\n")
    return ask_twice(prompt)
