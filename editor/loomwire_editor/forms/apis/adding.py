"""The dialog that adds an API to the palette, from a file or an address."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QProgressBar, QWidget

from loomwire_editor.background import JobRunner
from loomwire_editor.widgets.basic import Button, Caption
from loomwire_editor.widgets.dialogs import Dialog, as_title, choose_file
from loomwire_editor.widgets.forms import named
from loomwire_editor.widgets.paths import PathDrop
from loomwire_engine.openapi.library import KnownApi, add_api
from loomwire_i18n import Reason, tr


class _ApiChanges(QObject):
    changed = Signal()  # one was added or removed


api_changes = _ApiChanges()


class AddApiDialog(Dialog):
    added = Signal(object)  # KnownApi

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, as_title(tr("apis.add")))
        self.setObjectName("add_api_dialog")
        self.setFixedWidth(560)
        self._jobs = JobRunner(self)
        self._source = named(QLineEdit(placeholderText="https://example.com/openapi.json"), "source", tr("apis.source"))
        self._source.textChanged.connect(self._follow_text)
        PathDrop(self._source, self._take_file)
        self._browse = named(Button(tr("button.choose_file")), "browse", tr("button.choose_file"))
        self._browse.setAutoDefault(False)
        self._browse.clicked.connect(self._choose_file)
        row = QHBoxLayout()
        row.addWidget(self._source, 1)
        row.addWidget(self._browse)
        self._progress = QProgressBar(maximum=0, textVisible=False)
        self._progress.setAccessibleName(tr("apis.reading"))
        self._progress.setFixedHeight(4)
        self._trouble = Caption(look="danger")
        self.body.addWidget(Caption(tr("apis.add_help"), "muted"))
        self.body.addLayout(row)
        self.body.addWidget(self._progress)
        self.body.addWidget(self._trouble)
        self.add_button(tr("button.cancel"), "plain", self.reject)
        self._add = self.add_button(tr("inspector.add"), "primary", self._read)
        self._add.setObjectName("confirm")
        self._follow_text()
        self._source.setFocus()

    def done(self, result: int) -> None:
        self._jobs.cancel()
        super().done(result)

    def _follow_text(self) -> None:
        self._jobs.cancel()
        self._show_progress(busy=False)

    def _show_progress(self, *, busy: bool, trouble: Reason | None = None) -> None:
        self._progress.setVisible(busy)
        self._add.setEnabled(bool(self._source.text().strip()) and not busy)
        self._trouble.say(str(trouble or ""))
        self.adjustSize()

    def _choose_file(self) -> None:
        choose_file(self, tr("apis.add"), {tr("apis.file_type"): ".json *.yaml *.yml"}, self._take_file)

    def _take_file(self, path: Path) -> None:
        self._source.setText(str(path))
        self._read()

    def _read(self) -> None:
        source = self._source.text().strip().strip('"')  # as Windows copies a path
        self._show_progress(busy=True)
        self._jobs.start(lambda cancelled: add_api(source, cancelled), self._finish, self._refuse)

    def _refuse(self, reason: Reason) -> None:
        self._show_progress(busy=False, trouble=reason)
        self._source.setFocus()

    def _finish(self, api: KnownApi) -> None:
        self.accept()
        api_changes.changed.emit()
        self.added.emit(api)
