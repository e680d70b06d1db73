"""The form for what a case expects. Only what is ticked is checked."""

from typing import Any

from pydantic import ValidationError
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QVBoxLayout, QWidget

from loomwire_editor.debugger.cases.case_value import CaseValueEditor
from loomwire_editor.widgets.forms import named
from loomwire_engine.debug.cases.model import Expect
from loomwire_engine.expressions import to_text
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.words import status_word
from loomwire_engine.values import JsonType
from loomwire_engine.values.shape import describe_error, spell_path
from loomwire_engine.walk import RunEnding
from loomwire_i18n import Reason, tr


class ExpectEditor(QWidget):
    def __init__(self, expect: Expect) -> None:
        super().__init__()
        self._status, self._error = QComboBox(), QLineEdit(placeholderText=tr("tests.nothing"))
        self._status.addItems([status_word(RunStatus(ending)) for ending in RunEnding])
        lists = {key: CaseValueEditor(JsonType.LIST) for key in ("log", "visited")}
        maps = {key: CaseValueEditor(JsonType.OBJECT) for key in ("variables", "requests")}
        self._values = {"output": CaseValueEditor(), **lists, **maps}
        names = {
            "status": tr("column.status"),
            "error": str(Reason("subject_error")),
            "output": tr("column.output"),
            "log": tr("tests.log"),
            "visited": tr("tests.visited"),
            "variables": tr("column.variables"),
            "requests": tr("tests.requests"),
        }
        self._ticks = {key: named(QCheckBox(name), f"expects_{key}", name) for key, name in names.items()}
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        controls: dict[str, QWidget] = {"status": self._status, "error": self._error, **self._values}
        for key, control in controls.items():
            tick, indented = self._ticks[key], QVBoxLayout()
            indented.setContentsMargins(24, 0, 0, 0)
            indented.addWidget(control)
            column.addWidget(tick)
            column.addLayout(indented)
            control.setObjectName(f"expected_{key}")
            control.setAccessibleName(names[key])
            tick.setChecked(expect.has(key) and (key in ("error", "output") or getattr(expect, key) is not None))
            tick.toggled.connect(control.setVisible)
            control.setVisible(tick.isChecked())
        self.fill(expect)

    def fill(self, expect: Expect) -> None:
        """Also where there is no tick, so that a tick shows it."""
        self._status.setCurrentIndex(list(RunEnding).index(expect.status or RunEnding.SUCCEEDED))
        self._error.setText(expect.error or "")
        for key, editor in self._values.items():
            value = getattr(expect, key)
            editor.set_value([] if value is None and key != "output" else value)

    def expect(self) -> Expect:
        """Nothing, while there is a `problem`."""
        return Expect() if self.problem() else Expect.model_validate(self._ticked())

    def problem(self) -> Reason | None:
        try:
            Expect.model_validate(self._ticked())
        except ValidationError as errors:
            error = errors.errors()[0]
            return Reason("shape_at", key=spell_path(error["loc"]), problem=describe_error(error))
        return None

    def _ticked(self) -> dict[str, Any]:
        found: dict[str, Any] = {key: editor.value() for key, editor in self._values.items()}
        found |= {key: list(map(to_text, found[key])) for key in ("log", "visited")}  # a typed 7 is the line "7"
        found |= {"status": list(RunEnding)[self._status.currentIndex()], "error": self._error.text().strip() or None}
        return {key: found[key] for key, tick in self._ticks.items() if tick.isChecked()}
