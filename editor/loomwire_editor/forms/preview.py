"""What an expression or a template gives on the variables of the last run."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from loomwire_editor.forms.editor import Setting
from loomwire_editor.value_viewer.file_actions import spell_file
from loomwire_engine.debug.masking import MaskedScope
from loomwire_engine.expressions import compile_expression, compile_template
from loomwire_engine.values import FileValue, Json, dump_json
from loomwire_engine.values.text import one_line
from loomwire_i18n import Refusal, tr

_LONGEST = 120


def preview(setting: Setting, text: Any) -> str | None:
    """None for a constant, a mistake, or text that reads a variable which that run did not have."""
    role = setting.spec.role
    if not isinstance(text, str) or not (role.is_expression or role.is_template):
        return None
    try:
        compiled = compile_expression(text) if role.is_expression else compile_template(text)
    except Refusal:
        return None
    scope = setting.form.last_run() if compiled.reads else None
    if scope is None:
        return None
    sight = scope.in_round.get(setting.spec.when, scope) if isinstance(scope, MaskedScope) else MaskedScope(scope)
    if any(read.name not in sight and not read.guarded for read in compiled.reads):
        return None
    try:
        return tr("inspector.last_run", value=_shorten(sight.evaluate(compiled)))
    except Refusal as refusal:
        return tr("inspector.last_run", value=refusal.reason)


def _shorten(value: Json) -> str:
    text = value[: _LONGEST + 1] if isinstance(value, str) and value else "".join(islice(_pieces(value), _LONGEST))
    return one_line(text, _LONGEST, keep_spaces=True)


def _pieces(value: Json) -> Iterator[str]:
    """The value's JSON bit by bit, so that the start of a long list costs no more than a short one."""
    if isinstance(value, list):
        yield "["
        for index, item in enumerate(value):
            yield from [", "] if index else []
            yield from _pieces(item)
        yield "]"
    elif isinstance(value, dict):
        yield "{"
        for index, (key, item) in enumerate(value.items()):
            yield f"{', ' if index else ''}{dump_json(key)}: "
            yield from _pieces(item)
        yield "}"
    elif isinstance(value, FileValue):
        yield spell_file(value)
    else:
        yield dump_json(value[:_LONGEST] if isinstance(value, str) else value)
