"""Runs Typer with its help page and its usage errors, which are English only, replaced by the catalog's."""

import ast
import re
from collections.abc import Sequence
from difflib import get_close_matches
from enum import Enum
from typing import Any

import typer
from typer._click import Command, Context
from typer._click.exceptions import BadOptionUsage, BadParameter, MissingParameter, NoSuchOption
from typer.core import TyperArgument, TyperGroup, TyperOption

from loomwire_engine.cli.output import output
from loomwire_i18n import Reason, tr

Parameter = TyperArgument | TyperOption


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


def explain_misuse(misuse: typer.TyperException) -> Reason:
    context = getattr(misuse, "ctx", None)
    commands = list(context.command.commands) if context and isinstance(context.command, TyperGroup) else []
    detail = _about_parameter(misuse) or _about_words(misuse.format_message(), commands)
    return Reason("usage_invalid", detail=detail, command=context.command_path if context else "loomwire")


def _about_parameter(misuse: typer.TyperException) -> Reason | None:
    match misuse:
        case MissingParameter(param=parameter) if isinstance(parameter, Parameter):
            return Reason("usage_missing", name=name_of(parameter))
        case BadParameter(param=parameter) if isinstance(parameter, Parameter):
            return Reason("option_invalid", option=name_of(parameter), problem=_wanted(parameter, misuse.__cause__))
        case NoSuchOption(option_name=name, possibilities=near):
            return _with_hint(Reason("usage_unknown_option", name=name), list(near or ()))
        case BadOptionUsage(option_name=name) if "does not take" in misuse.format_message():
            return Reason("usage_takes_no_value", name=name)
        case BadOptionUsage(option_name=name):
            return Reason("usage_needs_value", name=name)
    return None


def _wanted(parameter: Parameter, cause: BaseException | None) -> Reason:
    from pydantic import ValidationError

    if choices := choices_of(parameter):
        return Reason("shape_choice", choices=choices)
    match cause.errors()[0] if isinstance(cause, ValidationError) else None:
        case {"type": "int_parsing" | "int_parsing_size"}:
            return Reason("shape_whole_number")
        case {"ctx": {"ge": int(limit)}}:
            return Reason("shape_at_least", limit=limit)
        case {"ctx": {"le": int(limit)}}:
            return Reason("shape_at_most", limit=limit)
    return Reason("shape_other")


def _about_words(english: str, commands: list[str]) -> Reason | str:
    """Typer has no class for these, only a sentence."""
    if english == "Missing command.":
        return Reason("usage_no_command", commands=", ".join(commands))
    if found := re.match(r"""No such command ('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")""", english):
        name = ast.literal_eval(found[1])
        return _with_hint(Reason("usage_unknown_command", name=name), get_close_matches(name, commands))
    if found := re.fullmatch(r"Got unexpected extra argument\(s\) \((.*)\)", english, re.DOTALL):
        return Reason("usage_extra", extra=found[1])
    return english


def _with_hint(problem: Reason, near: list[str]) -> Reason:
    return Reason("usage_near", problem=problem, near=near[0]) if near else problem
