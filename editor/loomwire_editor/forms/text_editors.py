"""The editors that are one text box: text, expressions, names, whole numbers and durations."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt

from loomwire_editor.forms.controls import ChoiceBox, LinkButton
from loomwire_editor.forms.editor import ABSENT, FieldContext, FieldEditor
from loomwire_editor.forms.text.code_box import CodeBox, NameBox
from loomwire_editor.forms.text.completion import CompletionKind
from loomwire_editor.forms.text.syntax import Syntax
from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base import Role
from loomwire_engine.values import parse_duration
from loomwire_i18n import format_duration, tr

_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,18}")
_AMOUNT_AND_UNIT = re.compile(r"([0-9]+(?:\.[0-9]*)?) *([^\W\d]*)")


def _spell(value: Any) -> str:
    return "" if value is ABSENT else to_text(value)


class TextEditor(FieldEditor):
    box: CodeBox

    def __init__(self, context: FieldContext) -> None:
        super().__init__(context)
        spec = context.spec
        is_long = spec.role is Role.PROSE or spec.name in context.form.long_texts
        self.add_box(Syntax.of(spec.role), lines=3 if is_long else 1)
        self.box.setPlaceholderText(_spell(spec.default))
        self.box.typed.connect(self.take_text)

    def display(self) -> None:
        self.box.set_text(_spell(self.value))

    def take_text(self) -> None:
        self.commit(self.box.text() or self.nothing(""), self.box.merge_key)


class IntegerEditor(TextEditor):
    def __init__(self, context: FieldContext) -> None:
        super().__init__(context)
        self._unreadable = False
        self.box.left.connect(self._drop_unreadable)

    def display(self) -> None:
        self._unreadable = False
        super().display()

    def take_text(self) -> None:
        text = self.box.text().strip()
        self._unreadable = bool(text) and not _WHOLE_NUMBER.fullmatch(text)
        self.commit(self.value if self._unreadable else int(text) if text else ABSENT, self.box.merge_key)

    def input_error(self) -> str | None:
        return tr("inspector.needs_whole_number") if self._unreadable else None

    def _drop_unreadable(self) -> None:
        if self._unreadable:
            self.display()
            self.commit(self.value)


class DurationEditor(TextEditor):
    """A number and a unit. Anything else, such as `1h30m` or a template, is stored as it is typed."""

    def __init__(self, context: FieldContext) -> None:
        super().__init__(context)
        self._unit_names = {
            "ms": tr("inspector.unit.milliseconds"),
            "s": tr("inspector.unit.seconds"),
            "m": tr("inspector.unit.minutes"),
            "h": tr("inspector.unit.hours"),
            "d": tr("inspector.unit.days"),
        }
        self._unit = ChoiceBox(self._unit_names)
        self._unit.setAccessibleName(tr("inspector.unit_of", field=context.title))
        self._unit.chosen.connect(self._take_unit)
        self.head.setSpacing(6)
        self.head.addWidget(self._unit, 1)
        self._default_amount, self._default_unit = self._split(_spell(context.spec.default))
        self.box.setPlaceholderText(self._default_amount)
        self.box.left.connect(self.display)
        self.display()

    def display(self) -> None:
        amount, unit = self._split(_spell(self.value))
        self.box.set_text(amount)
        if unit or not amount:
            self._unit.show_choice(unit or self._default_unit or "m")
        self._unit.setVisible(bool(unit) or not amount)

    def take_text(self) -> None:
        text = self.box.text()
        found = _AMOUNT_AND_UNIT.fullmatch(text.strip())
        unit = found and (self._unit_called(found[2]) if found[2] else self._unit.choice())
        self._unit.setVisible(bool(unit) or not text)
        if found and unit:
            self._unit.show_choice(unit)
            text = found[1].removesuffix(".") + unit
        self.commit(text or self.nothing(""), self.box.merge_key)

    def remark(self) -> str | None:
        duration = parse_duration(_spell(self.value)) if self._unit.isHidden() else None
        return None if duration is None else format_duration(duration)

    def _take_unit(self, unit: str) -> None:
        amount = self._split(_spell(self.value))[0] or self._default_amount
        if amount:
            self.box.set_text(amount)
            self.commit(amount + unit)

    def _unit_called(self, word: str) -> str | None:
        if word in self._unit_names:
            return word
        # From the largest down, so that "mi" is on its way to minutes.
        named = reversed(self._unit_names.items())
        return next((unit for unit, name in named if name.casefold().startswith(word.casefold())), None)

    def _split(self, text: str) -> tuple[str, str | None]:
        found = _AMOUNT_AND_UNIT.fullmatch(text)
        return (found[1], found[2]) if found and found[2] in self._unit_names else (text, None)


class NameEditor(TextEditor):
    """Edits a text that usually is one of some known names."""

    box: NameBox

    def __init__(self, context: FieldContext, names: Callable[[], Sequence[str]], kind: CompletionKind) -> None:
        self._names, self._kind = names, kind
        super().__init__(context)
        opener = LinkButton("", "chevron-down")
        opener.setObjectName(f"pick:{context.spec.name}")
        opener.setAccessibleName(tr("inspector.pick", field=context.title))
        opener.setToolTip(opener.accessibleName())
        opener.setFixedSize(26, 34)
        opener.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the focus, and so the list, with the box
        opener.clicked.connect(self.box.toggle_list)
        self.attach(opener)

    def make_box(self, syntax: Syntax, lines: int) -> NameBox:
        return NameBox(syntax, self._completion_scope, self._names, self._kind)
