"""The catalogs that a translator reads and changes."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from babel.localedata import locale_identifiers

from loomwire_i18n import catalog
from loomwire_i18n.catalog import SHIPPED_LANGUAGES, SOURCE_LANGUAGE, languages_in
from loomwire_i18n.reading import Broken
from loomwire_i18n.system import user_catalogs
from loomwire_i18n.text import REASONS, RETIRED, Reason, Refusal, explain
from loomwire_i18n.translating.layout import Layout
from loomwire_i18n.translating.messages import Message, Texts, messages_in
from loomwire_i18n.translating.states import Record, State, States


class Place(NamedTuple):
    file: Path
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else str(self.file)


class Change(NamedTuple):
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
    places: dict[str, Place] = field(default_factory=dict)
    repeated: dict[str, Place] = field(default_factory=dict)
    broken: list[Broken] = field(default_factory=list)

    def record(self, message: Message) -> Record:
        """A sentence that was added by hand has none stored."""
        return self.records.get(message.key, Record(State.TRANSLATED, message.wording))

    def place(self, message: Message) -> Place:
        return next((self.places[key] for key in message.entry_keys().values() if key in self.places), Place(self.file))


def is_checkout() -> bool:
    return (catalog.CATALOGS.parents[2] / "pyproject.toml").is_file() and catalog.CATALOGS.parents[1].name == "i18n"


class Shelf:
    """Later folders override earlier ones key by key, and changes go to the last."""

    def __init__(self, *folders: Path) -> None:
        self._folders, self.folder = folders, folders[-1]

    @classmethod
    def default(cls) -> Self:
        return cls(catalog.CATALOGS) if is_checkout() else cls(catalog.CATALOGS, user_catalogs())

    def languages(self) -> list[str]:
        """The shipped ones are there even if their files have gone."""
        found = {code for folder in self._folders for code in languages_in(folder)}
        return [*SHIPPED_LANGUAGES, *sorted(found.difference(SHIPPED_LANGUAGES))]

    def require(self, language: str) -> None:
        if language not in self.languages():
            raise Refusal(Reason("language_without_catalog", language=language, known=", ".join(self.languages())))

    def messages(self) -> dict[str, Message]:
        return messages_in(self.read(SOURCE_LANGUAGE).entries)

    def read(self, language: str) -> Catalog:
        read = Catalog(language, self.folder / f"{language}.json")
        for folder in self._folders:
            try:
                _lay_over(read, folder / f"{language}.json")
                states = States.read(_states_file(folder, language))
            except Broken as broken:
                read.broken.append(broken)
                continue
            read.records |= states.records
            read.is_draft |= states.is_draft and language not in SHIPPED_LANGUAGES
        return read

    def stamp(self, language: str) -> tuple[object, ...]:
        """Differs once someone has written one of the language's files."""
        files = [file for each in self._folders for file in (each / f"{language}.json", _states_file(each, language))]
        found = [file.stat() for file in files if file.exists()]
        return tuple((each.st_ino, each.st_mtime_ns, each.st_size) for each in found)

    def start(self, language: str) -> None:
        if language not in locale_identifiers():
            raise Refusal(Reason("language_unknown", language=language))
        if language not in self.languages():
            with self._editing(language) as (_, states):
                states.is_draft = True

    def save(self, language: str, changes: Mapping[str, Change], dropped: Iterable[str] = ()) -> None:
        """Reads the files anew, so that what someone else saved meanwhile is kept."""
        messages = self.messages()
        with self._editing(language) as (layout, states):
            for key in dropped:
                layout.put(key, "")
            for key in changes.keys() & messages.keys():
                message, change = messages[key], changes[key]
                for form, text in change.texts.items():
                    layout.put(message.entry_keys()[form], text)
                states.records[key] = change.record
                if change.texts and not message.texts_in(layout.entries):
                    del states.records[key]
            states.records = {key: record for key, record in states.records.items() if key in messages}
            states.is_draft = states.is_draft and not all(
                message.texts_in(layout.entries).keys() >= set(message.forms(language)) for message in messages.values()
            )

    def retire(self, code: str) -> None:
        """Keeps the sentences of a reason code that the source no longer gives, for the runs that hold it."""
        message = self.messages().get(REASONS + code)
        if not message:
            raise Refusal(Reason("reason_code_unknown", code=code))
        for language in sorted(languages_in(self.folder)):
            with self._editing(language) as (layout, states):
                for key in layout.entries.keys() & message.entry_keys().values():
                    layout.put(RETIRED + key.removeprefix(REASONS), layout.entries[key])
                    layout.put(key, "")
                if message.key in states.records:
                    states.records[RETIRED + code] = states.records.pop(message.key)

    @contextmanager
    def _editing(self, language: str) -> Iterator[tuple[Layout, States]]:
        file, states_file = self.folder / f"{language}.json", _states_file(self.folder, language)
        try:
            layout, states = Layout(file), States.read(states_file)
            yield layout, states
            layout.save()
            if language != SOURCE_LANGUAGE:
                states.write(states_file)
        except Broken as broken:
            raise Refusal(explain(broken)) from broken
        except OSError as error:
            raise Refusal(cannot_write(file, error)) from error


def cannot_write(file: Path, error: OSError) -> Reason:
    return Reason("file_unwritable", file=str(file), cause=error.strerror or str(error))


def _states_file(folder: Path, language: str) -> Path:
    return folder / "states" / f"{language}.json"


def _lay_over(read: Catalog, file: Path) -> None:
    layout, seen = Layout(file), set()
    read.entries |= {key: text for key, text in layout.entries.items() if text.strip() or key not in read.entries}
    for key, line in layout.lines():
        (read.repeated if key in seen else read.places)[key] = Place(file, line)
        seen.add(key)
