"""The bar over a run's canvas: its status, and the buttons that control it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout

from loomwire_editor.runs.follower import RunFollower
from loomwire_editor.runs.history import RunHistory
from loomwire_editor.runs.limits import LimitDialog
from loomwire_editor.widgets.basic import Button, ButtonLook, ElidedLabel, Label, short_name, tooltip
from loomwire_editor.widgets.dialogs import DialogOption, ask
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.widgets.names import spell_rounds
from loomwire_editor.widgets.statuses import status_icon, time_taken
from loomwire_editor.widgets.theme import themes
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.words import status_word
from loomwire_engine.walk import WaitKind
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport

_TAKING_TURNS = (("pause_run", "resume_run"), ("reveal_run", "conceal_run"))


class RunBar(QFrame):
    inbox_requested = Signal(object)  # the approval or the failed event
    run_requested = Signal(object)  # run id

    def __init__(self, follower: RunFollower, *, on_run_page: bool = False) -> None:
        super().__init__()
        self.setObjectName("run_bar")
        self._follower, self._on_run_page = follower, on_run_page
        self._glyph, self._status, self._sentence = Label(), Label(look="heading"), ElidedLabel()
        self._status.setObjectName("run_status")
        self._sentence.setObjectName("run_outlook")
        self._buttons: dict[str, Button] = {}
        self._line = line = QHBoxLayout(self)
        set_margins(line, 16, 4, 8, 4)
        line.setSpacing(6)
        line.addStrut(32)
        line.addWidget(self._glyph)
        line.addWidget(self._status)
        line.addSpacing(4)
        line.addWidget(self._sentence, 1)
        self._add_buttons()
        for signal in (follower.changed, follower.client.worker.changed, themes.changed):
            signal.connect(self._follow)
        self._follow()

    def _add_buttons(self) -> None:
        follower, add, control = self._follower, self._add, self._follower.control
        add("start_worker", tr("runs.worker.start"), follower.client.start_worker)
        add("raise_limit", tr("runs.limit.raise"), self._raise_limit)
        add("open_inbox", tr("runs.bar.inbox"), self._open_inbox)
        add("open_awaited", tr("runs.bar.called"), self._open_awaited)
        add("wake_run", tr("runs.bar.wake"), lambda: control(lambda session, run: session.runs.wake(run)))
        add("reveal_run", tr("runs.reveal.show"), follower.reveal, "eye-outline", worded=True)
        add("conceal_run", tr("runs.reveal.hide"), follower.conceal, "eye-off-outline", worded=True)
        add("latest_round", tr("runs.bar.latest"), follower.show_latest, "page-last")
        add("step_run", tr("runs.bar.step"), lambda: control(lambda session, run: session.runs.step(run)), "skip-next")
        add("pause_run", tr("runs.bar.pause"), lambda: control(lambda session, run: session.runs.pause(run)), "pause")
        add("resume_run", tr("runs.bar.resume"), lambda: control(lambda session, run: session.runs.resume(run)), "play")
        add("cancel_run", tr("runs.bar.cancel"), self._ask_to_cancel, "stop")
        add("open_run", tr("runs.bar.open"), lambda: self.run_requested.emit(follower.run), "open-in-new")
        add("hide_run", tr("runs.bar.hide"), follower.clear, "close")
        self._buttons["reveal_run"].setToolTip(tooltip(tr("cli.runs.reveal")))
        self._buttons["step_run"].repeats = True

    def _add(
        self, name: str, text: str, pressed: Callable[[], object], icon_name: str | None = None, *, worded: bool = False
    ) -> None:
        look: ButtonLook = "flat" if icon_name else "plain"
        button = self._buttons[name] = Button(text, look, icon_name, icon_only=bool(icon_name) and not worded)
        button.setObjectName(name)
        button.clicked.connect(lambda: pressed())
        self._line.addWidget(button)

    def _follow(self) -> None:
        follower, report = self._follower, self._follower.report
        if not self._on_run_page and (self.parent() or follower.run is None):  # with no parent it would be a window
            self.setVisible(follower.run is not None)
        before = self._status.text()
        self._status.setText(status_word(report.status) if report else "")
        self._glyph.setVisible(report is not None)
        if report:
            self._glyph.setPixmap(status_icon(report.status).pixmap(18, 18))
        self._sentence.say(status_sentence(follower))
        if self.isVisible() and self._status.text() not in ("", before):
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self._status.text()))
        offered, focused = self._offered(), next((each for each in self._buttons.values() if each.hasFocus()), None)
        self._show_buttons(offered)
        if focused and focused.isHidden():  # the keyboard stays on the one that took its place
            twins = ("reveal_run", "conceal_run")
            names = twins if focused.objectName() in twins else ("pause_run", "resume_run", "open_run")
            heirs = (self._buttons[name] for name in names if offered.get(name))
            next(heirs, self).setFocus()

    def leaveEvent(self, event: QEvent) -> None:
        self._show_buttons(self._offered())

    def _show_buttons(self, offered: dict[str, bool]) -> None:
        """A button keeps its room while it may come back, or the pointer is here, so that no other slides under it."""
        for name, button in self._buttons.items():
            policy = button.sizePolicy()
            has_room = policy.retainSizeWhenHidden() or not button.isHidden()
            may_come = name in ("step_run", "latest_round") and offered.get("cancel_run", False)
            is_replaced = any(name in pair and any(map(offered.get, pair)) for pair in _TAKING_TURNS)
            policy.setRetainSizeWhenHidden(not is_replaced and (may_come or (has_room and self.underMouse())))
            button.setSizePolicy(policy)
            button.setVisible(offered.get(name, False))

    def _offered(self) -> dict[str, bool]:
        follower, report, asked = self._follower, self._follower.report, self._follower.approval
        offered = dict.fromkeys(("open_run", "hide_run"), not self._on_run_page)
        if report is None or follower.trouble:
            return offered
        going, limited = not report.status.has_ended, follower.limit is not None
        at_rest = report.status not in (RunStatus.QUEUED, RunStatus.RUNNING)
        return offered | {
            "reveal_run": report.has_hidden and at_rest and not report.revealed,
            "conceal_run": report.revealed,
            "start_worker": lacks_worker(follower),
            "raise_limit": limited,
            "open_inbox": bool(asked and not asked.settled_at) or bool(report.event and not limited),
            "open_awaited": report.awaited is not None and going,
            "wake_run": can_wake(report),
            "latest_round": bool(follower.picked) and going,
            "pause_run": going and not report.pausing,
            "resume_run": going and report.pausing,
            "step_run": report.status is RunStatus.PAUSED,
            "cancel_run": going,
        }

    def _open_inbox(self) -> None:
        follower, report = self._follower, self._follower.shown
        pending = report.state.pending if report and report.state and not report.event else None
        if report and pending and pending.wait is WaitKind.DECISION:  # that of the round that is shown
            run, visit = report.run.id, pending.visit
            follower.client.request(lambda s: s.approvals.of_visit(run, visit), self.inbox_requested.emit, owner=self)
        elif item := (report and report.event) or follower.approval:
            self.inbox_requested.emit(item)

    def _open_awaited(self) -> None:
        if (report := self._follower.report) and report.awaited:
            self.run_requested.emit(report.awaited.run)

    def _ask_to_cancel(self) -> None:
        follower = self._follower
        keep = DialogOption(tr("runs.cancel.keep"), look="primary")
        cancel = DialogOption(
            tr("runs.bar.cancel"), lambda: follower.control(lambda s, run: s.runs.cancel(run)), "danger"
        )
        ask(self, tr("runs.cancel.title", run=follower.run or 0), tr("runs.cancel.meaning"), [keep, cancel])

    def _raise_limit(self) -> None:
        if limit := self._follower.limit:
            open_here = not self._on_run_page and limit.report.run.id == self._follower.run
            note = tr("runs.limit.flow_too") if open_here else tr("runs.limit.this_run")
            LimitDialog(self, limit.least, limit.likely, note, self._follower.raise_limit).open()


def lacks_worker(follower: RunFollower) -> bool:
    """On a shared store others may be at work, so only a run that nobody has taken counts."""
    client, report = follower.client, follower.report
    if report is None or client.is_served() or report.status.has_ended:
        return False
    if client.shared:
        return report.status is RunStatus.QUEUED and not report.held_back
    return report.status is not RunStatus.PAUSED or report.wake_at is not None


def can_wake(report: "RunReport") -> bool:
    return report.status is RunStatus.WAITING and bool(report.trouble or report.next_timer)


def status_sentence(follower: RunFollower) -> str:
    """One sentence on where a run stands, and what it waits for."""
    report, history = follower.report, follower.history
    if follower.trouble or report is None or history is None:
        return str(follower.trouble or "")
    if report.trouble:
        return str(report.trouble)
    if report.status.has_ended:
        if error := report.error:
            said = str(error.reason) or error.code
            if error.node is None:
                return said
            node, failed = short_name(history.title(error.node)), report.failed_rounds
            if failed:
                return tr("runs.outlook.error_in_round", node=node, round=spell_rounds(failed[0]), error=said)
            return tr("runs.outlook.error", node=node, error=said)
        taken = time_taken(report.run.started_at, report.run.ended_at)
        return tr("runs.outlook.ended", count=len(history.visits), time=taken)
    node = short_name(history.title((report.state and report.state.node) or ""))
    outermost = next(iter(report.progress.values()), None)
    counts = outermost.sentence(short_name(history.title(outermost.node))) if outermost else None
    place = counts or tr("runs.outlook.at", node=node)
    if report.status is RunStatus.PAUSED:
        return place
    if report.held_back:
        return tr("run.in_line")
    if report.pausing:
        return tr("runs.outlook.pausing")
    if report.status is RunStatus.RUNNING:
        return place
    waiting = _waiting(follower, report, history) if report.status is RunStatus.WAITING else tr("runs.outlook.queued")
    return " ".join(filter(None, (waiting, counts))) or place


def _waiting(follower: RunFollower, report: "RunReport", history: RunHistory) -> str | None:
    """Of what parallel rounds wait for, first what a person can do something about."""
    asked, timer, paced = follower.approval, report.next_timer, report.waits.get(WaitKind.RATE)
    if follower.unanswered > 1:
        return tr("run.approvals", total=follower.unanswered)
    if asked and not asked.settled_at:
        return tr("runs.outlook.approval", title=short_name(asked.title), deadline=asked.deadline)
    if report.awaited:
        return tr("run.awaiting", run=report.awaited.run, flow=report.awaited.flow)
    if asked:
        return tr("runs.outlook.queued")
    if timer and timer.until:
        node = short_name(history.title(timer.node))
        if timer.wait is WaitKind.TIME:
            return tr("runs.outlook.time", node=node, at=timer.until)
        retry = tr("runs.outlook.retry", node=node, attempt=timer.attempt + 1, at=timer.until)
        return f"{retry} {step.remark}" if (step := history.step(timer.visit)) else retry
    if paced and paced[0].until:
        return tr("run.rate", node=short_name(history.title(paced[0].node)), at=paced[0].until)
    return None
