"""Actions, and the buttons that stand for them."""

import html

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence

from loomwire_editor.widgets.basic import Button, ButtonLook


def make_action(parent: QObject, name: str, text: str, keys: str) -> QAction:
    """Several `keys` are parted by spaces."""
    action = QAction(text, parent)
    action.setObjectName(name)
    action.setShortcuts([QKeySequence(each) for each in keys.split()])
    return action


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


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
