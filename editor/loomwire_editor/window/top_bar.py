"""The bar along the top: the menu, the commonest commands, the command palette, and Run."""

from PySide6.QtCore import QMargins, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QSizePolicy, QWidget

from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.store_client.worker_badge import WorkerBadge
from loomwire_editor.widgets.actions import ActionButton, ActionRegistry, Section, key_sequence, keys_of
from loomwire_editor.widgets.basic import Button, Label
from loomwire_editor.widgets.direction import set_margins
from loomwire_i18n import tr

APP_NAME = "Loomwire"


class TopBar(QFrame):
    def __init__(self, registry: ActionRegistry, client: StoreClient) -> None:
        super().__init__()
        self.setObjectName("top_bar")
        self._registry = registry
        menu_button = Button(tr("window.menu"), "flat", "menu", icon_only=True)
        menu_button.setObjectName("menu")
        menu_button.setShortcut(key_sequence("Alt+F"))
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.menu.aboutToHide.connect(self._empty_menu_soon)
        menu_button.setMenu(self.menu)
        line = QHBoxLayout(self)
        line.setContentsMargins(12, 7, 12, 7)
        line.setSpacing(6)
        line.addWidget(menu_button)
        self._spare: list[QWidget] = [Label(APP_NAME, "lead")]
        set_margins(self._spare[0], 0, 0, 18, 0)
        icons = {"open": "folder-open-outline", "save": "content-save-outline", "undo": "undo", "redo": "redo"}
        for name, icon_name in (icons | {"tidy": "auto-fix", "fit": "fit-to-screen-outline"}).items():
            self._spare.append(ActionButton(registry[name], "flat", icon_name, icon_only=True))
        for each in self._spare:
            line.addWidget(each)
        line.addStretch(1)
        line.addWidget(self._palette_button(registry["find"]), 4)
        line.addStretch(1)
        line.addWidget(WorkerBadge(client))
        line.addSpacing(6)
        line.addWidget(ActionButton(registry["publish"], "plain", "rocket-launch-outline"))
        line.addWidget(ActionButton(registry["debug"], "plain", "bug-outline"))
        line.addWidget(ActionButton(registry["run"], "primary", "play"))

    def minimumSizeHint(self) -> QSize:
        spare = sum(each.sizeHint().width() for each in self._spare if not each.isHidden())
        return super().minimumSizeHint().shrunkBy(QMargins(spare, 0, 0, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With little room, the name goes first, and then buttons that the menu has too."""
        for each in self._spare:
            each.show()
        for each in (self._spare[0], *reversed(self._spare[1:])):
            if super().minimumSizeHint().width() > self.width():
                each.hide()

    def _palette_button(self, action: QAction) -> Button:
        button = ActionButton(action, "plain", "magnify")
        button.setMaximumWidth(380)
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        inside = QHBoxLayout(button)
        set_margins(inside, 0, 0, 12, 0)
        inside.addStretch()
        inside.addWidget(Label(keys_of(action), "caption"))
        return button

    def _empty_menu_soon(self) -> None:
        """While a menu holds a tab's actions their keys stay live, and clash with those of the next tab."""
        QTimer.singleShot(0, self, self._empty_menu)  # the chosen action is yet to be triggered

    def _empty_menu(self) -> None:
        if not self.menu.isVisible():
            self.menu.clear()
            for old in self.menu.findChildren(QMenu):
                old.deleteLater()

    def _fill_menu(self) -> None:
        self._empty_menu()
        listed = self._registry.listed
        self.menu.addActions(listed(Section.FILE))
        self.menu.addSeparator()
        arrows = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)
        drawing = [action for action in listed(Section.CANVAS) if action.shortcut()[0].key() not in arrows]  # type: ignore[index]
        self.menu.addMenu(tr("window.menu_edit")).addActions([*listed(Section.EDIT), *drawing])
        self.menu.addMenu(tr("window.menu_run")).addActions(listed(Section.RUN, Section.DEBUG))
        self.menu.addMenu(tr("window.menu_go")).addActions(listed(Section.GO))
        self.menu.addSeparator()
        self.menu.addActions(listed(Section.APP))
