"""Asks how far a limit should be raised."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from loomwire_editor.runs.limits import RaisedLimits
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_engine.flow.model import MAX_ROUNDS, MAX_VISITS
from loomwire_i18n import tr


class LimitDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        least: RaisedLimits,
        likely: RaisedLimits,
        note: str,
        then: Callable[[RaisedLimits], object],
    ) -> None:
        super().__init__(parent, tr("runs.limit.raise"))
        self.setFixedWidth(460)
        self._loop, self._then, self._form = least.loop, then, QGridLayout()
        self.body.addWidget(Label(note, wrap=True))
        self.body.addLayout(self._form)
        self._rounds = (
            self._add(tr("runs.limit.rounds"), least.rounds, likely.rounds, MAX_ROUNDS) if least.loop else None
        )
        self._visits = self._add(tr("runs.limit.visits"), least.visits, likely.visits, MAX_VISITS)
        self.add_button(tr("button.cancel"), "plain", self.reject)
        self.add_button(tr("runs.limit.go_on"), "primary", self._take).setObjectName("go_on")

    def _add(self, name: str, least: int, likely: int, most: int) -> QSpinBox:
        box = QSpinBox(minimum=least, maximum=most, value=likely)
        box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        box.setAccessibleName(name)
        self._form.addWidget(Label(name), row := self._form.rowCount(), 0)
        self._form.addWidget(box, row, 1)
        return box

    def _take(self) -> None:
        self.accept()
        self._then(RaisedLimits(self._visits.value(), self._loop, self._rounds.value() if self._rounds else 0))
