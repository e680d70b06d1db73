"""The bars that tell of work under way, and of the last change to many sentences with its undo."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPlainTextEdit, QProgressBar

from loomwire_editor.translator.marked_text import passage
from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.translator.po_dialogs import showing_refusals
from loomwire_editor.widgets.basic import Button, ElidedLabel, restyle
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_editor.widgets.forms import named
from loomwire_i18n import tr


class WorkBar(QFrame):
    def __init__(self, translator: TranslatorModel) -> None:
        super().__init__()
        self.setObjectName("translator_work")
        self._translator, self._text = translator, ElidedLabel()
        busy = QProgressBar(minimum=0, maximum=0, textVisible=False)
        busy.setFixedSize(64, 4)
        stop = Button(tr("button.cancel"))
        stop.setObjectName("cancel_work")
        stop.clicked.connect(self._stop)
        row = QHBoxLayout(self)
        row.setContentsMargins(16, 5, 12, 5)
        row.setSpacing(12)
        row.addWidget(busy)
        row.addWidget(self._text, 1)
        row.addWidget(stop)

    def follow(self) -> None:
        work = self._translator.work
        self.setVisible(work is not None)
        self._text.say(work.text if work else "")

    def _stop(self) -> None:
        if self._translator.work:
            self._translator.work.stop()


class ReportBar(QFrame):
    def __init__(self, translator: TranslatorModel) -> None:
        super().__init__()
        self.setObjectName("translator_report")
        self._translator, self._text = translator, passage()
        self._refused, self._show = Button(tr("translator.show_refused")), Button(tr("translator.show_changed"))
        self._undo = Button(tr("command.undo"))
        self._undo.setObjectName("undo_change")
        close = Button(tr("button.close"), "flat", "close", icon_only=True)
        row = QHBoxLayout(self)
        row.setContentsMargins(16, 5, 12, 5)
        self._text.setContentsMargins(0, 4, 0, 4)
        row.addWidget(self._text, 1, Qt.AlignmentFlag.AlignVCenter)
        for button, pressed in (
            (self._refused, self._show_refused),
            (self._show, self._list_changed),
            (self._undo, self.undo),
            (close, translator.close_report),
        ):
            row.addWidget(button)
            button.clicked.connect(pressed)

    def follow(self) -> None:
        report = self._translator.shown_report
        self.setVisible(report is not None)
        if report:
            self._text.setText(report.text)
            self._refused.setVisible(bool(report.refused))
            for button in (self._show, self._undo):
                button.setVisible(report.change is not None and report.change is self._translator.last_change)
            if self.property("trouble") != report.is_trouble:
                restyle(self, "trouble", report.is_trouble)

    def _list_changed(self) -> None:
        with showing_refusals(self.window(), tr("translator.state.unsaved")):
            self._translator.list_changed()

    def undo(self) -> None:
        with showing_refusals(self.window(), tr("command.undo")):
            self._translator.undo()

    def _show_refused(self) -> None:
        report, entries = self._translator.shown_report, self._translator.progress().entries
        assert report
        lines = (
            f"{key}\n{entries[key].message.wording}\n{why}" for key, why in report.refused.items() if key in entries
        )
        title = tr("translator.drafts_refused", count=len(report.refused))
        dialog, text = Dialog(self, title), QPlainTextEdit("\n\n".join(lines), readOnly=True, tabChangesFocus=True)
        dialog.body.addWidget(named(text, "refused_drafts", title))
        dialog.add_button(tr("button.close"), "primary", dialog.accept)
        dialog.resize(680, 420)
        dialog.open()
