"""Shows a sentence that no scene holds as the message that it becomes, with the example values of its note."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from loomwire_editor.lists.rows import ListRow
from loomwire_editor.panels.problems import ProblemsPanel
from loomwire_editor.runs.details import DetailRow, RunDetails, RunDetailsPanel
from loomwire_editor.translator.places.index import MessageForm
from loomwire_editor.widgets.basic import tooltip
from loomwire_editor.widgets.dialogs import DialogOption, ask, tell
from loomwire_editor.window.scenes.frames import WIDTH, frame, terminal
from loomwire_editor.window.scenes.marking import tagger
from loomwire_editor.window.scenes.web import show_banner
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.words import status_word
from loomwire_i18n import tr
from loomwire_i18n.text import COUNT, Value, look_up
from loomwire_i18n.translating.messages import Message
from loomwire_i18n.translating.samples import preview

_NODE, _BESIDE_TEXT = "Get stock", 140


def sample_text(message: Message, count: int | None) -> str:
    values: dict[str, Value] = {name: preview(f"{{{{{name}}}}}", "en", key=message.key) for name in message.names}
    if message.is_plural:
        values[COUNT] = 3 if count is None else count
    return tagger(message.key, values, look_up(message.key, values) or "")


def show_message(window: QWidget, form: MessageForm, key: str, text: str) -> None:
    shows: dict[MessageForm, Callable[[], object]] = {
        MessageForm.PROBLEM: lambda: _problem(window, text),
        MessageForm.FAILURE: lambda: _failure(window, text, key.rpartition(".")[2]),
        MessageForm.PAGE: lambda: show_banner(window, text),
        MessageForm.BOX: lambda: tell(window, tr("window.fault_title"), text),
        MessageForm.TERMINAL: lambda: terminal(window, f"$ loomwire …\n{text}\n$"),
    }
    shows[form]()


def show_question(window: QWidget, title: str, text: str, *buttons: str) -> None:
    if buttons:
        ask(window, title, text, [*map(DialogOption, buttons[:-1]), DialogOption(buttons[-1], look="primary")])
    else:
        tell(window, title, text)


def _problem(window: QWidget, text: str) -> None:
    """If the row is cut short, its tooltip is open."""
    panel = ProblemsPanel()
    panel.show_rows([ListRow(_NODE, text, text, glyph=("alert-circle", "danger"))])
    panel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    is_cut = panel.fontMetrics().horizontalAdvance(text) > WIDTH - _BESIDE_TEXT
    frame(window, panel, 130 if is_cut else 34)
    if is_cut:
        QApplication.processEvents()  # the frame's activation would close a tooltip
        QToolTip.showText(panel.mapToGlobal(QPoint(60, 20)), tooltip(text), panel)


def _failure(window: QWidget, text: str, code: str) -> None:
    panel = RunDetailsPanel()
    panel.show_details(RunDetails("set", _NODE, status_word(RunStatus.FAILED), [DetailRow("error", text, code)], {}))
    frame(window, panel, (panel.widget() or panel).heightForWidth(WIDTH) + 8)
