"""The scenes of the Translate view. They change no catalog."""

from collections.abc import Iterator

from loomwire_editor.translator.drafts import DraftDialog
from loomwire_editor.window.context import View
from loomwire_editor.window.scenes.driver import Driver
from loomwire_i18n import Reason, tr
from loomwire_i18n.translating.bulk import BulkChange


def translating(user: Driver) -> Iterator[str]:
    view, translator = user.show_view(View.TRANSLATE), user.context.translator
    yield "translate"
    user.open_dialog("new_language")
    yield "new-language"
    user.open_dialog("open_glossary")
    yield "glossary"
    user.open_dialog("open_replace")
    user.find("replace_old").setText("Loomwire")
    user.find("replace_new").setText("Loom")
    user.until(user.find("replacements").model().rowCount)
    yield "replace-preview"
    DraftDialog(view, translator, user.context.client).open()
    yield "drafts"
    lines = tr("translator.drafted", count=119), tr("translator.drafts_refused", count=1)
    refused = {translator.key: Reason("draft_empty")}
    translator.report("\n".join(lines), BulkChange(translator.stack, translator.language), refused)
    yield "drafted"
    translator.close_report()


def workbench(user: Driver) -> Iterator[str]:
    view, translator = user.show_view(View.TRANSLATE), user.context.translator
    view.open_sentence("translator.replaced")  # a plural, with similar sentences
    yield "translate-plural"
    view.open_sentence("reasons.backward_order")  # with a note, and a word of the glossary
    yield "translate-note"
    for name in ("fill", "more"):
        button = user.find(f"translator_{name}")
        button.menu().popup(button.mapToGlobal(button.rect().bottomLeft()))
        yield f"translate-{name}"
    user.open_dialog("open_replace")
    yield "replace"
    translator.show_work(tr("translator.drafting", done=40, total=120))
    yield "drafting"
    translator.show_work(None)
