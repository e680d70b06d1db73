"""A column of a panel: a small heading with icon buttons, over its content."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.widgets.actions import ActionButton, make_action
from loomwire_editor.widgets.basic import ElidedLabel
from loomwire_editor.widgets.direction import set_margins


class PanelColumn(QWidget):
    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self.setProperty("look", "debug_column")
        self._content, self._heading, name = content, QHBoxLayout(), ElidedLabel("section")
        name.say(title.upper())
        set_margins(self._heading, 16, 2, 6, 0)
        self._heading.setSpacing(0)
        self._heading.addStrut(24)
        self._heading.addWidget(name, 1)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(0, 0, 0, 0)
        self.body.setSpacing(0)
        self.body.addLayout(self._heading)
        self.body.addWidget(content, 1)
        content.setMinimumSize(100, 24)
        content.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setFocusProxy(content)

    def add_action(self, name: str, text: str, icon_name: str, keys: str, run: Callable[[], object]) -> QAction:
        """As a button, in the context menu, and on a key."""
        action = make_action(self, name, text, keys)
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: run())
        self._content.addAction(action)
        button = ActionButton(action, "flat", icon_name, icon_only=True)
        button.setIconSize(QSize(16, 16))
        self._heading.addWidget(button)
        return action
