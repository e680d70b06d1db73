"""Point and translate: the mode in which a click on a text opens its sentence, and does nothing else."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QTextDocumentFragment, QWindow
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QMainWindow,
    QMenu,
    QPlainTextEdit,
    QToolTip,
    QWidget,
)

from loomwire_editor.translator.places.lookups import remember_lookups, sentences_in
from loomwire_editor.widgets.basic import Button, Label, tooltip
from loomwire_editor.widgets.painted_text import painted_lines
from loomwire_engine.values.text import one_line
from loomwire_i18n import tr

_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease, QEvent.Type.MouseButtonDblClick)
_NEAR = 6  # pixels
_MOST_OFFERED, _LONGEST_OFFER = 15, 50


class PointingMode(QObject):
    """It watches the application's events only while it is on."""

    pointed = Signal(str)  # key

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._bar: QWidget | None = None
        self._passing = False  # from a press that goes through, to its release
        self._action: QAction | None = None
        remember_lookups()
        QApplication.instance().focusWindowChanged.connect(self._lend_action)  # type: ignore[union-attr]

    def lend_to_dialogs(self, action: QAction) -> None:
        """A modal dialog blocks the keys of the window's actions, and those of this one must work there too."""
        self._action = action

    def _lend_action(self) -> None:
        front = QApplication.activeWindow()
        if self._action and isinstance(front, QDialog) and self._action not in front.actions():
            front.addAction(self._action)

    def toggle(self) -> None:
        self.stop() if self._bar else self.start()

    def start(self) -> None:
        if not self._bar and (app := QApplication.instance()):
            self._bar = self._make_bar()
            self._window.setMenuWidget(self._bar)
            QApplication.setOverrideCursor(Qt.CursorShape.WhatsThisCursor)
            app.installEventFilter(self)

    def stop(self) -> None:
        if self._bar and (app := QApplication.instance()):
            app.removeEventFilter(self)
            QApplication.restoreOverrideCursor()
            self._bar.hide()
            self._bar.deleteLater()
            self._bar = None

    def _make_bar(self) -> QWidget:
        bar, leave = QFrame(), Button(tr("translator.point.stop"))
        bar.setObjectName("pointing_bar")
        leave.setObjectName("stop_pointing")
        leave.clicked.connect(self.stop)
        line = QHBoxLayout(bar)
        line.setContentsMargins(16, 6, 12, 6)
        line.addWidget(Label(tr("translator.point.help"), wrap=True), 1)
        line.addWidget(leave)
        return bar

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _CLICKS and isinstance(event, QMouseEvent):
            return self._take_click(watched, event)
        if event.type() is QEvent.Type.Close and watched is self._window:
            self.stop()
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and not QApplication.activePopupWidget():
            if event.type() is QEvent.Type.KeyPress:
                self.stop()
            event.accept()  # no shortcut may take it
            return True
        return False

    def _take_click(self, watched: QObject, event: QMouseEvent) -> bool:
        """A click reaches a disabled control's window, but not the control, so it is taken at the window."""
        at = event.globalPosition().toPoint()
        widget = _widget_at(watched, at)
        if event.type() is not QEvent.Type.MouseButtonRelease:
            is_own = widget is not None and self._bar is not None and self._bar.isAncestorOf(widget)
            popup = QApplication.activePopupWidget()
            self._passing = (
                is_own
                or bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
                or event.button() is not Qt.MouseButton.LeftButton
                or (popup is not None and (popup.objectName() == "sentence_choice" or not _is_in_popup(widget)))
            )
        elif not self._passing and widget:
            self._passing = True  # a release with no press of its own picks nothing
            QTimer.singleShot(0, self, partial(self._offer, sentences_at(widget, widget.mapFromGlobal(at)), at))
            return True
        return not self._passing

    def _offer(self, sentences: dict[str, str], at: QPoint) -> None:
        if not sentences:
            QToolTip.showText(at, tooltip(tr("translator.point.none")))
        elif len(sentences) == 1:
            self._open(*sentences)
        else:
            _close_popups()
            menu = QMenu(QApplication.activeModalWidget() or self._window)
            menu.setObjectName("sentence_choice")
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for key, sentence in list(sentences.items())[:_MOST_OFFERED]:
                text = one_line(sentence, _LONGEST_OFFER).replace("&", "&&")
                menu.addAction(f"{text}\t{key}", partial(self._open, key))
            menu.popup(at)

    def _open(self, key: str) -> None:
        """Dialogs make way, down to one that has been typed in."""
        self.stop()
        _close_popups()
        for dialog in reversed([each for each in self._window.findChildren(QDialog) if each.isVisible()]):
            if _is_typed_in(dialog):
                break
            dialog.reject()
        self.pointed.emit(key)


def sentences_at(widget: QWidget, point: QPoint) -> dict[str, str]:
    """Those of the text at the point. Beside any text, those of the control's only text, or else of its name."""
    lines = [line for line in painted_lines(widget) if any(map(str.isalpha, line.text))]
    near = [line for line in lines if line.rect.adjusted(-_NEAR, -_NEAR, _NEAR, _NEAR).contains(QPointF(point))]
    view, whole = widget.parentWidget(), widget.property("text") or widget.property("placeholderText") or ""
    if isinstance(view, QAbstractItemView) and view.viewport() is widget and (index := view.indexAt(point)).isValid():
        near = near or [line for line in lines if view.visualRect(index).contains(line.rect.center().toPoint())][:1]
    elif isinstance(widget, QMenu) and (action := widget.actionAt(point)):
        return sentences_in(action.text(), action.text())
    elif whole or len(lines) == 1:
        near = near or lines[:1]
    if near:
        line = min(near, key=lambda each: abs(each.rect.center().y() - point.y()))
        return sentences_in(line.text, str(whole))
    name = widget.accessibleName() or QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()
    return sentences_in(name, name)


def _widget_at(watched: QObject, at: QPoint) -> QWidget | None:
    """An open menu is sent the clicks on the menus behind it too."""
    tops = [each for each in QApplication.topLevelWidgets() if each.isVisible() and each.geometry().contains(at)]
    top = next(filter(_is_in_popup, tops), None)
    if top is None and isinstance(watched, QWindow):
        top = next((each for each in tops if each.windowHandle() is watched), None)
    elif top is None and isinstance(watched, QWidget):
        top = watched.window()
    return top and (top.childAt(top.mapFromGlobal(at)) or top)


def _is_in_popup(widget: QWidget | None) -> bool:
    return widget is not None and widget.window().windowType() is Qt.WindowType.Popup


def _close_popups() -> None:
    while popup := QApplication.activePopupWidget():
        popup.close()


def _is_typed_in(dialog: QDialog) -> bool:
    lines, boxes = dialog.findChildren(QLineEdit), dialog.findChildren(QPlainTextEdit)
    return any(each.isModified() for each in lines) or any(each.document().isUndoAvailable() for each in boxes)
