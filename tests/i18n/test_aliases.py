"""Keys that share a sentence, and translators' catalogs and PO files from earlier releases."""

import json
from pathlib import Path

import polib
import pytest

from loomwire_i18n import Reason, kind_text, reload_catalogs, set_language, tr
from loomwire_i18n.aliases import aliases, successor
from loomwire_i18n.catalog import CATALOGS, entries, read_entries, user_catalogs
from loomwire_i18n.translating.check import check
from loomwire_i18n.translating.messages import messages_in
from loomwire_i18n.translating.po import read_po
from loomwire_i18n.translating.stack import CatalogStack, TranslationChange
from loomwire_i18n.translating.states import Record, State, States

# Key, its English in 0.3, and a translation.
EARLIER = [
    ("kinds.sql.fields.retry.name", "Retry", "Försök igen"),
    ("debug.request", "Request", "Begäran"),
    ("trials.request", "Request", "Förfrågan"),
    ("canvas.action.go", "Select the next node {{way}}", "Välj nästa nod {{way}}"),
    ("canvas.way.left", "to the left", "till vänster"),
    ("canvas.way.up", "upward", "uppåt"),
    ("reasons.shape_type", "must be {{expected}}", "måste vara {{expected}}"),
    ("reasons.type_list", "a list", "en lista"),
    ("reasons.config_invalid", "“{{field}}” {{problem}}.", "”{{field}}” {{problem}}."),
    ("debug.place", "“{{node}}”", "”{{node}}”"),
]
PLURAL = {"canvas.loop.holds_one": "{{count, number}} nod", "canvas.loop.holds_other": "{{count, number}} noder"}
OWN = {key: text for key, _, text in EARLIER} | PLURAL
RECORDS = {key: Record(State.REVIEWED, english) for key, english, _ in EARLIER} | {
    "canvas.loop.holds": Record(State.REVIEWED, "{{count, number}} node | {{count, number}} nodes")
}


@pytest.fixture
def stack():
    return CatalogStack(CATALOGS, user_catalogs())


def write_own(language):
    States(language == "sv", RECORDS).write(user_catalogs() / "states" / f"{language}.json")
    (file := user_catalogs() / f"{language}.json").write_text(json.dumps(OWN))
    set_language(language)
    return file


def save(stack, key, text):
    stack.save("sv", {key: TranslationChange({"": text}, Record(State.TRANSLATED, entries("en")[key]))})
    reload_catalogs()


def test_each_alias_leads_to_an_entry_and_has_none_of_its_own():
    known, messages = aliases(), messages_in(entries("en"))
    assert {*known.shared.values(), *known.labels.values(), *known.joined} - messages.keys() == set()
    assert {f"reasons.{code}" for code in known.pieces.values()} <= messages.keys()
    assert {*known.shared, *known.labels, *known.dropped} & messages.keys() == set()


def test_each_key_of_a_release_has_a_successor_or_is_listed_as_dropped():
    released = (Path(__file__).parents[1] / "released" / "keys.txt").read_text().split()
    english = entries("en")
    assert [key for key in released if (present := successor(key, english)) and present not in english] == []


def test_the_source_names_the_key_that_has_the_entry(uses):
    built = ("kinds.", "connection_types.", "described.", "reasons.")
    assert [use for use in uses if use.key in aliases().shared and not use.key.startswith(built)] == []


@pytest.mark.parametrize("language", ["sv", "de"])
def test_an_earlier_catalog_is_still_used(language):
    write_own(language)
    assert kind_text("sql", "fields", "retry", "name") == kind_text("http", "fields", "retry", "name") == "Försök igen"
    assert tr("column.request") == "Begäran"
    assert tr("inspector.several.nodes", count=2) == "2 noder"
    assert tr("canvas.action.go_left") == "Välj nästa nod till vänster"
    assert str(Reason("config_invalid", field="to", problem=Reason("shape_list"))) == "”to” måste vara en lista."
    assert str(Reason("shape_type", expected="x")) == "måste vara x"
    assert "lista" not in tr("inspector.type.list")  # its English was another


@pytest.mark.parametrize("language", ["sv", "de"])
def test_it_keeps_its_states_and_the_check_finds_no_error_in_it(stack, uses, language):
    file = write_own(language)
    read, messages = stack.read(language), stack.messages()
    for key in ("kinds.http.fields.retry.name", "column.request", "inspector.several.nodes", "canvas.action.go_up"):
        assert read.record(messages[key]) == (State.REVIEWED, messages[key].wording)
    findings = [each for each in check(stack, uses, [language]) if each.location.file == file]
    assert [each.message for each in findings if each.is_error] == []
    stale = {each.key for each in findings if each.code == "translation_stale"}
    assert stale == {"reasons.config_invalid", "reasons.shape_list", "retired.shape_type"}


def test_saving_drops_nothing_from_it(stack):
    file = write_own("sv")
    save(stack, "column.request", "Anrop")
    assert read_entries(file) == OWN | {"column.request": "Anrop"}
    assert States.read(user_catalogs() / "states" / "sv.json").records.items() >= RECORDS.items()
    assert tr("column.request") == "Anrop"


@pytest.mark.parametrize("key", ["column.request", "canvas.action.go_left"])
def test_a_sentence_from_it_can_be_cleared(stack, key):
    write_own("sv")
    before = stack.read("sv").entries
    save(stack, key, "")
    assert stack.read("sv").entries == {each: text for each, text in before.items() if each != key}


def test_an_earlier_po_file_is_imported_under_the_present_keys(stack, tmp_path):
    po = polib.POFile()
    po.metadata = {"Language": "sv", "Content-Type": "text/plain; charset=UTF-8"}
    po.extend(polib.POEntry(msgctxt=key, msgid=english, msgstr=text) for key, english, text in EARLIER)
    po.save(str(tmp_path / "sv.po"))
    imported = read_po(stack, tmp_path / "sv.po")
    assert imported.refused == []
    assert {key: change.texts[""] for key, change in imported.new.items()} == {
        "kinds.http.fields.retry.name": "Försök igen",
        "column.request": "Begäran",
        "canvas.action.go_left": "Välj nästa nod till vänster",
        "canvas.action.go_up": "Välj nästa nod uppåt",
        "reasons.config_invalid": "”{{field}}” {{problem}}.",
        "reasons.shape_list": "måste vara en lista",
        "retired.shape_type": "måste vara {{expected}}",
    }
