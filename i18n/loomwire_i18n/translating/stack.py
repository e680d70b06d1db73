"""The folders of catalogs that a translator reads and changes, laid over each other."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from babel.localedata import locale_identifiers

from loomwire_i18n import catalog
from loomwire_i18n.aliases import brought_forward, joined_from, origins, successor
from loomwire_i18n.catalog import (
    SHIPPED_LANGUAGES,
    SOURCE_LANGUAGE,
    UnreadableFile,
    is_own_key,
    languages_in,
    user_catalogs,
)
from loomwire_i18n.plugins import plugin_catalogs
from loomwire_i18n.text import REASONS, RETIRED, Reason, Refusal, explain, unwritable
from loomwire_i18n.translating.layout import Layout
from loomwire_i18n.translating.messages import Message, Texts, messages_in, stem_of
from loomwire_i18n.translating.notes import Note, notes_in
from loomwire_i18n.translating.states import Dismissal, Record, State, States


class FileLine(NamedTuple):
    file: Path
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else str(self.file)


class TranslationChange(NamedTuple):
    """New texts for some of a key's forms. An empty one removes that form."""

    texts: Texts
    record: Record


@dataclass
class Catalog:
    """One language, with the user's entries laid over the shipped ones."""

    language: str
    file: Path
    is_draft: bool = False
    entries: dict[str, str] = field(default_factory=dict)
    records: dict[str, Record] = field(default_factory=dict)
    dismissals: dict[str, Dismissal] = field(default_factory=dict)
    locations: dict[str, FileLine] = field(default_factory=dict)
    repeated: dict[str, FileLine] = field(default_factory=dict)
    broken: list[UnreadableFile] = field(default_factory=list)
    # Of plug-ins: files that cannot be read, and keys that are not theirs to give. Neither stops any work.
    skipped: list[UnreadableFile] = field(default_factory=list)
    taken: list[tuple[str, FileLine]] = field(default_factory=list)

    def record(self, message: Message) -> Record:
        """A sentence that was added by hand has none stored."""
        return self.records.get(message.key, Record(State.TRANSLATED, message.wording))

    def dismissed(self, message: Message, texts: Texts) -> frozenset[str]:
        """The codes of the warnings that were dismissed for just these texts."""
        kept = self.dismissals.get(message.key)
        return frozenset(kept.codes if kept and kept == _dismissal(kept.codes, message, texts) else ())

    def location(self, message: Message) -> FileLine:
        return next(
            (self.locations[key] for key in message.entry_keys().values() if key in self.locations), FileLine(self.file)
        )


def _dismissal(codes: Collection[str], message: Message, texts: Texts) -> Dismissal:
    in_order = (texts[form] for form in message.entry_keys() if form in texts)
    return Dismissal(tuple(sorted(codes)), message.wording, " | ".join(in_order))


def is_checkout() -> bool:
    return (catalog.CATALOGS.parents[2] / "pyproject.toml").is_file() and catalog.CATALOGS.parents[1].name == "i18n"


class CatalogStack:
    """Later folders override earlier ones key by key, and changes go to the last.

    The folders of `plugins` add keys to the first. Changes to those go to the user's folder, also in a checkout.
    """

    def __init__(self, *folders: Path, plugins: Sequence[Path] = ()) -> None:
        self._folders, self.folder, self._plugins = folders, folders[-1], plugins
        self._for_plugins = [user_catalogs()] if plugins and user_catalogs() not in folders else []

    @classmethod
    def default(cls) -> Self:
        return cls(catalog.CATALOGS, *([] if is_checkout() else [user_catalogs()]), plugins=plugin_catalogs())

    def folder_for(self, key: str) -> Path:
        """Where a change to this key goes."""
        return self._for_plugins[0] if self._for_plugins and key and not is_own_key(key) else self.folder

    def languages(self) -> list[str]:
        """The shipped ones are there even if their files have gone."""
        found = {code for folder in self._folders for code in languages_in(folder)}
        return [*SHIPPED_LANGUAGES, *sorted(found.difference(SHIPPED_LANGUAGES))]

    def require(self, language: str) -> None:
        if language not in self.languages():
            raise Refusal(Reason("language_without_catalog", language=language, known=", ".join(self.languages())))

    def messages(self) -> dict[str, Message]:
        return messages_in(self.read(SOURCE_LANGUAGE).entries)

    def notes(self) -> tuple[dict[str, Note], list[UnreadableFile]]:
        return notes_in([*self._folders, *self._plugins])

    def read(self, language: str) -> Catalog:
        read = Catalog(language, self.folder / f"{language}.json")
        for folder in self._folders:
            try:
                states = _overlay(
                    read, folder, is_own=folder is not self._folders[0] or language not in SHIPPED_LANGUAGES
                )
                read.is_draft |= states.is_draft and language not in SHIPPED_LANGUAGES
            except UnreadableFile as broken:
                read.broken.append(broken)
            if folder is self._folders[0]:
                self._add_plugins(read)
        return read

    def read_sound(self, language: str) -> Catalog:
        """Raises `Refusal` if one of its files cannot be read."""
        read = self.read(language)
        if read.broken:
            raise Refusal(explain(read.broken[0]))
        return read

    def _add_plugins(self, read: Catalog) -> None:
        for folder in (*self._plugins, *self._for_plugins):
            is_users, added = folder in self._for_plugins, Catalog(read.language, read.file)
            try:
                _overlay(added, folder, is_own=is_users)
            except UnreadableFile as broken:
                read.skipped.append(broken)
            for key, text in added.entries.items():
                if not is_own_key(key) and (is_users or key not in read.entries):
                    read.entries[key], read.locations[key] = text, added.locations[key]
                elif not is_users:
                    read.taken.append((key, added.locations[key]))
            read.records |= {key: record for key, record in added.records.items() if not is_own_key(key)}
            read.dismissals |= {key: each for key, each in added.dismissals.items() if not is_own_key(key)}
            read.repeated |= added.repeated

    def stamp(self, language: str) -> tuple[object, ...]:
        """Differs once someone has written one of the language's files."""
        folders = (*self._folders, *self._plugins, *self._for_plugins)
        files = [file for each in folders for file in (each / f"{language}.json", _states_file(each, language))]
        found = [file.stat() for file in files if file.exists()]
        return tuple((each.st_ino, each.st_mtime_ns, each.st_size) for each in found)

    def start(self, language: str) -> None:
        if language not in locale_identifiers():
            raise Refusal(Reason("language_unknown", language=language))
        if language not in self.languages():
            self.mark_as_draft(language)

    def mark_as_draft(self, language: str) -> None:
        with self._editing(self.folder, language) as (_, states):
            states.is_draft = True

    def save(self, language: str, changes: Mapping[str, TranslationChange], dropped: Sequence[str] = ()) -> None:
        """Reads the files anew, so that what someone else saved meanwhile is kept."""
        for folder in dict.fromkeys(map(self.folder_for, [*changes, *dropped])) or [self.folder]:
            self._save_in(folder, language, changes, dropped)

    def _save_in(
        self, folder: Path, language: str, changes: Mapping[str, TranslationChange], dropped: Sequence[str]
    ) -> None:
        messages = self.messages()
        belonging = {key: message for key, message in messages.items() if self.folder_for(key) == folder}
        with self._editing(folder, language) as (layout, states):
            for key in dropped:
                layout.put(key, "")
            for key in changes.keys() & belonging.keys():
                message, change = messages[key], changes[key]
                for form, text in change.texts.items():
                    if not text:
                        _clear_former(layout, message.entry_keys()[form])
                    layout.put(message.entry_keys()[form], text)
                states.records[key] = change.record
                if change.texts and not message.texts_in(layout.entries):
                    del states.records[key]
            states.records = {
                key: record
                for key, record in states.records.items()
                if key in messages or successor(key, _english()) != key
            }
            written = brought_forward(layout.entries, _english())
            states.is_draft = states.is_draft and not all(
                message.texts_in(written).keys() >= set(message.forms(language)) for message in belonging.values()
            )

    def dismiss(self, language: str, codes_by_key: Mapping[str, Collection[str]]) -> None:
        """From now on, just these warnings are dismissed for each key's saved translation. Its state stays."""
        messages, entries = self.messages(), self.read(language).entries
        for folder in dict.fromkeys(map(self.folder_for, codes_by_key)):
            with self._editing(folder, language) as (_, states):
                for key in (key for key in codes_by_key if self.folder_for(key) == folder):
                    message = messages[key]
                    states.dismissals[key] = _dismissal(codes_by_key[key], message, message.texts_in(entries))
                    if not codes_by_key[key] and folder == self._folders[0]:  # elsewhere, it overrides a shipped one
                        del states.dismissals[key]

    def retire(self, code: str) -> None:
        """Keeps the sentences of a reason code that the source no longer gives, for the runs that hold it."""
        message = self.messages().get(REASONS + code)
        if not message:
            raise Refusal(Reason("reason_code_unknown", code=code))
        for language in sorted(languages_in(self.folder)):
            with self._editing(self.folder, language) as (layout, states):
                for key in layout.entries.keys() & message.entry_keys().values():
                    layout.put(RETIRED + key.removeprefix(REASONS), layout.entries[key])
                    layout.put(key, "")
                if message.key in states.records:
                    states.records[RETIRED + code] = states.records.pop(message.key)
                if message.key in states.dismissals:
                    states.dismissals[RETIRED + code] = states.dismissals.pop(message.key)

    @contextmanager
    def _editing(self, folder: Path, language: str) -> Iterator[tuple[Layout, States]]:
        file, states_file = folder / f"{language}.json", _states_file(folder, language)
        try:
            layout, states = Layout(file), States.read(states_file)
            yield layout, states
            layout.save()
            if language != SOURCE_LANGUAGE:
                states.write(states_file)
        except UnreadableFile as broken:
            raise Refusal(explain(broken)) from broken
        except OSError as error:
            raise unwritable(file, error) from error


def _states_file(folder: Path, language: str) -> Path:
    return folder / "states" / f"{language}.json"


def _english() -> dict[str, str]:
    return catalog.entries(SOURCE_LANGUAGE)


def _clear_former(layout: Layout, key: str) -> None:
    """Removes what would take the place of a cleared sentence: the same one under an earlier release's keys."""
    joined = joined_from(layout.entries.keys() - {key})
    if key in joined:
        frame = joined[key].frame
        for other, sentence in joined.items():
            if sentence.frame == frame:
                layout.put(other, sentence.made_from(layout.entries))
        if (retired := successor(frame, _english())) and retired not in layout.entries:
            layout.put(retired, layout.entries[frame])
        layout.put(frame, "")
    for former in [each for each in layout.entries if each != key and successor(each, _english()) == key]:
        layout.put(former, "")


def _overlay(read: Catalog, folder: Path, *, is_own: bool) -> States:
    """A translator's own catalog may have been made for an earlier release. Its file stays as it is."""
    file = folder / f"{read.language}.json"
    layout, seen = Layout(file), set()
    entries = brought_forward(layout.entries, _english()) if is_own else layout.entries
    read.entries |= {key: text for key, text in entries.items() if text.strip() or key not in read.entries}
    for key, line in layout.lines():
        (read.repeated if key in seen else read.locations)[key] = FileLine(file, line)
        seen.add(key)
    states = States.read(_states_file(folder, read.language))
    read.records |= states.records
    read.dismissals |= states.dismissals
    if is_own:
        _follow_moves(read, [key for key, text in layout.entries.items() if text.strip()], states)
    return states


def _follow_moves(read: Catalog, written: list[str], states: States) -> None:
    """Gives each translation under a former key its line and its state."""
    moved = {key: former for key, former in origins(written, _english()).items() if key != former}
    joined = joined_from(set(written))
    for key, former in (moved | {key: each.frame for key, each in joined.items()}).items():
        read.locations[key] = read.locations[former]
        if former not in states.records and stem_of(former) in states.records:
            key, former = stem_of(key), stem_of(former)
        if former in states.records and key not in states.records:
            read.records[key] = states.records[former]
    made_from = {key: record.english for key, record in states.records.items()}
    for key, sentence in joined.items():
        if key not in states.records and sentence.is_within(made_from):
            read.records[key] = read.records[key]._replace(english=sentence.made_from(made_from))
