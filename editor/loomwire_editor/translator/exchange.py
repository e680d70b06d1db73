"""PO files out and in. The dialogs belong to the window, since the view may be made anew under them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from loomwire_editor.translator.workbench import Workbench
from loomwire_editor.widgets.dialogs import Dialog, choose_file, choose_target, tell
from loomwire_i18n import Refusal, language_name, tr
from loomwire_i18n.translating.po import Delivery, export_po, read_po


def export_file(window: QWidget, bench: Workbench) -> None:
    title, language = tr("translator.export").rstrip("…"), bench.language

    def write(file: Path) -> None:
        with refusals_told(window, title):
            export_po(bench.shelf, language, file)
            tell(window, title, tr("translator.exported", file=str(file)))

    choose_target(window, title, {tr("translator.po_files"): ".po"}, write, Path.cwd() / f"loomwire-{language}.po")


def import_file(window: QWidget, bench: Workbench) -> None:
    title = tr("translator.import").rstrip("…")

    def take(delivery: Delivery, overwrite: bool) -> None:
        with refusals_told(window, title):
            delivery.take(bench.shelf, overwrite=overwrite)
            bench.announce(delivery.language)
            bench.turn_to(delivery.language)

    def read(file: Path) -> None:
        with refusals_told(window, title):
            delivery = read_po(bench.shelf, file)
            _confirm(window, delivery, "\n\n".join(_report(bench, delivery)), partial(take, delivery))

    choose_file(window, title, {tr("translator.po_files"): ".po"}, read)


@contextmanager
def refusals_told(window: QWidget, title: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        tell(window, title, str(refusal.reason))


def _report(bench: Workbench, delivery: Delivery) -> Iterator[str]:
    if delivery.new:
        yield tr("translator.import_new", count=len(delivery.new))
    if delivery.refused:
        yield "\n".join([tr("translator.import_refused", count=len(delivery.refused)), *map(str, delivery.refused)])
    if delivery.replacing:
        yield tr("translator.import_replacing", count=len(delivery.replacing))
        entries = bench.survey(delivery.language).entries
        for key, change in delivery.replacing.items():
            yield f"{key}\n−  {' | '.join(entries[key].texts.values())}\n+  {' | '.join(change.texts.values())}"


def _confirm(window: QWidget, delivery: Delivery, report: str, take: Callable[[bool], None]) -> None:
    title = tr("translator.import_title", language=language_name(delivery.language))
    if not report:
        tell(window, title, tr("translator.import_nothing"))
        return
    dialog = Dialog(window, title)
    text = QPlainTextEdit(report, readOnly=True, tabChangesFocus=True)
    text.setObjectName("import_report")
    text.setAccessibleName(title)
    dialog.body.addWidget(text)

    def close_and_take(overwrite: bool) -> None:
        dialog.accept()
        take(overwrite)

    dialog.add_button(tr("button.cancel"), "plain", dialog.reject)
    if delivery.replacing:
        dialog.add_button(tr("translator.import_all"), "danger", partial(close_and_take, True))
    if delivery.new:
        dialog.add_button(tr("translator.import_only_new"), "primary", partial(close_and_take, False))
    dialog.resize(680, 420)
    dialog.open()
