"""The form for one answer to an action or an approval."""

from enum import StrEnum
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QVBoxLayout, QWidget

from loomwire_editor.background import JobRunner
from loomwire_editor.forms.controls import SegmentedControl
from loomwire_editor.forms.value_editor import ValueEditor
from loomwire_editor.value_viewer.json_tree import summarize
from loomwire_editor.widgets.basic import Button
from loomwire_editor.widgets.dialogs import choose_file, tell
from loomwire_editor.widgets.forms import add_field, named
from loomwire_editor.widgets.paths import PathDrop
from loomwire_engine.debug.cases.checks import declared_fields, is_approval
from loomwire_engine.debug.cases.model import Mock, MockVerdict
from loomwire_engine.debug.masked_edit import MaskedEdit
from loomwire_engine.flow import Node
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Action
from loomwire_engine.validation import parse_config
from loomwire_engine.values import FileValue, Json, JsonType
from loomwire_i18n import Reason, tr


class _MockOutcome(StrEnum):
    """How an action ends. Each is the key of a mock that says so."""

    RESULT = "result"
    FAULT = "fault"
    ERROR = "error"

    @classmethod
    def of(cls, mock: Mock) -> "_MockOutcome":
        return cls.FAULT if mock.fault else cls.ERROR if mock.error else cls.RESULT


def _outcome_names() -> dict[str, str]:
    return {
        _MockOutcome.RESULT: tr("column.result"),
        _MockOutcome.FAULT: tr("inbox.fault"),
        _MockOutcome.ERROR: tr("column.error"),
    }


def choice_names() -> dict[MockVerdict, str]:
    return {
        MockVerdict.APPROVE: tr("inbox.approve"),
        MockVerdict.REJECT: tr("inbox.reject"),
        MockVerdict.EXPIRE: tr("debug.expire"),
    }


def _action(node: Node) -> Action[Any]:
    """A plain one for an approval, or for a kind that is not installed."""
    kind = KINDS.get(node.kind)
    return kind if isinstance(kind, Action) else Action()


def _sample(node: Node) -> Any:
    action, config = _action(node), parse_config(node).config
    return action.sample_for(config) if config and action is KINDS.get(node.kind) else action.sample_result


def first_mock(node: Node) -> Mock:
    return Mock(decision=MockVerdict.APPROVE) if is_approval(node) else Mock(result=_sample(node))


def describe_mock(mock: Mock) -> tuple[str, str]:
    """What sort of answer it is, and a little of what it holds."""
    if mock.decision:
        return choice_names()[mock.decision], mock.comment or ""
    return _outcome_names()[_MockOutcome.of(mock)], mock.fault or mock.error or summarize(mock.result)


class MockEditor(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._sort: _MockOutcome | MockVerdict = _MockOutcome.RESULT
        self._codes: dict[_MockOutcome | MockVerdict, tuple[str, ...]] = {}
        self._content_key: str | None = None
        self._hides, self.jobs = False, JobRunner(self)
        self._has_fields = False
        self._sample: Json = None
        self._true: dict[str, Json] = {}  # the keys of the mock that was loaded
        self._shown: dict[str, Json] = {}
        self._decisions = SegmentedControl({choice.value: name for choice, name in choice_names().items()})
        self._outcomes = SegmentedControl(_outcome_names())
        self._result, self._data = ValueEditor(), ValueEditor()
        self._code = named(QComboBox(editable=True), "mock_code")
        self._texts = {key: named(QLineEdit(maxLength=2**20), f"mock_{key}") for key in ("message", "by", "comment")}
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(12)
        for segments, name in ((self._decisions, "mock_decision"), (self._outcomes, "mock_outcome")):
            segments.setObjectName(name)
            segments.setAccessibleName(tr("debug.answer_kind"))
            segments.chosen.connect(self._choose)
            column.addWidget(segments)
        self._file = named(Button(tr("debug.answer_with_file"), "flat", "paperclip"), "mock_file")
        self._file.setAutoDefault(False)
        self._file.clicked.connect(lambda: choose_file(self, self._file.text(), {}, self.use_file))
        PathDrop(self._file, self.use_file)
        column.addWidget(self._file, 0, Qt.AlignmentFlag.AlignLeft)
        self._of_result = self._group(column, {tr("column.result"): self._result})
        self._of_failure = self._group(
            column,
            {tr("debug.code"): self._code, tr("column.message"): self._texts["message"], tr("data.panel"): self._data},
        )
        self._of_decision = self._group(
            column, {tr("column.by"): self._texts["by"], tr("column.comment"): self._texts["comment"]}
        )
        self._fields = named(ValueEditor(JsonType.OBJECT), "mock_fields")
        self._of_fields = self._group(column, {tr("column.fields"): self._fields})
        self._fields.edited.connect(self._announce)
        typed = (line.textEdited for line in self._texts.values())
        for signal in (self._result.edited, self._data.edited, self._code.editTextChanged, *typed):
            signal.connect(self._announce)

    def load(self, node: Node, mock: Mock | None, shown: Mock | None = None, *, hides: bool = False) -> None:
        """`shown` is the mock as masked, for a run that `hides` something."""
        self.jobs.cancel()
        self._file.setEnabled(True)
        blocked = self.blockSignals(True)
        mock, action = mock or first_mock(node), _action(node)
        self._true, self._shown = mock.spelled(), (shown or mock).spelled()
        self._content_key, self._sample, self._hides = action.content_key, _sample(node), hides
        mock = Mock.model_validate(self._masked_edit().offered)
        self._codes = {_MockOutcome.FAULT: action.faults, _MockOutcome.ERROR: tuple(action.errors)}
        self._decisions.setVisible(is_approval(node))
        self._outcomes.setVisible(not is_approval(node))
        self._result.set_value(mock.result if mock.has("result") else self._sample)
        self._data.set_value("" if mock.data is None else mock.data)
        self._fields.set_value(mock.fields)
        self._has_fields = bool(mock.fields or declared_fields(node))
        for key, line in self._texts.items():
            line.setText(getattr(mock, key) or "")
        if is_approval(node):
            self._choose(mock.decision or MockVerdict.APPROVE)
        else:
            self._choose(_MockOutcome.of(mock))
        if code := mock.fault or mock.error:
            self._code.setEditText(code)
        self.blockSignals(blocked)

    def mock(self) -> Mock:
        """Raises `Refusal` if it `hides`, and a mask is left where its meaning is unclear."""
        return Mock.model_validate(self._masked_edit().meaning(self._keys()))

    def use_file(self, path: Path) -> None:
        self._file.setEnabled(False)
        self.jobs.start(lambda _: FileValue.at(path), self._take_file, self._refuse_file)

    def _take_file(self, file: FileValue) -> None:
        def with_file(result: Json, content: Json) -> Json:
            if self._content_key is None:
                return content
            fields = result if isinstance(result, dict) else self._sample
            assert isinstance(fields, dict)
            return fields | {self._content_key: content}

        shown = self._shown.get("result")
        self._true["result"] = with_file(self._true.get("result") if isinstance(shown, dict) else None, file)
        self._shown["result"] = with_file(shown, file)
        self._result.set_value(with_file(self._result.value(), dict(file.facts())))
        self._file.setEnabled(True)
        self._announce()

    def _refuse_file(self, reason: Reason) -> None:
        self._file.setEnabled(True)
        tell(self, tr("window.fault_title"), str(reason))

    def _masked_edit(self) -> MaskedEdit:
        return MaskedEdit(self._true, self._shown, tr("column.result"), hides=self._hides)

    def _keys(self) -> dict[str, Json]:
        if self._sort is _MockOutcome.RESULT:
            return {"result": self._result.value()}
        keys: dict[str, Any]
        if self._sort in self._codes:
            code = self._code.currentText().strip() or self._codes[self._sort][0]
            keys = {self._sort.value: code, "message": self._texts["message"].text(), "data": self._data.value()}
        else:
            keys = {
                "decision": self._sort.value,
                "by": self._texts["by"].text(),
                "comment": self._texts["comment"].text(),
                "fields": None if self._sort is MockVerdict.EXPIRE else self._fields.value() or None,
            }
        return {key: value for key, value in keys.items() if value not in ("", None)}

    def _group(self, column: QVBoxLayout, fields: dict[str, QWidget]) -> QWidget:
        group = QWidget()
        inner = QVBoxLayout(group)
        inner.setContentsMargins(0, 0, 0, 0)
        inner.setSpacing(10)
        for title, control in fields.items():
            add_field(inner, title, control)
        column.addWidget(group)
        return group

    def _choose(self, key: str) -> None:
        decides = key in tuple(MockVerdict)
        sort = self._sort = MockVerdict(key) if decides else _MockOutcome(key)
        (self._decisions if decides else self._outcomes).show_choice(sort)
        self._of_result.setVisible(sort is _MockOutcome.RESULT)
        self._file.setVisible(sort is _MockOutcome.RESULT)
        self._of_failure.setVisible(sort in self._codes)
        self._of_decision.setVisible(decides)
        self._of_fields.setVisible(decides and self._has_fields and sort is not MockVerdict.EXPIRE)
        self._code.clear()
        self._code.addItems(self._codes.get(sort, ()))
        self._announce()

    def _announce(self) -> None:
        self.edited.emit()
