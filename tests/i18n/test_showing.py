"""Which sentence a user gets, and how its values are written."""

import json
from datetime import datetime, timedelta

import pytest

from loomwire_i18n import (
    Reason,
    broken_catalogs,
    catalog,
    format_duration,
    format_instant,
    format_number,
    language,
    reload_catalogs,
    set_language,
    tr,
)
from loomwire_i18n.catalog import SHIPPED_LANGUAGES, user_catalogs
from loomwire_i18n.translating.glossary import concepts, concepts_in


@pytest.fixture(autouse=True)
def _shipped(project, monkeypatch):
    monkeypatch.setattr(catalog, "CATALOGS", project.catalogs)
    reload_catalogs()


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE", "LC_ALL": "pt_BR"}, "pt"),
        ({"LANG": "de_DE", "LANGUAGE": "fi:ja"}, "ja"),
        ({"LANG": "de_DE", "LOOMWIRE_LANG": "pl"}, "pl"),
        ({"LANG": "C"}, "en"),
        ({"LOOMWIRE_LANG": "../de"}, "en"),
    ],
)
def test_the_language_follows_the_system(monkeypatch, variables, expected):
    for name in ("LOOMWIRE_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    set_language("")
    assert language() == expected


def test_polish_plurals():
    set_language("pl")
    assert [tr("nodes", count=count) for count in (1, 22, 25)] == ["1 pl one", "22 pl few", "25 pl many"]


@pytest.mark.parametrize("damaged", ['""', '"{{nom}} fr."', '"fr."', "[]", "oops"])
def test_a_bad_entry_falls_back_to_english(project, damaged):
    project.reword("fr", '"{{name}} fr."', damaged)
    set_language("fr")
    assert str(Reason("late", name="A")) == "A is late."
    assert [reason.values["line"] for reason in broken_catalogs()] == ([] if '"' in damaged else [9])


def test_the_users_catalog_goes_first_key_by_key():
    user_catalogs().mkdir(parents=True)
    (user_catalogs() / "de.json").write_text(json.dumps({"menu": {"open": "Auf"}}), encoding="utf-8-sig")
    set_language("de")
    assert (tr("menu.open"), tr("menu.save")) == ("Auf", "&Save de")


def test_a_retired_code_still_reads(project):
    project.stack.retire("late")
    set_language("de")
    assert str(Reason("late", name="A")) == "A de."


@pytest.mark.parametrize(
    ("code", "number", "day", "duration"),
    [
        ("en", "1,234,567", "Jan 31, 2030", "1 hour, 30 minutes"),
        ("de", "1.234.567", "31.01.2030", "1 Stunde, 30 Minuten"),
        ("ja", "1,234,567", "2030/01/31", "1 時間 30 分"),
    ],
)
def test_numbers_dates_and_durations_follow_the_language(code, number, day, duration):
    set_language(code)
    assert format_number(1234567) == number
    assert format_instant(datetime(2030, 1, 31, 12).astimezone()).startswith(day)
    assert format_duration(timedelta(minutes=90)) == duration


def test_an_instant_past_the_end_of_the_local_calendar_shows_as_it_is():
    assert format_instant(datetime.fromisoformat("9999-12-31T23:59:59-23:00")) == "9999-12-31 23:59:59-23:00"


@pytest.mark.parametrize("code", SHIPPED_LANGUAGES)
def test_the_glossary_has_a_word_of_its_own_for_each_concept(code):
    assert len({concept.words[code].casefold() for concept in concepts()}) == len(concepts())


def test_the_glossary_finds_its_words_in_a_sentence():
    assert [concept.english for concept in concepts_in("Wires leave {{node}} by a port.")] == ["wire", "port"]
