"""The scenes of the command line: the help of each command."""

from collections.abc import Iterator
from typing import Any

import typer

from loomwire_editor.window.scenes.driver import Driver
from loomwire_editor.window.scenes.frames import terminal
from loomwire_editor.window.scenes.marking import tagger
from loomwire_i18n.direction import displaying

_COLUMNS = 66


def help_pages(user: Driver) -> Iterator[str]:
    # Imported here: it looks up its sentences as it is imported, and they need their tags.
    from loomwire_engine.cli import app
    from loomwire_engine.cli.framework import help_page
    from loomwire_engine.cli.output import output

    output.console.width = _COLUMNS
    root = typer.main.get_command(app)
    for context in _contexts(root.context_class(root, info_name="loomwire", **root.context_settings)):
        if user.wants(scene := context.command_path.replace(" ", "-")):
            with displaying(False):
                _reword(context.command)
                page = help_page(context)
            terminal(user.window, f"$ {context.command_path} --help\n{page}", wrap=False)
            yield scene


def _contexts(context: Any) -> Iterator[Any]:
    yield context
    for name, command in getattr(context.command, "commands", {}).items():
        if not command.hidden:
            yield from _contexts(command.context_class(command, context, name))


def _reword(command: Any) -> None:
    command.epilog = tagger.reword(command.epilog)
    for each in (command, *command.params, *getattr(command, "commands", {}).values()):
        each.help = tagger.reword(each.help)
