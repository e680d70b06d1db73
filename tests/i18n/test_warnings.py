"""The warnings about a translation's wording and about notes, and dismissing one."""

import json

import pytest

from loomwire_engine import cli
from loomwire_i18n import Refusal
from loomwire_i18n.translating.check import flaws_of
from loomwire_i18n.translating.glossary import glossary_file, reload_glossary
from loomwire_i18n.translating.messages import SINGLE, Message
from loomwire_i18n.translating.progress import LanguageProgress, set_dismissed
from loomwire_i18n.translating.stack import CatalogStack, TranslationChange
from loomwire_i18n.translating.states import Record, State


def warnings(english, language, text):
    flaws = flaws_of(Message("a", {SINGLE: english}), language, {SINGLE: text}, Record(State.TRANSLATED, english))
    return [flaw.code for flaw in flaws]


@pytest.mark.parametrize(
    ("english", "language", "text", "code"),
    [
        ("Delete the node", "de", "Element löschen", "glossary_unused"),
        ("Cancel the run", "ja", "処理を取り消す", "glossary_unused"),
        ("No failed events", "pl", "Brak zdarzeń", "glossary_unused"),
        ("Run {{run}} is cancelled.", "de", "Lauf {{run}} ist abgebrochen.", "glossary_unused"),
        ("Show the next round", "de", "Nächsten Durchgang zeigen", "glossary_unused"),
        ("Use “loomwire store key export”.", "de", "Nutzen Sie „loomwire store key exportieren“.", "command_changed"),
        ("Convert it with “| number”.", "de", "Wandeln Sie es mit „| Zahl“ um.", "command_changed"),
        ("Start with https://.", "ja", "Https:// で始めてください。", "command_changed"),
        ("Such as 1s or 1m", "de", "Etwa 4s oder 1m", "number_changed"),
        ("Add {{name}}", "de", "{{name}} hinzufügen.", "punctuation_differs"),
        ("Use “loomwire runs list”.", "de", "Nutzen Sie „loomwire runs liste“.", "command_changed"),
        ("Add --force.", "fr", "Ajoutez --forcer.", "command_changed"),
        ("Set LOOMWIRE_DB.", "de", "Setzen Sie LOOMWIRE_DATEN.", "command_changed"),
        ("Such as {{ total }}.", "de", "Etwa {{ summe }}.", "command_changed"),
        ("At most 1,000 rows", "de", "Höchstens 100 Zeilen", "number_changed"),
        ("At most 10 rows", "de", "Höchstens 100 Zeilen", "number_changed"),
        ("Open…", "de", "Öffnen", "punctuation_differs"),
        ("Quit?", "es", "Salir.", "punctuation_differs"),
        ("Quit", "ja", "終了。", "punctuation_differs"),
        ("Because: {{why}}", "de", "Weil: {{why}}.", "punctuation_differs"),
    ],
)
def test_a_slip_is_warned_of(english, language, text, code):
    assert warnings(english, language, text) == [code]


@pytest.mark.parametrize(
    ("english", "language", "text"),
    [
        ("Delete the nodes", "pl", "Usuń węzły"),
        ("Count the errors", "pl", "Policz błędy"),
        ("The &flow file", "de", "Die Fl&owdatei"),
        ("Run it again", "de", "Noch einmal starten"),
        ("Read input.total or “error”", "de", "input.total oder „error“ lesen"),
        ("Delete {{node}}", "de", "{{node}} löschen"),
        ("Delete the node", "sv", "Ta bort noden"),
        ("At most 1,000 rows", "fr", "Au plus 1\u202f000 lignes"),
        ("At most 25 rows", "ar", "٢٥ صفًا على الأكثر"),
        ("At 9:00", "fr", "À 9 h"),
        ("One row", "ja", "1 行"),
        ("Add --force.", "ja", "--forceを付けてください。"),
        ("&Open…", "ja", "開く(&O)…"),
        ("Open…", "de", "Öffnen..."),
        ("Quit?", "fr", "Quitter\u00a0?"),
        ("Quit?", "el", "Έξοδος;"),
        ("Quit?", "ar", "خروج؟"),
        ("It is late.", "hi", "देर हो गई।"),
        ("It is late.", "th", "สายแล้ว"),
        ("It is “late.”", "de", "Es ist „spät“."),
        ("It gave: {{value}}", "de", "Es hat {{value}} geliefert."),
        ("It is not UTF-8; save it as UTF-8.", "de", "Speichern Sie es als UTF-8."),
        ("Wire {{name}} to what?", "fr", "Relier {{name}} à quoi\u00a0?"),
        ("Start with https://.", "ja", "https://で始めてください。"),
    ],
)
def test_a_good_translation_is_left_alone(english, language, text):
    assert warnings(english, language, text) == []


def test_a_reason_needs_a_meaning_and_an_example_for_each_placeholder(project):
    for notes in (
        {},
        {"reasons.late": {"about": "x"}},
        {"reasons.late": {"values": {"name": {"is": "x", "example": ""}}}},
    ):
        project.write_notes(notes)
        assert project.found() == [("note_missing", "en", "reasons.late")]
    assert "{{name}}" in project.findings()[0].message
    assert not project.findings()[0].is_error


def test_the_same_english_twice_needs_a_note(project):
    project.reword("en", "&Save", "Open")
    project.reword("en", "&Open", "Open")
    assert project.found() == [("note_missing", "en", "menu.save")]
    project.write_notes({"menu.save": {"about": "The adjective."}})
    assert ("note_missing", "en", "menu.save") not in project.found()


@pytest.mark.parametrize("notes", [[], {"a": "x"}, {"a": {"about": 1}}, {"a": {"values": {"n": {"is": "x"}}}}])
def test_damaged_notes_are_named(project, notes):
    project.write_notes(notes)
    assert project.found() == [("catalog_invalid", "en", None)]
    assert "notes" in project.findings()[0].message


def test_meant_to_be_the_same_is_not_reviewed(project):
    project.stack.save(
        "de", {"menu.open": TranslationChange({SINGLE: "&Open"}, Record(State.MODEL_TRANSLATED, "&Open"))}
    )
    assert project.found() == [("translation_same", "de", "menu.open")]
    set_dismissed(project.stack, "de", "menu.open", "translation_same", True)
    entry = LanguageProgress(project.stack.messages(), project.stack.read("de")).entries["menu.open"]
    assert (project.found(), entry.flaws, entry.record.state) == ([], [], State.MODEL_TRANSLATED)
    assert [flaw.code for flaw in entry.dismissed_flaws] == ["translation_same"]


@pytest.mark.parametrize(("language", "old", "new"), [("de", "de!", "de?"), ("en", "is late", "was late")])
def test_a_dismissal_holds_for_one_sentence_until_it_or_its_english_changes(project, language, old, new):
    project.reword("de", "{{name}} de.", "{{name}} de!")
    project.reword("de", "&Save de", "&Save de!")
    set_dismissed(project.stack, "de", "reasons.late", "punctuation_differs", True)
    assert project.found() == [("punctuation_differs", "de", "menu.save")]
    project.reword(language, f"}}}} {old}", f"}}}} {new}")
    assert ("punctuation_differs", "de", "reasons.late") in project.found()


def test_a_user_can_bring_back_a_warning_that_is_dismissed_in_the_shipped_catalog(project, tmp_path):
    project.reword("de", "{{name}} de.", "{{name}} de!")
    set_dismissed(project.stack, "de", "reasons.late", "punctuation_differs", True)
    shipped, project.stack = project.stack, CatalogStack(project.catalogs, tmp_path / "own")
    assert project.found() == []
    set_dismissed(project.stack, "de", "reasons.late", "punctuation_differs", False)
    assert project.found() == [("punctuation_differs", "de", "reasons.late")]
    project.stack = shipped
    assert project.found() == []


@pytest.mark.parametrize(
    ("key", "code"), [("reasons.late", "placeholder_mismatch"), ("menu.save", "number_changed"), ("x", "y")]
)
def test_only_a_warning_that_is_there_can_be_dismissed(project, key, code):
    project.reword("de", "{{name}}", "")
    with pytest.raises(Refusal) as refused:
        set_dismissed(project.stack, "de", key, code, True)
    assert refused.value.reason.code == "warning_not_found"


def test_the_command_dismisses_and_undoes(project, capsys):
    project.reword("de", "{{name}} de.", "{{name}} de")
    command = ["i18n", "dismiss", "de", "reasons.late", "punctuation_differs", "--catalogs", str(project.catalogs)]
    assert cli.main([*command, "--json"]) == 0
    assert (json.loads(capsys.readouterr().out)["dismissed"], project.found()) == (True, [])
    assert cli.main([*command, "--undo"]) == 0
    assert len(project.found()) == 1


def test_a_glossary_that_cannot_be_read_is_named(project, request):
    request.addfinalizer(reload_glossary)
    glossary_file().parent.mkdir(parents=True)
    glossary_file().write_text("{")
    reload_glossary()
    assert project.found() == [("catalog_invalid", None, None)]


@pytest.mark.parametrize("wrong", ['{"state": "done", "english": "&Save"}', '{"state": "reviewed", "english": null}'])
def test_a_wrong_state_is_named_with_its_line(project, wrong):
    (file := project.catalogs / "states" / "de.json").parent.mkdir(exist_ok=True)
    file.write_text('{"keys": {\n"menu.open": {"state": "reviewed", "english": "&Open"},\n"menu.save": ' + wrong + "}}")
    assert [(each.code, each.location) for each in project.findings()] == [("catalog_invalid", (file, 3))]


def test_a_wrong_note_is_named_with_its_line(project):
    (file := project.catalogs / "notes" / "en.json").write_text('{"menu.open": {},\n"menu.save": {"abuot": "x"}}')
    assert [(each.code, each.location) for each in project.findings()] == [("catalog_invalid", (file, 2))]
