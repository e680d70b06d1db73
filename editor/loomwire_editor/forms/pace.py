"""The editors of a loop's pace: how many rounds go on at once, and how often they start."""

from collections.abc import Sequence
from dataclasses import replace

from loomwire_editor.forms.controls import ToggleSwitch
from loomwire_editor.forms.editor import ABSENT, FieldContext, FieldEdit, FieldEditor
from loomwire_editor.forms.text_editors import DurationEditor, IntegerEditor
from loomwire_editor.widgets.basic import Label
from loomwire_engine.kinds.base.fields import ALL, FieldPath
from loomwire_i18n import tr

_USUAL_PERIOD = "1s"
_BOX_MARGINS = 26


class CountEditor(IntegerEditor):
    """A whole number, or a switch for all."""

    def __init__(self, context: FieldContext) -> None:
        super().__init__(context)
        self._number: object = ABSENT  # comes back when the switch is turned off
        self._all = ToggleSwitch()
        self._all.clicked.connect(self._take_switch)
        self.head.addSpacing(8)
        self.head.addWidget(self._all)
        self.head.addWidget(Label(tr("inspector.all")))

    def display(self) -> None:
        super().display()
        if self.value == ALL:
            self.box.set_text("")
        self._show_switch()

    def place(self, path: FieldPath, title: str) -> None:
        super().place(path, title)
        self._all.setObjectName(f"all:{self.context.spec.name}")
        self._all.setAccessibleName(tr("inspector.all_of", field=title))

    def take_text(self) -> None:
        if self.box.text().strip().casefold() in (ALL, tr("inspector.all").casefold()):
            self._unreadable = False
            self.commit(ALL, self.box.merge_key)
        else:
            super().take_text()
        self._show_switch()

    def _show_switch(self) -> None:
        self._all.setChecked(self.value == ALL)
        self.box.setPlaceholderText(tr("inspector.all") if self.value == ALL else str(self.context.spec.default or ""))

    def _take_switch(self, checked: bool) -> None:
        if checked:
            self._number = self.value
        self.load(ALL if checked else self._number)
        self.commit(self.value)


class RateEditor(FieldEditor):
    """So many rounds per so much time, on one line. With no number of rounds there is no rate."""

    def __init__(self, context: FieldContext) -> None:
        super().__init__(context)
        rounds, per = context.spec.fields
        self._rounds = IntegerEditor(context.member(rounds))
        self._per = DurationEditor(context.member(replace(per, default=_USUAL_PERIOD)))
        self._per.head.setStretch(0, 3)
        self._per.head.setStretch(1, 8)  # the unit's name is longer than its amount
        self.head.setSpacing(4)
        self.head.addWidget(self._rounds, 3)
        self.head.addWidget(Label(tr("inspector.per")))
        self.head.addWidget(self._per, 11)
        for part in self.parts():
            part.edited.connect(self._take)
        self._rounds.box.textChanged.connect(self._fit_number)

    def display(self) -> None:
        entries = self.value if isinstance(self.value, dict) else {}
        for part in self.parts():
            part.load(entries.get(part.context.spec.name, ABSENT))

    def parts(self) -> Sequence[FieldEditor]:
        return self._rounds, self._per

    def place(self, path: FieldPath, title: str) -> None:
        super().place(path, title)
        for part in self.parts():
            part.place((*path, part.context.spec.name), tr("inspector.part_of", field=title, part=part.context.title))

    def input_error(self) -> str | None:
        return self._rounds.input_error()

    def _fit_number(self) -> None:
        """The box is narrow, and would wrap a number such as 5000."""
        box = self._rounds.box
        box.setMinimumWidth(box.fontMetrics().horizontalAdvance("0" * min(len(box.text()), 6)) + _BOX_MARGINS)

    def _take(self, edit: FieldEdit) -> None:
        per = _USUAL_PERIOD if self._per.value is ABSENT else self._per.value
        rate = {"rounds": self._rounds.value, "per": per}
        self.commit(ABSENT if self._rounds.value is ABSENT else rate, edit.merge_key)
