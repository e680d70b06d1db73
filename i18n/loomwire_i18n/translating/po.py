"""Gettext PO files, for those who translate in Poedit. An entry's context is its key."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import polib
from babel.messages.plurals import get_plural

from loomwire_i18n.catalog import SOURCE_LANGUAGE
from loomwire_i18n.formats import locale_name
from loomwire_i18n.text import Reason, Refusal, explain
from loomwire_i18n.translating.findings import Code
from loomwire_i18n.translating.flaws import errors_of
from loomwire_i18n.translating.messages import SINGLE, Message, Texts
from loomwire_i18n.translating.po_format import numbered_forms, parse_po, usual_rule
from loomwire_i18n.translating.shelf import Catalog, Change, Shelf, cannot_write
from loomwire_i18n.translating.states import Record, State


@dataclass
class Delivery:
    """What importing a file would do. Nothing is stored until `take`."""

    language: str
    new: dict[str, Change] = field(default_factory=dict)  # these replace no text
    replacing: dict[str, Change] = field(default_factory=dict)
    refused: list[Reason] = field(default_factory=list)

    def take(self, shelf: Shelf, *, overwrite: bool) -> int:
        changes = self.new | self.replacing if overwrite else self.new
        if changes:
            shelf.start(self.language)
            shelf.save(self.language, changes)
        return len(changes)


def export_po(shelf: Shelf, language: str, file: Path) -> int:
    """Gives the number of entries."""
    shelf.require(language)
    catalog, po = _sound_catalog(shelf, language), polib.POFile(wrapwidth=0)
    po.metadata = {
        "Project-Id-Version": "Loomwire",
        "PO-Revision-Date": f"{datetime.now().astimezone():%Y-%m-%d %H:%M%z}",
        "Last-Translator": "",
        "Language-Team": "",
        "Language": "pt_BR" if language == "pt" else language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": usual_rule(language),
    }
    # gettext wants a text for every number, so the one for millions repeats the plural.
    forms = dict.fromkeys(range(get_plural(locale_name(language)).num_plurals), "other")
    forms |= numbered_forms(language, usual_rule(language))
    po.extend(_entry(message, catalog, forms) for message in shelf.messages().values())
    try:
        file.write_bytes(str(po).encode("utf-8", "replace"))
    except OSError as error:
        raise Refusal(cannot_write(file, error)) from error
    return len(po)


def read_po(shelf: Shelf, file: Path) -> Delivery:
    po = parse_po(file)
    named = po.metadata.get("Language", "").replace("-", "_")
    language = next((code for code in (named, named.partition("_")[0]) if code in shelf.languages()), named)
    if language == SOURCE_LANGUAGE or not language or (language != "pt" and locale_name(language) != language):
        raise Refusal(Reason("po_language_unknown", file=str(file)))
    delivery, catalog, messages = Delivery(language), _sound_catalog(shelf, language), shelf.messages()
    try:
        forms = numbered_forms(language, po.metadata.get("Plural-Forms") or usual_rule(language))
    except (ValueError, ArithmeticError) as error:
        raise Refusal(Reason("po_invalid", file=str(file), line=1)) from error
    times = Counter(entry.msgctxt for entry in po if not entry.obsolete)
    for entry in po:
        texts = _texts(entry, forms)
        if texts and not entry.obsolete:
            key = entry.msgctxt or entry.msgid
            twice = Reason("key_duplicate") if times[key] > 1 else None
            if problem := twice or _weigh(entry, texts, messages.get(key), catalog, delivery):
                delivery.refused.append(Reason("po_entry_refused", key=key, line=entry.linenum or 1, problem=problem))
    return delivery


def _weigh(
    entry: polib.POEntry, texts: Texts, message: Message | None, catalog: Catalog, delivery: Delivery
) -> Reason | None:
    """Adds the entry to the delivery if it changes anything, or says why it cannot be taken."""
    if message is None or message.is_plural == (SINGLE in texts):
        return Reason("key_unused")
    present = message.texts_in(catalog.entries)
    changed = {form: text for form, text in texts.items() if text != present.get(form)}
    if entry.fuzzy:
        return Reason("po_entry_fuzzy") if changed else None
    english = " | ".join(filter(None, (entry.msgid, entry.msgid_plural)))
    if not changed and (english != message.wording or catalog.record(message).english == english):
        return None
    for flaw in errors_of(message, catalog.language, present | texts):
        if flaw.code is Code.PLACEHOLDER_MISMATCH:
            return flaw.reason
    changes = delivery.replacing if changed.keys() & present.keys() else delivery.new
    changes[message.key] = Change(present | texts, Record(State.TRANSLATED, english))
    return None


def _sound_catalog(shelf: Shelf, language: str) -> Catalog:
    catalog = shelf.read(language)
    if catalog.broken:
        raise Refusal(explain(catalog.broken[0]))
    return catalog


def _entry(message: Message, catalog: Catalog, forms: dict[int, str]) -> polib.POEntry:
    texts, record = message.texts_in(catalog.entries), catalog.record(message)
    entry = polib.POEntry(msgctxt=message.key, comment=record.state.value if texts else "")
    if message.is_plural:
        entry.msgid, entry.msgid_plural = message.english.values()
        entry.msgstr_plural = {number: texts.get(form, "") for number, form in forms.items()}
    else:
        entry.msgid, entry.msgstr = message.wording, texts.get(SINGLE, "")
    if texts and record.english != message.wording:
        entry.flags, entry.previous_msgid = ["fuzzy"], record.english
    elif any(_outer_breaks(text) != _outer_breaks(entry.msgid) for text in texts.values()):
        entry.flags = ["fuzzy"]  # msgfmt refuses the whole file otherwise
    return entry


def _outer_breaks(text: str) -> tuple[bool, bool]:
    return text.startswith("\n"), text.endswith("\n")


def _texts(entry: polib.POEntry, forms: dict[int, str]) -> Texts:
    numbered = {form: entry.msgstr_plural.get(number, "") for number, form in forms.items()}
    return {
        form: text
        for form, text in (numbered if entry.msgid_plural else {SINGLE: entry.msgstr}).items()
        if text.strip()
    }
