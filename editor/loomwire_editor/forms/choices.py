"""The editors that offer a few values."""

from typing import Any

from loomwire_editor.forms.controls import ToggleSwitch, make_chooser
from loomwire_editor.forms.editor import ABSENT, FieldContext, FieldEditor
from loomwire_engine.kinds.base import Role
from loomwire_i18n import tr


def _key(value: object) -> str:
    return str(value).casefold()  # a file may say "post" for POST


class ChoiceEditor(FieldEditor):
    """Edits one of a few choices, or a flag that may be left open."""

    def __init__(self, context: FieldContext) -> None:
        super().__init__(context)
        spec = context.spec
        choices: list[tuple[Any, str]] = [(each, context.words("choices", each) or each) for each in spec.choices]
        if spec.role is Role.FLAG:
            choices = [(True, tr("inspector.yes")), (False, tr("inspector.no"))]
        if spec.default is None and not spec.required:
            choices.insert(0, (ABSENT, tr("inspector.automatic")))
        self._values = {_key(value): value for value, _ in choices}
        self.control = self._chooser = make_chooser({_key(value): name for value, name in choices})
        self._chooser.chosen.connect(self._take)
        self.head.addWidget(self._chooser, 1)
        self.display()

    def display(self) -> None:
        self._chooser.show_choice(_key(self._in_force()))

    def _in_force(self) -> Any:
        value = self.context.spec.default if self.value in (ABSENT, None) else self.value
        return ABSENT if value is None else value

    def _take(self, key: str) -> None:
        if self._values[key] != self._in_force():
            self.commit(self._values[key])


class FlagEditor(FieldEditor):
    def __init__(self, context: FieldContext) -> None:
        super().__init__(context)
        self.control = self._toggle = ToggleSwitch()
        self._toggle.clicked.connect(self._take)
        self.head.addWidget(self._toggle)
        self.display()

    def display(self) -> None:
        self._toggle.setChecked(bool(self.context.spec.default if self.value in (ABSENT, None) else self.value))

    def _take(self, checked: bool) -> None:
        self.commit(ABSENT if checked == self.context.spec.default else checked)
