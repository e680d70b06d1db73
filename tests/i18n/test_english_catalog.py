"""The English catalog against the keys and reason codes that the source uses."""

import ast
import re
from pathlib import Path

import pytest

from loomwire_i18n.catalog import entries
from loomwire_i18n.text import PLACEHOLDER

ROOT = Path(__file__).parents[2]
PREFIXES = {"Reason": "reasons.", "tr": ""}


@pytest.fixture(scope="module")
def calls():
    """(place, key or None if it is no literal, names of the values) for each `Reason(...)` and `tr(...)`."""
    found = []
    for path in sorted(ROOT.glob("*/loomwire_*/**/*.py")):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) in PREFIXES:
                literal = call.args[0].value if isinstance(call.args[0], ast.Constant) else None
                key = literal and PREFIXES[call.func.id] + literal
                found.append((f"{path.relative_to(ROOT)}:{call.lineno}", key, {word.arg for word in call.keywords}))
    return found


@pytest.fixture(scope="module")
def placeholders():
    found = {}
    for key, sentence in entries("en").items():
        stem, plural = re.subn(r"_(one|other)$", "", key)
        found.setdefault(stem, {"count"} if plural else set()).update(name for name, _ in PLACEHOLDER.findall(sentence))
    return found


def test_every_key_is_a_literal(calls):
    assert [place for place, key, _ in calls if key is None] == []


def test_every_key_has_a_sentence(calls, placeholders):
    assert [(place, key) for place, key, _ in calls if key and key not in placeholders] == []


def test_sentences_take_the_values_that_the_source_passes(calls, placeholders):
    assert [(place, key) for place, key, names in calls if placeholders.get(key, names) != names] == []


def test_no_sentence_is_unused(calls, placeholders):
    used = {key for _, key, _ in calls}
    assert [key for key in placeholders if key not in used and not key.startswith("kinds.")] == []
