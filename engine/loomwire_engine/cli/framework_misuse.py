"""Says what Typer found wrong with a command line."""

import ast
import re
from difflib import get_close_matches

import typer
from typer._click.exceptions import BadOptionUsage, BadParameter, MissingParameter, NoSuchOption
from typer.core import TyperGroup

from loomwire_engine.cli.framework_help import Parameter, choices_of, name_of
from loomwire_i18n import Reason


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
