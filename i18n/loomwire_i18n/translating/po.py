"""Exports and imports gettext PO files, for those who translate in Poedit. An entry's context is its key."""

import gettext
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from babel.messages.plurals import get_plural

from loomwire_i18n.aliases import joined_from, origins, successor
from loomwire_i18n.catalog import BYTE_ORDER_MARK, SOURCE_LANGUAGE, UnreadableFile, read_text
from loomwire_i18n.formats import locale_name, plural_form
from loomwire_i18n.text import Reason, Refusal, unwritable
from loomwire_i18n.translating.check import errors_of
from loomwire_i18n.translating.messages import EVERYDAY_COUNTS, SINGLE, Message, Texts, messages_in
from loomwire_i18n.translating.notes import Note
from loomwire_i18n.translating.source import within_package
from loomwire_i18n.translating.stack import Catalog, CatalogStack, FileLine, TranslationChange
from loomwire_i18n.translating.states import Record, State


@dataclass
class PoImport:
    """What importing a file would do. Nothing is stored until `take`."""

    language: str
    new: dict[str, TranslationChange] = field(default_factory=dict)  # these replace no text
    replacing: dict[str, TranslationChange] = field(default_factory=dict)
    refused: list[Reason] = field(default_factory=list)

    def take(self, stack: CatalogStack, *, overwrite: bool) -> int:
        changes = self.new | self.replacing if overwrite else self.new
        if changes:
            stack.start(self.language)
            stack.save(self.language, changes)
        return len(changes)


def export_po(stack: CatalogStack, language: str, file: Path, places: Mapping[str, Sequence[FileLine]]) -> int:
    """Gives the number of entries. A key with no place in the source has its line in the English catalog."""
    stack.require(language)
    catalog, po = stack.read_sound(language), polib.POFile(wrapwidth=0)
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
    english, notes = stack.read_sound(SOURCE_LANGUAGE), stack.notes()[0]
    for key, message in messages_in(english.entries).items():
        entry = _entry(message, catalog, forms, notes.get(key, Note()))
        entry.occurrences = list(map(_occurrence, dict.fromkeys(places.get(key) or [english.location(message)])))
        po.append(entry)
    try:
        file.write_bytes(str(po).encode("utf-8", "replace"))
    except OSError as error:
        raise unwritable(file, error) from error
    return len(po)


def read_po(stack: CatalogStack, file: Path) -> PoImport:
    po = parse_po(file)
    named = po.metadata.get("Language", "").replace("-", "_")
    language = next((code for code in (named, named.partition("_")[0]) if code in stack.languages()), named)
    if language == SOURCE_LANGUAGE or not language or (language != "pt" and locale_name(language) != language):
        raise Refusal(Reason("po_language_unknown", file=str(file)))
    imported, catalog, messages = PoImport(language), stack.read_sound(language), stack.messages()
    try:
        forms = numbered_forms(language, po.metadata.get("Plural-Forms") or usual_rule(language))
    except (ValueError, ArithmeticError) as error:
        raise Refusal(Reason("po_invalid", file=str(file), line=1)) from error
    times = Counter(entry.msgctxt for entry in po if not entry.obsolete)
    translated = [entry for entry in po if not entry.obsolete and _texts(entry, forms)]
    for key, entry in _by_present_key(translated, messages):
        twice = Reason("key_duplicate") if times[entry.msgctxt or entry.msgid] > 1 else None
        if problem := twice or _take_entry(entry, _texts(entry, forms), messages.get(key), catalog, imported):
            imported.refused.append(Reason("po_entry_refused", key=key, line=entry.linenum or 1, problem=problem))
    return imported


def _by_present_key(entries: list[polib.POEntry], messages: Mapping[str, Message]) -> list[tuple[str, polib.POEntry]]:
    """A file of an earlier release has keys that have since been shared, or made into whole sentences."""
    keyed = [(entry.msgctxt or entry.msgid, entry) for entry in entries]
    sound = {key: entry for key, entry in keyed if not entry.fuzzy}
    chosen = origins(sound, messages)
    found = []
    for key, entry in keyed:
        present = successor(key, messages)
        if present and (present == key or chosen.get(present, key) == key):
            found.append((present, entry))
    english, texts = ({key: getattr(each, part) for key, each in sound.items()} for part in ("msgid", "msgstr"))
    for key, sentence in joined_from(sound).items():
        whole = polib.POEntry(msgctxt=key, msgid=sentence.made_from(english), msgstr=sentence.made_from(texts))
        whole.linenum = sound[sentence.frame].linenum
        found.append((key, whole))
    return found


def _take_entry(
    entry: polib.POEntry, texts: Texts, message: Message | None, catalog: Catalog, imported: PoImport
) -> Reason | None:
    """Adds the entry to the delivery if it changes anything, or says why it cannot be taken."""
    if message is None or message.is_plural == (SINGLE in texts):
        return Reason("key_unused")
    present = message.texts_in(catalog.entries)
    changed = {form: text for form, text in texts.items() if text != present.get(form)}
    if entry.fuzzy:
        return Reason("po_entry_fuzzy") if changed else None
    english = " | ".join(filter(None, (entry.msgid, entry.msgid_plural)))
    is_whole = texts.keys() >= set(message.forms(catalog.language))
    if is_whole and not changed and (english != message.wording or catalog.record(message).english == english):
        return None
    if flaw := next(errors_of(message, catalog.language, texts), None):
        return flaw.reason
    changes = imported.replacing if changed.keys() & present.keys() else imported.new
    changes[message.key] = TranslationChange(present | texts, Record(State.TRANSLATED, english))
    return None


def _entry(message: Message, catalog: Catalog, forms: dict[int, str], note: Note) -> polib.POEntry:
    texts, record = message.texts_in(catalog.entries), catalog.record(message)
    entry = polib.POEntry(
        msgctxt=message.key, comment="\n".join(note.lines()), tcomment=record.state.value if texts else ""
    )
    if message.is_plural:
        entry.msgid, entry.msgid_plural = message.english.values()
        entry.msgstr_plural = {number: texts.get(form, "") for number, form in forms.items()}
    else:
        entry.msgid, entry.msgstr = message.wording, texts.get(SINGLE, "")
    if texts and record.english != message.wording:
        entry.flags, entry.previous_msgid = ["fuzzy"], record.english
        if message.is_plural and " | " in record.english:
            entry.previous_msgid, entry.previous_msgid_plural = record.english.split(" | ", 1)
    elif any(_outer_breaks(text) != _outer_breaks(entry.msgid) for text in texts.values()):
        entry.flags = ["fuzzy"]  # msgfmt refuses the whole file otherwise
    return entry


def _occurrence(place: FileLine) -> tuple[str, str]:
    return "/".join(within_package(place.file)), str(place.line or "")


def _outer_breaks(text: str) -> tuple[bool, bool]:
    return text.startswith("\n"), text.endswith("\n")


def _texts(entry: polib.POEntry, forms: dict[int, str]) -> Texts:
    numbered = {form: entry.msgstr_plural.get(number, "") for number, form in forms.items()}
    return {
        form: text
        for form, text in (numbered if entry.msgid_plural else {SINGLE: entry.msgstr}).items()
        if text.strip()
    }


_SOUND_LINE = re.compile(r'#.*|((msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d\])\s+)?"([^"\\]|\\.)*"|')


def parse_po(file: Path) -> polib.POFile:
    if not file.exists():
        raise Refusal(Reason("file_not_found", file=str(file)))
    try:
        lines = re.split(r"\r\n?|\n", read_text(file)[0].removeprefix(BYTE_ORDER_MARK))
        for number, line in enumerate(lines, 1):
            if not _SOUND_LINE.fullmatch(line.strip()):  # polib would cut a letter in place of a missing quote
                raise UnreadableFile(file, number)
        with TemporaryDirectory() as folder:  # given text, polib would also end a line at U+2028
            copy = Path(folder, "clean.po")
            copy.write_text("\n".join(lines), encoding="utf-8")
            return polib.pofile(str(copy), encoding="utf-8")
    except UnreadableFile as broken:
        raise Refusal(Reason("po_invalid", file=str(file), line=broken.line)) from broken
    except (OSError, ValueError) as error:
        found = re.search(r"\(line (\d+)\)", str(error))
        raise Refusal(Reason("po_invalid", file=str(file), line=int(found[1]) if found else 1)) from error


def numbered_forms(language: str, rule: str) -> dict[int, str]:
    """The catalog's name for each of a rule's numbers that everyday counts take."""
    number_of = gettext.c2py(rule.partition("plural=")[2].strip("; "))
    return dict(sorted({number_of(n): plural_form(n, language) for n in reversed(EVERYDAY_COUNTS)}.items()))


def usual_rule(language: str) -> str:
    return get_plural(locale_name(language)).plural_forms
