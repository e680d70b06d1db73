"""The form of a whole node: which of its kind's fields show, and where."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from loomwire_editor.forms.controls import MoreSettingsButton, make_chooser
from loomwire_editor.forms.editor import ABSENT, FieldContext, FieldEdit, FormContext
from loomwire_editor.forms.record import RecordEditor
from loomwire_engine.kinds.base import Kind
from loomwire_engine.kinds.base.fields import FieldPath, FieldSpec, Role
from loomwire_i18n import tr

_SAVES, _HIDES = "save_as", "sensitive"


class ConfigEditor(RecordEditor):
    def __init__(self, form: FormContext, kind: Kind[Any], title: str) -> None:
        super().__init__(FieldContext(form, FieldSpec(Role.RECORD, required=True, fields=kind.fields), title))
        self._kind = kind
        self._mode = next(iter(kind.one_of), None)
        self._set_aside: dict[str, Any] = {}  # what the other modes held
        self._had_value: set[str] = set()  # these stay in view when they are emptied
        self._order: list[QWidget] = []
        self._modes = make_chooser({name: self.fields[name].context.title for name in kind.one_of})
        self._modes.setObjectName("mode")
        self._modes.setAccessibleName(tr("inspector.mode"))
        self._modes.chosen.connect(self._switch_mode)
        self._fold = MoreSettingsButton()
        self._fold.switched.connect(self._follow_fold)
        for widget in (self._modes, self._fold):
            self.known.addWidget(widget)
        self._modes.setVisible(bool(kind.one_of))

    def arrange(self) -> None:
        super().arrange()
        given = [name for name in self._kind.one_of if self.entries.get(name) is not None]
        if given and self._mode not in given:
            self._mode = given[0]
        self._modes.show_choice(self._mode)
        unused = {*self._kind.unused_fields(self.entries), *self._kind.one_of} - {self._mode}
        if not self._fold.is_open:
            self._had_value |= self.entries.keys()
        # A field that has a value always shows, or it could not be removed.
        used = [name for name in self.fields if name not in unused or self._is_in_use(name)]
        folded = self._less_used(used)
        names = _in_reading_order(list(self.fields))
        self._lay_out([name for name in names if name not in folded], sorted(folded, key=lambda name: name != _HIDES))
        for name, field in self.fields.items():
            field.setVisible(name in used and (self._fold.is_open or name not in folded))
            field.heading.setVisible(name not in self._kind.one_of or len(given) > 1)
        self._fold.setVisible(bool(folded))

    def reveal(self, path: FieldPath) -> None:
        name = str(path[0]) if path else ""
        if name in self._kind.one_of and self.entries.get(self._mode or "") is None:
            self._mode = name
        if name in self.fields and self.fields[name].isHidden():
            self._had_value.add(name)
            self.arrange()
        super().reveal(path)

    def _is_in_use(self, name: str) -> bool:
        return self.entries.get(name) is not None

    def _less_used(self, used: list[str]) -> list[str]:
        specs = [self.fields[name].context.spec for name in used if name not in self._kind.one_of]
        optional = [spec for spec in specs if not spec.required and spec.role not in (Role.VARIABLE, Role.CONNECTION)]
        most = self._kind.optional_in_view
        rare = optional[most:] + [spec for spec in optional[:most] if _is_advanced(spec)]
        return [spec.name for spec in specs if spec in rare and spec.name not in self._had_value]

    def _lay_out(self, in_view: list[str], folded: list[str]) -> None:
        order: list[QWidget] = [*(self.fields[name] for name in in_view), self._fold]
        order += [self.fields[name] for name in folded]
        order.insert(min((in_view.index(name) for name in self._kind.one_of), default=0), self._modes)
        if order != self._order:
            self._order = order
            _restack(self.known, order)
            self.known.setAlignment(self._fold, Qt.AlignmentFlag.AlignLeft)

    def _follow_fold(self) -> None:
        self.arrange()
        self.edited.emit(FieldEdit(self.context.title, self.path))

    def _switch_mode(self, mode: str) -> None:
        """A condition moves along from "while" to "until"; anything else waits in case the user comes back."""
        former, self._mode = self._mode or mode, mode
        if former != mode:
            self._set_aside[former] = self.entries.get(former, ABSENT)
            alike = self.fields[former].context.spec.role is self.fields[mode].context.spec.role
            value = self.entries.get(mode, self._set_aside.get(former if alike else mode, ABSENT))
            changes = dict.fromkeys(self._kind.one_of, ABSENT) | {mode: value}
            self.store(changes, FieldEdit(self.fields[mode].context.title, (mode,)))


def _in_reading_order(names: list[str]) -> list[str]:
    """What hides the answer follows the variable that gets it."""
    if _SAVES in names and _HIDES in names:
        names.remove(_HIDES)
        names.insert(names.index(_SAVES) + 1, _HIDES)
    return names


def _is_advanced(spec: FieldSpec) -> bool:
    """A group of settings, a flag that is usually left open, or a list of codes."""
    is_open_flag = spec.role is Role.FLAG and spec.default is None
    return spec.role is Role.RECORD or is_open_flag or (spec.item is not None and spec.item.role is Role.INTEGER)


def _restack(layout: QVBoxLayout, widgets: list[QWidget]) -> None:
    for widget in widgets:
        layout.removeWidget(widget)
        layout.addWidget(widget)
