"""The strip under the canvas while debugging: where the run is, and the ways to answer what it asks."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import starmap

from PySide6.QtWidgets import QCheckBox, QFrame, QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.debugger.dialogs import AnswerDialog
from loomwire_editor.debugger.mock_editor import choice_names, describe_mock
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.document.flow_comparison import behaves_the_same
from loomwire_editor.starting.trust import TrustDialog, describe_access, lacks_folder, trust_tracker
from loomwire_editor.value_viewer.json_tree import summarize
from loomwire_editor.widgets.basic import Button, ButtonLook, Caption, ElidedLabel, Label, restyle
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.widgets.forms import named
from loomwire_editor.widgets.icons import Glyph, glyph_icon
from loomwire_editor.widgets.names import spell_rounds
from loomwire_editor.widgets.statuses import GLYPHS
from loomwire_engine.debug.answers import AttemptKey, Question
from loomwire_engine.debug.cases.model import Mock, MockVerdict
from loomwire_engine.debug.debugger import Debugger
from loomwire_engine.debug.live_action import perform_pending
from loomwire_engine.effects.servers import SshServer
from loomwire_engine.kinds.base import Ask, Effect, Request, Woken
from loomwire_engine.performing import ConnectionOpener
from loomwire_engine.store.address import password_variables
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.words import status_word
from loomwire_engine.values import FileValue, Json, dump_json
from loomwire_engine.values.text import one_line
from loomwire_i18n import format_instant, tr


class DebugPrompt(QFrame):
    def __init__(self, session: DebugSession) -> None:
        super().__init__()
        self.setObjectName("debug_prompt")
        self.setMinimumWidth(320)  # its buttons come and go, and must not widen the window
        self._session, self._buttons = session, dict[str, Button]()
        self._asked: AttemptKey | None = None
        self._glyph, self._status, self._clock = Label(), ElidedLabel("heading"), Label(look="caption")
        self._status.setObjectName("debug_standing")
        self._clock.setToolTip(tr("debug.clock"))
        self._detail, self._trouble = Caption(look="plain"), Caption(look="danger")
        self._pin = named(QCheckBox(tr("debug.pin")), "pin_answer", tr("debug.pin"))
        self._pin.setToolTip(tr("debug.pin_help"))
        top, self._row = QHBoxLayout(), QHBoxLayout()
        for part, stretch in ((self._glyph, 0), (self._status, 1), (self._clock, 0)):
            top.addWidget(part, stretch)
        self._add_buttons()
        self._row.addWidget(self._pin)
        self._row.addStretch()
        column = QVBoxLayout(self)
        set_margins(column, 16, 7, 12, 7)
        column.setSpacing(6)
        column.addLayout(top)
        column.addWidget(self._detail)
        column.addWidget(self._trouble)
        column.addLayout(self._row)

    def _add_buttons(self) -> None:
        session, pinning = self._session, self._pin.isChecked
        self._add(
            "give_answer", tr("debug.give_answer"), lambda: AnswerDialog(self, session, pinning()).open(), "primary"
        )
        self._add("for_real", tr("debug.for_real"), lambda: do_for_real(self, session, pinning()))
        for choice, name in choice_names().items():
            self._add(choice.value, name, partial(self._decide, Mock(decision=choice)))
        self._add("correct_fields", tr("debug.correct_fields"), lambda: AnswerDialog(self, session, pinning()).open())
        self._add("earlier_answer", tr("debug.use_earlier"), self._answer_as_before)

    def _add(self, name: str, text: str, pressed: Callable[[], object], look: ButtonLook = "plain") -> None:
        button = self._buttons[name] = Button(text, look)
        button.setObjectName(name)
        button.clicked.connect(lambda: pressed())
        self._row.addWidget(button)

    def follow(self) -> None:
        session, debugger = self._session, self._session.debugger
        text, glyph = status_line(session)
        self._status.say(text)
        self._glyph.setPixmap(glyph_icon(glyph).pixmap(18, 18))
        self._clock.setText(format_instant(debugger.moment.now) if debugger else "")
        self._detail.say(detail_text(session))
        self._trouble.say(one_line(str(session.trouble or "")))
        question = debugger.question if debugger and not session.busy else None
        offered = _offered(question) if question else set()
        for name, button in self._buttons.items():
            button.setVisible(name in offered)
        self._pin.setVisible(bool(offered))
        if not question or question.attempt_key != self._asked:
            self._pin.setChecked(False)
        self._asked = question.attempt_key if question else None
        if self.property("asking") != bool(offered):
            restyle(self, "asking", bool(offered))

    def take_focus(self) -> None:
        """For a tester who asks to go on while the run needs an answer."""
        if button := next((each for each in self._buttons.values() if each.isVisible()), None):
            button.setFocus()

    def _decide(self, mock: Mock) -> None:
        self._session.answer(mock.answer(), self._pin.isChecked())

    def _answer_as_before(self) -> None:
        question = self._session.current.question
        assert question
        assert question.earlier
        self._session.answer(question.earlier.answer, self._pin.isChecked())


def _offered(question: Question) -> set[str]:
    if isinstance(question.request, Ask):
        fields = question.request.fields
        lacking = {MockVerdict.APPROVE} if any(each.required for each in fields) else set()
        return {*choice_names(), *["correct_fields"] * bool(fields)} - lacking
    stale = question.earlier and not question.is_unchanged and not isinstance(question.earlier.request, Ask)
    return {"give_answer", *["for_real"] * isinstance(question.request, Effect), *["earlier_answer"] * bool(stale)}


def status_line(session: DebugSession) -> tuple[str, Glyph]:
    debugger = session.debugger
    if debugger is None or session.walking:
        return status_word(RunStatus.RUNNING), GLYPHS[RunStatus.RUNNING]
    text, glyph = _status_at_node(session, debugger)
    return in_round(text, debugger.moment.rounds if debugger.moment.node else ()), glyph


def in_round(text: str, rounds: tuple[int, ...]) -> str:
    return tr("debug.in_round", text=text, round=spell_rounds(rounds)) if rounds else text


def _status_at_node(session: DebugSession, debugger: Debugger) -> tuple[str, Glyph]:
    moment, state = debugger.moment, debugger.state
    place = session.title_of(moment.node or "")
    if session.jobs.busy:
        return tr("debug.doing", place=place), GLYPHS[RunStatus.RUNNING]
    if state.ending:
        status = RunStatus(state.ending)
        word = status_word(status)
        return tr("debug.ended_at", status=word, place=place) if moment.node else word, GLYPHS[status]
    if debugger.inner:
        return tr("debug.in_call", place=place), GLYPHS[RunStatus.PAUSED]
    if moment.request and state.pending:
        text = tr("debug.asks", place=place)
        if state.pending.attempt > 1:
            text = tr("debug.asks_again", place=place, attempt=state.pending.attempt)
        return text, ("help-circle", "accent")
    return tr("debug.before", place=place), GLYPHS[RunStatus.PAUSED]


def detail_text(session: DebugSession) -> str:
    debugger = session.debugger
    if debugger is None or session.walking:
        return ""
    if failure := debugger.state.failure:
        return one_line(str(failure.masked(debugger.hidden).reason))
    if (question := debugger.question) and (request := debugger.shown_request):
        return "\n".join(filter(None, [one_line(_request(request)), "" if session.busy else _known(session, question)]))
    return ""


def _request(request: Ask | Request) -> str:
    if isinstance(request, Ask):
        fields = (f"{each.name}: {summarize(each.default)}" for each in request.fields)
        return "  ·  ".join((f"{request.title} {request.details}".strip(), *fields))
    named = ((key, value) for key, value in request.request.items() if value and key != "timeout")
    return "  ·  ".join(dict.fromkeys(starmap(_setting, named)))


def _setting(key: str, value: Json) -> str:
    if isinstance(value, str):
        return value
    return f"{key}: {summarize(value) if isinstance(value, FileValue) else dump_json(value)}"


def _known(session: DebugSession, question: Question) -> str:
    debugger = session.current
    if debugger.inner:
        return tr("debug.inside_call", flow=debugger.inner.timeline.flow)
    if obstacle := debugger.obstacle:
        return one_line(str(debugger.hidden.reason(obstacle)))
    if debugger.position < debugger.timeline.end:
        answer = debugger.timeline.moments[debugger.position + 1].answer
    else:
        answer = (debugger.answers.known(question, debugger.timeline) or [None])[0]
    if answer is None or isinstance(answer, Woken):
        return tr("debug.request_changed") if question.earlier and not question.is_unchanged else ""
    described = describe_mock(Mock.of(debugger.shown_answer(answer)))
    return tr("debug.answer_known", answer=one_line(": ".join(filter(None, described)), 100))


def do_for_real(parent: QWidget, session: DebugSession, pin: bool) -> None:
    """Performs the pending action for real, once the user trusts it."""
    debugger, moment = session.current, session.current.moment
    effect = moment.request
    assert isinstance(effect, Effect)

    def find_servers() -> None:
        session.client.request(lambda store: (store.servers.all(), store.connections.open), perform, owner=session)

    def perform(known: tuple[Mapping[str, SshServer], ConnectionOpener]) -> None:
        if session.debugger is debugger and debugger.moment is moment and not session.busy:
            state, withheld = (
                replace(debugger.state, hidden=debugger.hidden),
                password_variables(session.client.location),
            )
            work = partial(perform_pending, debugger.program, state, effect, session.folder, *known, withheld)
            session.jobs.start(work, partial(session.answer, pin=pin), session.rest)
            session.changed.emit()

    if lacks_folder(session.document) and session.home is None:
        session.folder_needed.emit(partial(do_for_real, parent, session, pin))
    elif not behaves_the_same(debugger.program.flow, session.document.flow):  # only the one on the canvas was trusted
        TrustDialog(parent, describe_access(debugger.program.flow, session.folder), find_servers).open()
    else:
        trust_tracker(session.document, session.client.preferences).confirm(parent, find_servers)
