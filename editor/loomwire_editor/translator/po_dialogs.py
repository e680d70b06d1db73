"""The dialogs that export and import PO files. They belong to the window, since the view may be rebuilt under them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.translator.source_scan import locations
from loomwire_editor.widgets.dialogs import Dialog, as_title, choose_file, choose_target, tell
from loomwire_i18n import Refusal, language_name, tr
from loomwire_i18n.translating.po import PoImport, export_po, read_po


def export_file(window: QWidget, translator: TranslatorModel) -> None:
    title, language = as_title(tr("translator.export")), translator.language

    def write(file: Path) -> None:
        with showing_refusals(window, title):
            export_po(translator.stack, language, file, locations().result())
            tell(window, title, tr("translator.exported", file=str(file)))

    choose_target(window, title, {tr("translator.po_files"): ".po"}, write, Path.cwd() / f"loomwire-{language}.po")


def import_file(window: QWidget, translator: TranslatorModel) -> None:
    title = as_title(tr("translator.import"))

    def take(imported: PoImport, overwrite: bool) -> None:
        with showing_refusals(window, title):
            imported.take(translator.stack, overwrite=overwrite)
            translator.announce(imported.language)
            translator.select_language(imported.language)

    def read(file: Path) -> None:
        with showing_refusals(window, title):
            imported = read_po(translator.stack, file)
            _confirm(window, imported, "\n\n".join(_report(translator, imported)), partial(take, imported))

    choose_file(window, title, {tr("translator.po_files"): ".po"}, read)


@contextmanager
def showing_refusals(window: QWidget, title: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        tell(window, title, str(refusal.reason))


def _report(translator: TranslatorModel, imported: PoImport) -> Iterator[str]:
    if imported.new:
        yield tr("translator.import_new", count=len(imported.new))
    if imported.refused:
        yield "\n".join([tr("translator.import_refused", count=len(imported.refused)), *map(str, imported.refused)])
    if imported.replacing:
        yield tr("translator.import_replacing", count=len(imported.replacing))
        entries = translator.progress(imported.language).entries
        for key, change in imported.replacing.items():
            yield f"{key}\n−  {' | '.join(entries[key].texts.values())}\n+  {' | '.join(change.texts.values())}"


def _confirm(window: QWidget, imported: PoImport, report: str, take: Callable[[bool], None]) -> None:
    title = tr("translator.import_title", language=language_name(imported.language))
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
    if imported.replacing:
        dialog.add_button(tr("translator.import_all"), "danger", partial(close_and_take, True))
    if imported.new:
        dialog.add_button(tr("translator.import_only_new"), "primary", partial(close_and_take, False))
    dialog.resize(680, 420)
    dialog.open()
