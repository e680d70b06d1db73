"""Which editor a role gets."""

from collections.abc import Callable
from typing import Any

from loomwire_editor.forms.anything import AnyEditor
from loomwire_editor.forms.choices import ChoiceEditor, FlagEditor
from loomwire_editor.forms.collections import ListEditor, MapEditor
from loomwire_editor.forms.editor import Editor, Setting
from loomwire_editor.forms.record import RecordEditor
from loomwire_editor.forms.typed import DurationEditor, IntegerEditor, TextEditor
from loomwire_engine.kinds.base import Role
from loomwire_engine.values import JsonType


def _number_editor(setting: Setting) -> Editor:
    editor = AnyEditor(setting, JsonType.NUMBER)
    if editor.box and setting.spec.default is not None:
        editor.box.setPlaceholderText(str(setting.spec.default))
    return editor


_EDITORS: dict[Role, Callable[[Setting], Editor]] = {
    Role.TEMPLATE: AnyEditor,
    Role.DATA: AnyEditor,
    Role.DURATION: DurationEditor,
    Role.INTEGER: IntegerEditor,
    Role.NUMBER: _number_editor,
    Role.FLAG: FlagEditor,
    Role.CHOICE: ChoiceEditor,
    Role.LIST: ListEditor,
    Role.MAP: MapEditor,
    Role.RECORD: RecordEditor,
}


def make_editor(setting: Setting, value: Any) -> Editor:
    spec = setting.spec
    has_three_states = spec.role is Role.FLAG and spec.default is None
    editor = ChoiceEditor(setting) if has_three_states else _EDITORS.get(spec.role, TextEditor)(setting)
    editor.load(value)
    return editor
