"""The page that `--help` prints."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

from typer._click import Context
from typer.core import TyperArgument, TyperGroup, TyperOption

from loomwire_engine.cli.output import output
from loomwire_i18n import tr

Parameter = TyperArgument | TyperOption


def help_page(context: Context) -> str:
    command = context.command
    shown = [each for each in command.get_params(context) if isinstance(each, Parameter) and not each.hidden]
    arguments = [each for each in shown if isinstance(each, TyperArgument)]
    options = [each for each in shown if isinstance(each, TyperOption)]
    commands = command.commands if isinstance(command, TyperGroup) else {}
    names = [name_of(each) if each.required else f"[{name_of(each)}]" for each in arguments]
    pattern = [context.command_path, tr("cli.framework.options_mark"), *names]
    if commands:
        pattern.append(tr("cli.framework.command_mark"))
    with output.console.capture() as page:
        output.say(tr("cli.framework.usage", pattern=" ".join(pattern)))
        _paragraph(command.help)
        _section(tr("cli.framework.arguments"), [(name_of(each), help_of(each)) for each in arguments if help_of(each)])
        _section(tr("cli.framework.options"), [(spelling_of(each), help_of(each)) for each in options])
        listed = [(name, each.help or "") for name, each in commands.items() if not each.hidden]
        _section(tr("cli.framework.commands"), listed)
        _paragraph(command.epilog)
    return page.get().rstrip()


def name_of(parameter: Parameter) -> str:
    return max(parameter.opts, key=len) if isinstance(parameter, TyperOption) else _value_name(parameter)


def choices_of(parameter: Parameter) -> str:
    return ", ".join(map(_typed, parameter.type_descriptor.choices or ()))


def _value_name(parameter: Parameter) -> str:
    name = parameter.metavar or str(parameter.name).upper()
    return name.strip("[]") if isinstance(parameter, TyperArgument) else name


def spelling_of(option: TyperOption) -> str:
    names = ", ".join([*sorted(option.opts, key=len), *option.secondary_opts])
    return names if option.is_flag else f"{names} {_value_name(option)}"


def help_of(parameter: Parameter) -> str:
    built_in = {
        "--help": tr("cli.framework.help"),
        "--install-completion": tr("cli.framework.install_completion"),
        "--show-completion": tr("cli.framework.show_completion"),
    }
    sentences = [built_in.get(name_of(parameter), parameter.help)]
    if (choices := choices_of(parameter)) and choices not in (parameter.help or ""):
        sentences.append(tr("cli.framework.choices", choices=choices))
    if parameter.default and parameter.show_default and not isinstance(parameter.default, bool):
        sentences.append(tr("cli.framework.default", value=_typed(parameter.default)))
    return " ".join(filter(None, sentences))


def _typed(value: Any) -> str:
    return str(value.value if isinstance(value, Enum) else value)


def _paragraph(text: str | None) -> None:
    if text:
        output.say()
        output.table([], [[text]])


def _section(heading: str, rows: Sequence[tuple[str, str]]) -> None:
    if rows:
        output.say(f"\n{heading}")
        output.table([], [(f"  {name}", about) for name, about in rows])
