"""What a trial asks of the author, and the editor of a pinned answer."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from loomwire_editor.debugger.mock_editor import MockEditor, choice_names, first_mock
from loomwire_editor.debugger.pins import FlowPins
from loomwire_editor.debugger.prompt import in_round
from loomwire_editor.debugger.trials.session import TrialSession
from loomwire_editor.widgets.basic import Caption, short_name
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_editor.widgets.direction import keep_left_to_right
from loomwire_editor.widgets.forms import named, scrolling
from loomwire_editor.widgets.theme import code_font
from loomwire_engine.debug.cases.checks import declared_fields
from loomwire_engine.debug.cases.model import Mock, MockVerdict
from loomwire_engine.debug.masked_edit import MaskedEdit
from loomwire_engine.debug.masking import shown_answer
from loomwire_engine.debug.trials.pins import Pinnable, self_contained
from loomwire_engine.debug.trials.trial import Trial, TrialStop
from loomwire_engine.expressions import weigh
from loomwire_engine.flow import Node
from loomwire_engine.kinds.base import Ask, Decision, Request, Result, Verdict
from loomwire_engine.kinds.base.asking import correction_problem
from loomwire_engine.values import dump_json, parse_json
from loomwire_engine.values.hidden import NOTHING
from loomwire_engine.values.text import one_line
from loomwire_i18n import Reason, Refusal, tr

_MOST_EDITED = 2_000_000  # characters
_LONGEST_LINE = 600


def _text_box(name: str, spoken: str, text: str) -> QPlainTextEdit:
    box = named(QPlainTextEdit(tabChangesFocus=True), name, spoken)
    keep_left_to_right(box).setFont(code_font())
    box.setPlainText(text)
    return box


def _request_lines(request: Ask | Request) -> str:
    if isinstance(request, Ask):
        return f"{request.title}\n{request.details}".strip()
    given = ((key, value) for key, value in request.request.items() if value and key != "timeout")
    spelled = (f"{key}: {value if isinstance(value, str) else dump_json(value)}" for key, value in given)
    return "\n".join(one_line(line, _LONGEST_LINE) for line in spelled)


class TrialQuestion(Dialog):
    """Names the node and shows its request, before it is done for real or where only a person can answer."""

    def __init__(self, parent: QWidget, session: TrialSession, trial: Trial, stop: TrialStop) -> None:
        question, request = trial.debugger.question, trial.debugger.shown_request
        assert question
        assert request
        key = question.attempt_key
        self._session, self._node = session, trial.timeline.program.nodes[key.node].node
        place, consents = short_name(self._node.title), stop is TrialStop.CONSENT
        title = tr("trials.consent", place=place) if consents else tr("debug.asks", place=place)
        super().__init__(parent, in_round(title, key.rounds))
        self.setObjectName("trial_question")
        self.resize(600, 340)
        if consents:
            why = tr("trials.consent_own") if key.node == trial.route.target else tr("trials.consent_earlier")
        else:
            why = tr("trials.approval_help") if isinstance(request, Ask) else tr("trials.call_help")
        self.body.addWidget(Caption(why, "plain"))
        self.body.addWidget(box := _text_box("trial_request", tr("column.request"), _request_lines(request)), 1)
        box.setReadOnly(True)
        self._every_round = named(QCheckBox(tr("trials.every_round")), "every_round", tr("trials.every_round"))
        self.body.addWidget(self._every_round)
        self._every_round.setVisible(consents and bool(key.rounds) and key.node != trial.route.target)
        cancel = self.add_button(tr("button.cancel"), "plain", self.reject)
        self._add("give_answer", tr("trials.pin_instead"), self._give_answer)
        if consents:
            self._add("for_real", tr("debug.for_real"), self._consent, primary=True)
        elif isinstance(request, Ask):
            self._add_verdict(MockVerdict.REJECT)
            if not any(each.required for each in request.fields):
                self._add_verdict(MockVerdict.APPROVE)
        cancel.setFocus()
        self.rejected.connect(session.cancel)

    def _add(self, name: str, text: str, then: Callable[[], object], *, primary: bool = False) -> None:
        def take() -> None:
            self.accept()
            then()

        self.add_button(text, "primary" if primary else "plain", take).setObjectName(name)

    def _add_verdict(self, verdict: MockVerdict) -> None:
        answer, approves = Mock(decision=verdict).answer(), verdict is MockVerdict.APPROVE
        self._add(verdict.value, choice_names()[verdict], lambda: self._session.answer(answer), primary=approves)

    def _consent(self) -> None:
        self._session.consent(every_round=self._every_round.isChecked())

    def _give_answer(self) -> None:
        parent, session = self.parentWidget(), self._session
        assert parent
        dialog = PinDialog(parent, session.pins, self._node, None)
        dialog.accepted.connect(session.walk_on)
        dialog.rejected.connect(session.cancel)
        dialog.open()


class PinDialog(Dialog):
    """A result is edited as JSON, so that one can be pasted. A failure or a decision has the debugger's form."""

    def __init__(self, parent: QWidget, pins: FlowPins, node: Node, answer: Pinnable | None) -> None:
        """Raises `Refusal` for an answer that is too large."""
        hidden, sensitive = answer.hidden if answer else NOTHING, bool(node.config.get("sensitive"))
        true = Mock.of(answer) if answer else first_mock(node)
        shown = Mock.of(shown_answer(answer, hidden, sensitive=sensitive)) if answer else true
        self._pins, self._node, self._hidden = pins, node, hidden
        self._edit = MaskedEdit(true.result, shown.result, tr("column.result"), hides=true != shown)
        if len(text := dump_json(self._edit.offered, indent=2)) > _MOST_EDITED:
            raise Refusal(Reason("pin_too_large"))
        super().__init__(parent, tr("trials.pin_title", node=short_name(node.title)))
        self.setObjectName("pin_dialog")
        self.resize(640, 540)
        self.body.addWidget(Caption(tr("trials.pin_help"), "muted"))
        self._form: QPlainTextEdit | MockEditor
        if true.has("result"):
            self._form = _text_box("pinned_json", tr("column.result"), text)
            self.body.addWidget(self._form, 1)
        else:
            self._form = MockEditor()
            self._form.load(node, true, shown, hides=true != shown)
            self.body.addWidget(scrolling(self._form), 1)
        self._trouble = named(Caption(look="danger"), "trouble")
        self.body.addWidget(self._trouble)
        self.add_button(tr("button.cancel"), "plain", self.reject)
        self.add_button(tr("debug.pin"), "primary", self._submit).setObjectName("confirm")
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self._submit)
        self._form.setFocus()

    def _submit(self) -> None:
        try:
            answer = self._answer()
        except Refusal as refusal:
            self._trouble.say(str(refusal.reason))
        else:
            self._pins.pin(self._node.id, self_contained(answer, self._hidden))
            self.accept()

    def _answer(self) -> Pinnable:
        if isinstance(self._form, QPlainTextEdit):
            try:
                value = parse_json(self._form.toPlainText())
            except Refusal as refusal:
                raise Refusal(Reason("pin_not_json", detail=refusal.reason)) from None
            weigh(value := self._edit.meaning(value))
            return Result(value)
        answer = self._form.mock().answer()
        assert isinstance(answer, Pinnable)
        if isinstance(answer, Decision):
            fields, approves = declared_fields(self._node), answer.verdict is Verdict.APPROVED
            if detail := correction_problem(fields, answer.corrections, approves=approves):
                raise Refusal(Reason("input_invalid", detail=detail))
        return answer
