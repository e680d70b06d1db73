"""Dialogs in the house style. They open without blocking, and answer through callbacks."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFileDialog,
    QHBoxLayout,
    QHeaderView,
    QLayout,
    QToolButton,
    QTreeView,
    QVBoxLayout,
    QWidget,
)

from loomwire_editor.widgets.basic import Button, ButtonLook, Label
from loomwire_editor.widgets.direction import keep_left_to_right
from loomwire_editor.widgets.icons import icon
from loomwire_engine.kinds.base import Picks
from loomwire_i18n import tr
from loomwire_i18n.direction import without_marks

_FILE_DIALOG_ICONS = {
    "backButton": "arrow-left",
    "forwardButton": "arrow-right",
    "toParentButton": "arrow-up",
    "newFolderButton": "folder-plus-outline",
    "listModeButton": "view-list-outline",
    "detailModeButton": "table",
}


def as_title(command: str) -> str:
    """A command's name without its ellipsis."""
    return without_marks(command).rstrip("…")


class Dialog(QDialog):
    """A heading, then `body`, then a row of buttons. It deletes itself when it closes."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.body, self._buttons = QVBoxLayout(), QHBoxLayout()
        self.body.setSpacing(10)
        self._buttons.setSpacing(8)
        self._buttons.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(24, 20, 24, 20)
        column.setSpacing(14)
        column.addWidget(Label(title, "lead", wrap=True))
        column.addLayout(self.body, 1)
        column.addLayout(self._buttons)

    def add_button(self, text: str, look: ButtonLook, pressed: Callable[[], object]) -> Button:
        """Adds a button to the bottom row. Enter presses the primary one."""
        button = Button(text, look)
        self._buttons.addWidget(button)
        button.setDefault(look == "primary")
        button.clicked.connect(lambda: pressed())
        return button


class DialogOption(NamedTuple):
    text: str
    then: Callable[[], object] | None = None
    look: ButtonLook = "plain"


def ask(parent: QWidget, title: str, message: str, options: Sequence[DialogOption]) -> Dialog:
    """Asks a question, with a button for each option. Escape, or closing the dialog, takes none."""
    dialog = Dialog(parent, title)
    dialog.setObjectName("question")
    text = Label(message, wrap=True)
    text.setFixedWidth(440)
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.body.addWidget(text)

    def take(option: DialogOption) -> None:
        dialog.accept()
        if option.then:
            option.then()

    for option in options:
        button = dialog.add_button(option.text, option.look, lambda option=option: take(option))  # type: ignore[misc]
        if option.look == "primary":
            button.setFocus()
    if layout := dialog.layout():
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
    dialog.open()
    return dialog


def tell(parent: QWidget, title: str, message: str) -> Dialog:
    return ask(parent, title, message, [DialogOption(tr("button.close"), look="primary")])


def choose_file(
    parent: QWidget, title: str, types: Mapping[str, str], then: Callable[[Path], object], folder: Path | None = None
) -> QFileDialog:
    """Asks for a file to open. `types` maps the name of each file type to its suffix."""
    dialog = _file_dialog(parent, title, [*_filters(types), f"{tr('button.all_files')} (*)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setDirectory(str(folder or Path.cwd()))
    dialog.fileSelected.connect(lambda path: then(Path(path)))
    return _opened(dialog)


def choose_target(
    parent: QWidget, title: str, types: Mapping[str, str], then: Callable[[Path], object], suggested: Path
) -> QFileDialog:
    """Asks where to save. A name with none of the suffixes gets that of the chosen type."""
    endings = _filters(types)
    dialog = _file_dialog(parent, title, list(endings))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDirectory(str(suggested.parent))
    dialog.selectFile(without_marks(suggested.name))

    def take(chosen: str) -> None:
        if chosen.lower().endswith(tuple(types.values())):
            then(Path(chosen))
            return
        ending = endings.get(dialog.selectedNameFilter(), next(iter(types.values())))
        path = Path(chosen.removesuffix(Path(f"_{ending}").suffix) + ending)
        if path.exists():  # the dialog has asked only about the name as it was typed
            options = [
                DialogOption(tr("button.cancel"), look="primary"),
                DialogOption(tr("button.replace"), lambda: then(path), "danger"),
            ]
            ask(parent, title, tr("button.replace_question", file=path.name), options)
        else:
            then(path)

    dialog.fileSelected.connect(take)
    return _opened(dialog)


def choose_any_target(parent: QWidget, title: str, then: Callable[[Path], object], suggested: Path) -> QFileDialog:
    """Asks where to save, and takes the name as it is typed."""
    dialog = _file_dialog(parent, title, [f"{tr('button.all_files')} (*)"])
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDirectory(str(suggested.parent))
    dialog.selectFile(without_marks(suggested.name))
    dialog.fileSelected.connect(lambda path: then(Path(path)))
    return _opened(dialog)


def choose_path(parent: QWidget, title: str, picks: Picks, then: Callable[[Path], object], start: Path) -> QFileDialog:
    """Asks for a path to write in a field. It opens at `start`, or at the nearest folder above that exists."""
    dialog = _file_dialog(parent, title, [f"{tr('button.all_files')} (*)"])
    dialog.setOption(QFileDialog.Option.DontResolveSymlinks)
    if picks is Picks.FOLDER:
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    elif picks is Picks.NEW_FILE:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # nothing is written now
        dialog.setLabelText(QFileDialog.DialogLabel.Accept, as_title(tr("runs.input.choose")))
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setDirectory(str(next(filter(os.path.isdir, (start, *start.parents)), Path.home())))
    dialog.fileSelected.connect(lambda path: then(Path(path)))
    return _opened(dialog)


def _opened(dialog: QFileDialog) -> QFileDialog:
    """Where the system has no dialog Qt draws its own, with black arrows and narrow columns."""
    dialog.resize(820, 480)
    dialog.open()
    for button in dialog.findChildren(QToolButton):
        if name := _FILE_DIALOG_ICONS.get(button.objectName()):
            button.setIcon(icon(name))
    for folders in dialog.findChildren(QComboBox, "lookInCombo"):
        keep_left_to_right(folders)
    for tree in dialog.findChildren(QTreeView, "treeView"):
        tree.header().setStretchLastSection(False)
        tree.header().setResizeContentsPrecision(0)  # by the rows in view, however many files there are
        tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return dialog


def _filters(types: Mapping[str, str]) -> dict[str, str]:
    return {f"{name} (*{ending})": ending for name, ending in types.items()}


def _file_dialog(parent: QWidget, title: str, filters: list[str]) -> QFileDialog:
    dialog = QFileDialog(parent.window(), as_title(title))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(filters)
    return dialog
