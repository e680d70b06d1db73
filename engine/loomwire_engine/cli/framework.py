"""Runs Typer with its own words, which are English only, replaced by the catalog's."""

from collections.abc import Sequence
from typing import Any

import typer
from typer._click import Command, Context
from typer.core import TyperGroup

from loomwire_engine.cli.framework_help import help_page
from loomwire_i18n import tr


class _Context(Context):
    def get_help(self) -> str:
        return help_page(self)


def invoke(app: typer.Typer, arguments: Sequence[str]) -> Any:
    command = typer.main.get_command(app)
    _take_over(command)
    return command.main(arguments, prog_name="loomwire", standalone_mode=False)


def ask_twice(prompt: str) -> str:
    """For text that is not shown as it is typed."""
    while True:
        first, second = (typer.prompt(each, hide_input=True, err=True) for each in (prompt, tr("cli.framework.again")))
        if first == second:
            return str(first)
        typer.echo(tr("cli.framework.differ"), err=True)


def _take_over(command: Command) -> None:
    command.context_class = _Context
    for inner in command.commands.values() if isinstance(command, TyperGroup) else ():
        _take_over(inner)
