"""The strip under the canvas that says how the last trial went."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from loomwire_editor.debugger.prompt import in_round
from loomwire_editor.debugger.trials.session import TrialSession
from loomwire_editor.widgets.basic import Button, Caption, ElidedLabel, Label, short_name
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.widgets.forms import named
from loomwire_editor.widgets.icons import Glyph, glyph_icon
from loomwire_editor.widgets.statuses import GLYPHS
from loomwire_editor.widgets.theme import themes
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.values.text import one_line
from loomwire_i18n import Reason, tr

_LONGEST = 500


class TrialStrip(QFrame):
    def __init__(self, session: TrialSession) -> None:
        super().__init__()
        self.setObjectName("trial_strip")
        self._session, self._glyph = session, Label()
        self._status, self._detail = ElidedLabel("heading"), Caption(look="plain")
        self._detail.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._cancel = named(Button(tr("button.cancel")), "cancel_trial", tr("button.cancel"))
        self._close = Button(tr("button.close"), "flat", "close", icon_only=True)
        self._detail.setContentsMargins(0, 0, 0, 5)
        grid = QGridLayout(self)
        set_margins(grid, 16, 4, 8, 4)
        grid.setVerticalSpacing(0)
        for column, part in enumerate((self._glyph, self._status, self._cancel, self._close)):
            grid.addWidget(part, 0, column)
        grid.addWidget(self._detail, 1, 1, 1, 3)
        grid.setColumnStretch(1, 1)
        grid.setRowMinimumHeight(0, 30)
        for button in (self._cancel, self._close):
            button.clicked.connect(session.cancel)
        for signal in (session.changed, themes.changed):
            signal.connect(self.follow)

    def follow(self) -> None:
        session = self._session
        node = session.order and session.document.report.structure.nodes.get(session.order.node)
        self.setVisible(bool(node and (session.busy or session.outcome)))
        if node and not self.isHidden():
            glyph, status, details = self._words(node.title)
            self._glyph.setPixmap(glyph_icon(glyph).pixmap(18, 18))
            self._status.say(status)
            self._detail.say("\n".join(one_line(each, _LONGEST) for each in details if each))
            self._cancel.setVisible(session.busy)
            self._close.setVisible(not session.busy)
            self.setAccessibleName(f"{status} {self._detail.text()}")

    def _words(self, title: str) -> tuple[Glyph, str, list[str]]:
        trial = None if self._session.busy else self._session.trial
        glyph, status, details = self._words_at(short_name(title))
        return glyph, in_round(status, trial.rounds if trial else ()), details

    def _words_at(self, place: str) -> tuple[Glyph, str, list[str]]:
        session, trial = self._session, self._session.trial
        if session.busy:
            return GLYPHS[RunStatus.RUNNING], tr("trials.busy", place=place), []
        if isinstance(session.outcome, Reason) or trial is None:
            return GLYPHS[RunStatus.FAULTED], tr("trials.not_begun", place=place), [str(session.outcome)]
        notes = [
            tr("trials.is_pinned") if trial.does_node and trial.route.target in session.pins.answers else "",
            "" if trial.route.is_wired else tr("trials.not_wired"),
            tr("trials.rounds_skipped") if trial.skipped_rounds else "",
        ]
        if trial.obstacle:
            return GLYPHS[RunStatus.FAULTED], tr("trials.unreached", place=place), [str(trial.obstacle)]
        if failure := trial.failure:
            return GLYPHS[RunStatus.FAILED], tr("trials.failed", place=place), [str(failure.reason), *notes]
        if trial.does_node:
            return GLYPHS[RunStatus.SUCCEEDED], tr("trials.done", place=place), notes
        return GLYPHS[RunStatus.PAUSED], tr("trials.arrived", place=place), notes
