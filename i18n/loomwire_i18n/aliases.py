"""Keys that have no entry of their own, and what stands for them. `aliases.json` lists them.

Some are built from a kind's name and share another key's sentence. The rest are from earlier releases, and live on in
stores, in translators' own catalogs and in PO files.
"""

import json
import re
from collections.abc import Collection, Container, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

REASONS = "reasons."
# Codes that the source no longer gives, but that a store may still hold.
RETIRED = "retired."

_FORM = re.compile(r"_(zero|one|two|few|many|other)$")


class JoinedSentence(NamedTuple):
    """A sentence that was once put together from several keys."""

    frame: str
    pieces: dict[str, str]  # a key for each placeholder

    def is_within(self, keys: Container[str]) -> bool:
        return all(key in keys for key in (self.frame, *self.pieces.values()))

    def made_from(self, texts: Mapping[str, str]) -> str:
        text = texts[self.frame]
        for name, key in self.pieces.items():
            text = text.replace("{{" + name + "}}", texts[key])
        return text


class Aliases(NamedTuple):
    shared: dict[str, str]  # to the key that has the same English
    labels: dict[str, str]  # reasons that show as a label, to its key; their own English was another
    joined: dict[str, JoinedSentence]  # by today's key
    pieces: dict[str, str]  # codes that were a piece of the reason around them, to the code that says it all
    dropped: frozenset[str]


@cache
def aliases() -> Aliases:
    listed = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    shared = {alias: key for key, others in listed["shared"].items() for alias in others}
    joined = {key: JoinedSentence(*parts) for key, parts in listed["joined"].items()}
    return Aliases(shared, listed["labels"], joined, listed["pieces"], frozenset(listed["dropped"]))


def entry_key(key: str) -> str:
    """The key whose entry gives this key's sentence."""
    return aliases().shared.get(key) or aliases().labels.get(key, key)


def successor(key: str, english: Container[str]) -> str | None:
    """Where a translation under this key belongs now: the key itself, another, or None if nowhere."""
    if key in english:
        return key
    known, stem = aliases(), _FORM.sub("", key)
    if key in known.dropped or key in known.labels:
        return None
    for name, form in ((key, ""), (stem, key.removeprefix(stem))):
        retired = RETIRED + name.removeprefix(REASONS)
        if name in known.shared:
            return known.shared[name] + form
        if name.startswith(REASONS) and (retired in english or f"{retired}_other" in english):
            return retired + form
    return key


def origins(keys: Collection[str], english: Container[str]) -> dict[str, str]:
    """Today's keys, each with the one of `keys` that holds its translation. Its own comes before a former one."""
    found: dict[str, str] = {}
    for key in keys:
        if (today := successor(key, english)) and (today == key or today not in found):
            found[today] = key
    return found


def joined_from(keys: Container[str]) -> dict[str, JoinedSentence]:
    """The sentences that `keys` has only in pieces."""
    return {key: each for key, each in aliases().joined.items() if key not in keys and each.is_within(keys)}


def brought_forward(texts: Mapping[str, str], english: Container[str]) -> dict[str, str]:
    """A catalog of any release under today's keys."""
    filled = {key: text for key, text in texts.items() if text.strip()}
    blank = {key: text for key, text in texts.items() if key not in filled and successor(key, english) == key}
    joined = {key: each.made_from(filled) for key, each in joined_from(filled).items()}
    return blank | joined | {today: filled[key] for today, key in origins(filled, english).items()}
