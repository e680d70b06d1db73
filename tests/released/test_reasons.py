"""The reasons that each release stored, which `failures.py` wrote, read as whole sentences in every language."""

import json
import re
from pathlib import Path

import pytest

from loomwire_i18n import Reason
from loomwire_i18n.catalog import SHIPPED_LANGUAGES, speaking

STORED = {file.parent.name: json.loads(file.read_bytes()) for file in Path(__file__).parent.glob("*/reasons.json")}
each_release = pytest.mark.parametrize("release", sorted(STORED))


def said(stored, language):
    with speaking(language):
        return str(Reason.from_json(stored))


def texts_in(stored):
    for value in stored["values"].values():
        yield from texts_in(value) if isinstance(value, dict) else [str(value)]


@each_release
def test_they_keep_their_code_and_their_facts_in_every_language(release):
    for stored in STORED[release].values():
        reason = Reason.from_json(stored)
        assert reason.code == stored["code"]
        assert Reason.from_json(reason.to_json()) == reason
        sentences = {said(stored, language) for language in SHIPPED_LANGUAGES}
        assert len(sentences) == len(SHIPPED_LANGUAGES)
        for sentence in sentences:
            assert all(text in sentence for text in texts_in(stored))
            assert not re.search(r"\{\{|[.。][.。,)]|\. [a-z]|\((detail|status|path): ", sentence)


@each_release
@pytest.mark.parametrize(
    ("name", "language", "ending"),
    [
        ("operand", "en", "Wrong type. “sum” needs a value of the type “List”, not “Text”."),
        ("operand", "pl", "Niewłaściwy typ. „sum” wymaga wartości typu „Lista”, a nie „Tekst”."),
        ("loop", "en", " 302, a redirect that was not followed. There were more than 10 redirects in a row."),
        ("secret", "en", "Set it in Settings, with “loomwire secrets set ABSENT”, or as LOOMWIRE_SECRET_ABSENT."),
        ("exit", "de", "sh ist fehlgeschlagen. Das Programm endete mit Exit-Code 3: no luck"),
    ],
)
def test_what_was_joined_from_pieces_reads_as_sentences(release, name, language, ending):
    assert said(STORED[release][name], language).endswith(ending)


def test_a_retired_code_reads_with_the_piece_that_it_holds():
    problem = {"code": "shape_type", "values": {"expected": {"code": "type_list", "values": {}}}}
    stored = {"code": "config_invalid", "values": {"field": "to", "problem": problem}}
    assert said(stored, "de") == "„to“: Der Wert muss vom Typ „Liste“ sein."
