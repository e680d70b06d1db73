"""The registry of editor actions, and the buttons that stand for actions."""

import html
import re
import sys
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from loomwire_editor.widgets.basic import Button, ButtonLook


def key_sequence(keys: str) -> QKeySequence:
    """On a Mac, Option with a digit or a letter types a character, such as [ or |. There Qt's Ctrl is Command."""
    if sys.platform == "darwin":
        keys = re.sub(r"^Alt\+(?=(Shift\+)?.$)", "Ctrl+Alt+", keys)
    return QKeySequence(keys)


def asks_for_completions(event: QKeyEvent) -> bool:
    """On a Mac, Command+Space is Spotlight's. Editors there take Control+Space, which is Qt's Meta, or Option+Esc."""
    pressed = QKeySequence(event.keyCombination()).toString()
    return pressed in (("Meta+Space", "Alt+Esc") if sys.platform == "darwin" else ("Ctrl+Space",))


def make_action(parent: QObject, name: str, text: str, keys: str) -> QAction:
    """Several `keys` are parted by spaces."""
    action = QAction(text, parent)
    action.setObjectName(name)
    action.setShortcuts([key_sequence(each) for each in keys.split()])
    return action


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


class Section(Enum):
    """Where the menus list an action. The command palette lists the sections in this order."""

    FILE = auto()
    EDIT = auto()
    RUN = auto()
    GO = auto()
    APP = auto()
    CANVAS = auto()
    DEBUG = auto()
    TOOLBAR = auto()  # only a button: the menus and the palette list the action that it passes on to


Condition = Callable[[], object]


def always() -> bool:
    return True


class _Registration(NamedTuple):
    action: QAction
    section: Section
    run: Callable[[], object]
    when: Condition


class ActionRegistry(QObject):
    """Holds the actions that features add to a widget. Menus, buttons and the command palette read them here.

    Qt ties a key to a widget, so the window, each tab and each canvas has a registry. The window's includes that of
    the tab in front, which includes that of its canvas.
    """

    about_to_run = Signal()

    def __init__(self, widget: QWidget, keys_work: Qt.ShortcutContext = Qt.ShortcutContext.WindowShortcut) -> None:
        super().__init__(widget)
        self._widget, self._keys_work = widget, keys_work
        self._registered: dict[str, _Registration] = {}
        self._held: dict[Condition, bool] = {}  # at the last refresh; most edits change none
        self._included: ActionRegistry | None = None

    def add(
        self,
        section: Section,
        name: str,
        text: str,
        keys: str,
        run: Callable[[], object],
        when: Condition = always,
        *,
        repeats: bool = False,
    ) -> QAction:
        """Adds an action that `refresh` enables while `when` holds. With `repeats`, a held key runs it again."""
        if name in self._registered:
            raise ValueError(name)
        action = make_action(self, name, text, keys)
        action.setShortcutContext(self._keys_work)
        action.setShortcutVisibleInContextMenu(True)
        action.setAutoRepeat(repeats)
        action.triggered.connect(self._run)
        self._widget.addAction(action)
        self._registered[name] = _Registration(action, section, run, when)
        self._held = {}
        return action

    def include(self, inner: "ActionRegistry | None") -> None:
        """Lists another registry's actions after its own, in place of those that it included before."""
        self._included = inner

    def __contains__(self, name: str) -> bool:
        return name in self._registered

    def __getitem__(self, name: str) -> QAction:
        return self._registered[name].action

    def listed(self, *sections: Section) -> list[QAction]:
        """The actions of these sections, section by section, in the order in which they were added."""
        found: list[QAction] = []
        for section in sections:
            found += [each.action for each in self._registered.values() if each.section is section]
            if self._included is not None:
                found += self._included.listed(section)
        return found

    def refresh(self) -> None:
        """Enables and disables its own actions. A condition that several share is asked once."""
        holds = {when: bool(when()) for when in {each.when for each in self._registered.values()}}
        if holds != self._held:
            self._held = holds
            for each in self._registered.values():
                each.action.setEnabled(self._held[each.when])

    def _run(self) -> None:
        run = self._registered[self.sender().objectName()].run
        self.about_to_run.emit()
        run()


class ActionButton(Button):
    """Enabled while its action is, with the action's keys in its tooltip."""

    def __init__(self, action: QAction, look: ButtonLook, icon_name: str, *, icon_only: bool = False) -> None:
        super().__init__(action.text(), look, icon_name, icon_only=icon_only)
        self._action, self.repeats = action, action.autoRepeat()
        self.setObjectName(f"do_{action.objectName()}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the focus where the work is
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setEnabled(self._action.isEnabled())
        tip = html.escape(f"{self._action.text().replace('&&', '&')}   {keys_of(self._action)}".strip())
        self.setToolTip(f"<p style='white-space: pre'>{tip}</p>")
