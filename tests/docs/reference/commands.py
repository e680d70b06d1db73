"""The command line, in the words of `--help`."""

import typer
from typer.core import TyperArgument, TyperGroup

from loomwire_editor.commands import cli
from loomwire_engine.cli.framework import help_of, name_of, spelling_of
from tests.docs.reference.markdown import prose

ROOT = typer.main.get_command(cli.app)


def paragraphs():
    yield "# The command line"
    yield prose(f"{ROOT.help} Each command takes `--help`.")
    yield prose(ROOT.epilog)
    yield "\n".join(f"- `loomwire {spelling_of(each)}`: {help_of(each)}" for each in ROOT.params)
    groups = {name: each for name, each in ROOT.commands.items() if isinstance(each, TyperGroup)}
    yield "## Flows and workers"
    yield _listing("loomwire", {name: each for name, each in ROOT.commands.items() if name not in groups})
    for name, group in groups.items():
        yield f"## {name}"
        yield prose(group.help)
        yield _listing(f"loomwire {name}", group.commands)


def _listing(prefix, commands):
    explained = set()  # an argument that several of them take is explained once
    shown = {name: each for name, each in commands.items() if not each.hidden}
    return "\n".join(line for name, each in shown.items() for line in _lines(f"{prefix} {name}", each, explained))


def _lines(words, command, explained):
    shown = [each for each in command.params if not each.hidden]
    arguments = [each for each in shown if isinstance(each, TyperArgument)]
    names = [name_of(each) if each.required else f"[{name_of(each)}]" for each in arguments]
    yield f"- `{' '.join([words, *names])}`: {prose(command.help)}"
    for each in shown:
        if each not in arguments:
            yield f"  - `{spelling_of(each)}`{' (required)' * each.required}: {prose(help_of(each))}"
        elif help_of(each) and help_of(each) not in explained:
            explained.add(help_of(each))
            yield f"  - `{name_of(each)}`: {prose(help_of(each))}"
