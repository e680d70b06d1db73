"""A tab's actions for trials and pins, with the questions that they lead to."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from loomwire_editor.canvas.view import Canvas
from loomwire_editor.debugger.trials.session import TrialOrder, TrialSession
from loomwire_editor.debugger.trials.strip import TrialStrip
from loomwire_editor.starting.trust import lacks_folder, trust_tracker
from loomwire_editor.value_viewer.sources import DataSources
from loomwire_editor.widgets.actions import ActionButton, ActionRegistry, Section
from loomwire_editor.widgets.dialogs import as_title, tell
from loomwire_editor.widgets.focus import chain_focus
from loomwire_engine.debug.answers import AttemptKey
from loomwire_engine.debug.cases.checks import is_action, is_approval
from loomwire_engine.debug.cases.samples import takes_input
from loomwire_engine.debug.trials.pins import Pinnable, self_contained
from loomwire_engine.debug.trials.trial import TrialStop
from loomwire_engine.flow import Node
from loomwire_engine.kinds import note
from loomwire_engine.kinds.trigger import On, TriggerConfig
from loomwire_engine.values import Json
from loomwire_i18n import Refusal, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime.web.catching import CaughtRequest


class TrialTab(QObject):
    data_wanted = Signal(bool)  # whether it is what the node gave
    offer_changed = Signal()
    begun = Signal(object)  # OpenFlow

    def __init__(
        self,
        column: QVBoxLayout,
        canvas: Canvas,
        registry: ActionRegistry,
        session: TrialSession,
        sources: DataSources,
        shown_run: Callable[[], int | None],
    ) -> None:
        """`shown_run` gives the stored run that the Data panel shows, if it shows one."""
        super().__init__(canvas)
        self._canvas, self._registry, self._sources, self._shown_run = canvas, registry, sources, shown_run
        self.session, self._document, self._is_unasked = session, session.document, False
        column.addWidget(strip := TrialStrip(session))
        self._strip, add = strip, partial(registry.add, Section.RUN)
        canvas.node_actions[:0] = [
            add("try_node", tr("trials.try"), "F4", partial(self._start, does_node=True), self._can_try),
            add("walk_to_node", tr("trials.run_to"), "Shift+F4", partial(self._start, does_node=False), self._can_try),
            add("wait_for_request", tr("trials.wait"), "Ctrl+Shift+R", self._wait, self._can_wait),
            add("trial_input", tr("trials.input"), "", self._change_input, self._can_give_input),
            add("toggle_pin", tr("debug.pin"), "F8", self._toggle_pin, self._answered),
            add("edit_pin", tr("trials.edit_pin"), "Shift+F8", self._edit_pin, self._answered),
        ]
        add("cancel_trial", tr("trials.cancel"), "", session.cancel, lambda: session.busy)
        session.input_needed.connect(self._ask_input)
        session.stopped.connect(self._ask)
        session.ended.connect(self._show_outcome)
        session.debugging.started.connect(session.cancel)
        for signal in (self._document.selection_changed, self._document.changed, session.debugging.changed):
            signal.connect(self._follow)
        session.changed.connect(registry.refresh)
        self._follow()
        strip.follow()
        if session.source.title():
            sources.choose(session.source)

    def buttons(self) -> list[ActionButton]:
        """For the selected node, in the Data panel."""
        node, actions = self._selected(), self._registry
        if node and node.id == self._document.report.structure.trigger:
            waits = [ActionButton(actions["wait_for_request"], "plain", "")] if self._is_webhook() else []
            return [*waits, ActionButton(actions["trial_input"], "plain", "")]
        made = [ActionButton(actions["try_node"], "plain", "play-outline")]
        made.append(ActionButton(actions["walk_to_node"], "plain", "debug-step-over"))
        if node and self._answered():
            pin = "pin-off" if node.id in self.session.pins.answers else "pin-outline"
            made.append(ActionButton(actions["toggle_pin"], "plain", pin, icon_only=True))
            made.append(ActionButton(actions["edit_pin"], "plain", "pencil-outline", icon_only=True))
        return made

    @property
    def offer(self) -> object:
        """Differs when `buttons` would."""
        node = self._selected()
        return self, node and (node.kind, node.id in self.session.pins.answers), self._is_webhook()

    def _follow(self) -> None:
        node = self._selected()
        is_pinned = node and node.id in self.session.pins.answers
        self._registry["toggle_pin"].setText(tr("trials.unpin") if is_pinned else tr("debug.pin"))
        self._registry.refresh()
        self.offer_changed.emit()

    def _selected(self) -> Node | None:
        names = self._document.selection.nodes
        node = self._document.report.structure.nodes.get(next(iter(names))) if len(names) == 1 else None
        return node if node and node.kind != note.KIND.name else None

    def _can_try(self) -> bool:
        return self._selected() is not None and not (self.session.busy or self.session.debugging.active)

    def _answered(self) -> Node | None:
        node = self._selected()
        return node if node and (is_action(node) or is_approval(node)) else None

    def _trigger(self) -> TriggerConfig | None:
        structure = self._document.report.structure
        config = structure.settings[structure.trigger].config if structure.trigger else None
        return config if isinstance(config, TriggerConfig) else None

    def _is_webhook(self) -> bool:
        return (trigger := self._trigger()) is not None and trigger.on is On.WEBHOOK

    def _can_give_input(self) -> bool:
        return self._trigger() is not None and not self.session.debugging.active

    def _can_wait(self) -> bool:
        return self._is_webhook() and self._can_give_input()

    def _rounds_shown(self, node: str) -> tuple[int, ...] | None:
        source, loops = self._sources.current, list(self._document.report.structure.regions.around(node))
        shown = [rounds[0] for loop in reversed(loops) if source and (rounds := source.rounds(loop))]
        return tuple(shown) if len(shown) == len(loops) else None

    def _start(self, *, does_node: bool) -> None:
        if node := self._selected():
            if self._is_unasked and self.session.basis.input == {} and takes_input(self._document.flow):
                self.session.basis.run = {}  # the flow has begun to read its input
            order = TrialOrder(node.id, does_node, self._rounds_shown(node.id) if does_node else None)
            self.begun.emit(self.session.debugging.opened)
            self.session.start(order, self._shown_run())

    def _ask_input(self, order: TrialOrder) -> None:
        if not takes_input(self._document.flow):
            self._take_input(order, {}, None, unasked=True)
        elif not order.is_quiet:
            self._change_input(order)

    def _take_input(self, order: TrialOrder, given: Json, request: Json, *, unasked: bool = False) -> None:
        self._is_unasked = unasked
        self.session.take_input(given, request, order)

    def _trigger_order(self) -> TrialOrder:
        return TrialOrder(self._document.report.structure.trigger or "", does_node=True)

    def _change_input(self, order: TrialOrder | None = None) -> None:
        from loomwire_editor.starting.input_dialog import ask_input

        take = partial(self._take_input, order or self._trigger_order())
        ask_input(self._canvas, self.session.client, self._document, take, tr("trials.go_on"), always=True)

    def _wait(self) -> None:
        from loomwire_editor.debugger.trials.waiting import WaitDialog  # it brings the web server
        from loomwire_editor.starting.input_dialog import keep_sample

        def take(caught: "CaughtRequest") -> None:
            keep_sample(self.session.client, self._document, *caught)
            self._canvas.reveal((order := self._trigger_order()).node)
            self._take_input(order, *caught)

        if trigger := self._trigger():
            WaitDialog(self._canvas, self.session, trigger, take).open()

    def _ask(self, stop: TrialStop) -> None:
        from loomwire_editor.debugger.trials.dialogs import TrialQuestion

        session, trial = self.session, self.session.trial
        if stop is not TrialStop.PERFORMER:
            assert trial
            TrialQuestion(self._canvas, session, trial, stop).open()
        elif lacks_folder(self._document):
            session.debugging.folder_needed.emit(partial(self._ask, stop))
        else:
            trust_tracker(self._document, session.client.preferences).confirm(self._canvas, session.allow_actions)

    def _show_outcome(self) -> None:
        if trial := self.session.trial:
            self._sources.choose(self.session.source)
            self.data_wanted.emit(trial.does_node and not trial.obstacle)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._strip, self._strip.accessibleName()))

    def _with_answer(self, node: Node, then: Callable[[Pinnable | None], object]) -> None:
        """Its pinned answer, or else the one that the Data panel shows."""
        session, rounds, debugger = self.session, self._rounds_shown(node.id), self.session.debugging.debugger

        def find() -> None:
            answers = debugger.answers.recorded if debugger else session.basis.answers
            attempt = 1
            while AttemptKey(node.id, rounds or (), attempt + 1) in answers:
                attempt += 1
            found = answers.get(AttemptKey(node.id, rounds or (), attempt))
            answer, hidden = found and found.answer, debugger.hidden if debugger else session.basis.hidden
            then(self_contained(answer, hidden) if isinstance(answer, Pinnable) else None)

        if pinned := session.pins.get(node.id):
            then(pinned)
        elif not session.busy:
            session.take_run(self._shown_run(), find)

    def _toggle_pin(self) -> None:
        node, pins = self._answered(), self.session.pins
        assert node
        if node.id in pins.answers:
            self.session.debugging.unpin(node.id)
        else:
            self._with_answer(node, lambda answer: pins.pin(node.id, answer) if answer else self._edit(node, None))

    def _edit_pin(self) -> None:
        if node := self._answered():
            self._with_answer(node, partial(self._edit, node))

    def _edit(self, node: Node, answer: Pinnable | None) -> None:
        from loomwire_editor.debugger.trials.dialogs import PinDialog

        try:
            dialog = PinDialog(self._canvas, self.session.pins, node, answer)
        except Refusal as refusal:
            tell(self._canvas, as_title(tr("trials.edit_pin")), str(refusal.reason))
            return
        dialog.accepted.connect(partial(self._show_pinned, node.id))
        dialog.open()

    def _show_pinned(self, node: str) -> None:
        """So that the Data panel and the previews have the edit, if no question is needed for that."""
        if not self.session.debugging.active:
            self.session.start(TrialOrder(node, True, self._rounds_shown(node), is_quiet=True), self._shown_run())


class TrialButtons(QWidget):
    """Those of the tab in front."""

    def __init__(self) -> None:
        super().__init__()
        self._tab: TrialTab | None = None
        self._offer: object = None
        self._buttons: list[ActionButton] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)

    def follow(self, tab: TrialTab | None) -> None:
        self._tab = tab
        self.refresh()

    def refresh(self) -> None:
        offer = self._tab and self._tab.offer
        if offer == self._offer or not self.isVisible():
            return
        had_focus = next((each.objectName() for each in self._buttons if each.hasFocus()), None)
        for button in self._buttons:
            button.setObjectName("")
            button.hide()
            button.deleteLater()
        self._offer, self._buttons = offer, self._tab.buttons() if self._tab else []
        small = [each for each in self._buttons if not each.text()]  # they share the last row
        for row, button in enumerate(self._buttons):
            if button.text():
                self._grid.addWidget(button, row, 0, 1, 2)
            else:
                self._grid.addWidget(button, row - small.index(button), small.index(button))
            button.show()
            if button.objectName() == had_focus:
                button.setFocus()
        if self._buttons and (side_bar := self.parentWidget()):
            chain_focus(side_bar, side_bar)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
