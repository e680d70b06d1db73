"""The strip under the canvas while debugging: where the run is, and what it needs from the tester."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QHBoxLayout, QVBoxLayout

from loomwire_editor.debugger.dialogs import AnswerDialog
from loomwire_editor.debugger.mocks import choice_names
from loomwire_editor.debugger.real import do_for_real
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.debugger.words import standing, story_of
from loomwire_editor.widgets.basic import Button, ButtonLook, Caption, Label, restyle
from loomwire_editor.widgets.forms import named
from loomwire_editor.widgets.glyphs import glyph_icon
from loomwire_editor.widgets.line import Line
from loomwire_engine.debug.answers import AttemptKey, Question
from loomwire_engine.debug.cases.model import Mock
from loomwire_engine.kinds.base import Ask, Effect
from loomwire_engine.values.text import one_line
from loomwire_i18n import format_instant, tr


class Prompt(QFrame):
    def __init__(self, session: DebugSession) -> None:
        super().__init__()
        self.setObjectName("debug_prompt")
        self.setMinimumWidth(320)  # its buttons come and go, and must not widen the window
        self._session, self._buttons = session, dict[str, Button]()
        self._asked: AttemptKey | None = None
        self._glyph, self._standing, self._clock = Label(), Line("heading"), Label(look="caption")
        self._standing.setObjectName("debug_standing")
        self._clock.setToolTip(tr("debug.clock"))
        self._story, self._trouble = Caption(look="plain"), Caption(look="danger")
        self._pin = named(QCheckBox(tr("debug.pin")), "pin_answer", tr("debug.pin"))
        self._pin.setToolTip(tr("debug.pin_help"))
        top, self._row = QHBoxLayout(), QHBoxLayout()
        for part, stretch in ((self._glyph, 0), (self._standing, 1), (self._clock, 0)):
            top.addWidget(part, stretch)
        self._add_buttons()
        self._row.addWidget(self._pin)
        self._row.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 7, 12, 7)
        column.setSpacing(6)
        column.addLayout(top)
        column.addWidget(self._story)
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
        self._add("earlier_answer", tr("debug.use_earlier"), self._answer_as_before)

    def _add(self, name: str, text: str, pressed: Callable[[], object], look: ButtonLook = "plain") -> None:
        button = self._buttons[name] = Button(text, look)
        button.setObjectName(name)
        button.clicked.connect(lambda: pressed())
        self._row.addWidget(button)

    def follow(self) -> None:
        session, debugger = self._session, self._session.debugger
        text, glyph = standing(session)
        self._standing.say(text)
        self._glyph.setPixmap(glyph_icon(glyph).pixmap(18, 18))
        self._clock.setText(format_instant(debugger.moment.now) if debugger else "")
        self._story.say(story_of(session))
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
        question = self._session.held.question
        assert question
        assert question.earlier
        self._session.answer(question.earlier.answer, self._pin.isChecked())


def _offered(question: Question) -> set[str]:
    if isinstance(question.request, Ask):
        return set(choice_names())
    stale = question.earlier and not question.is_unchanged and not isinstance(question.earlier.request, Ask)
    return {"give_answer", *["for_real"] * isinstance(question.request, Effect), *["earlier_answer"] * bool(stale)}
