import random

import pytest

from loomwire_i18n.translating.bulk import BulkChange, read_progress
from loomwire_i18n.translating.differences import Mark, word_differences
from loomwire_i18n.translating.memory import TranslationMemory, identical_translations
from loomwire_i18n.translating.replacing import Search, replacements
from loomwire_i18n.translating.stack import CatalogStack, TranslationChange
from loomwire_i18n.translating.states import Record, State


def swedish(project, english, translated, state=State.TRANSLATED):
    project.write("en", english)
    project.stack.start("sv")
    for key, text in translated.items():
        save(project.stack, key, text, state)
    return read_progress(project.stack, "sv")


def save(stack, key, text, state=State.TRANSLATED, language="sv"):
    texts = text if isinstance(text, dict) else {"": text}
    stack.save(language, {key: TranslationChange(texts, Record(state, stack.messages()[key].wording))})


def similar(progress, key):
    message = progress.entries[key].message
    return [(each.percent, each.texts_for(message)) for each in TranslationMemory(progress).similar(message)]


def test_differences_are_whole_words_and_phrases():
    assert [(text, mark.name) for text, mark in word_differences("Stop {{a}} right now.", "Stop {{b}} soon.")] == [
        ("Stop ", "SAME"),
        ("{{a}} right now", "REMOVED"),
        ("{{b}} soon", "ADDED"),
        (".", "SAME"),
    ]


def test_differences_hold_both_sentences():
    chance, words = random.Random(1), ["a", "run", "{{x}}", " ", " ", ".", "\n", "<b>", "é"]
    for _ in range(300):
        old, new = ("".join(chance.choices(words, k=chance.randrange(9))) for _ in range(2))
        pieces = word_differences(old, new)
        assert "".join(text for text, mark in pieces if mark is not Mark.ADDED) == old
        assert "".join(text for text, mark in pieces if mark is not Mark.REMOVED) == new


def test_the_closest_sound_translations_are_offered_once_each(project):
    english = dict.fromkeys("abcd", "Close the file") | {"e": "Close the files", "f": "Open a door", "g": "Clone"}
    translated = {
        "b": "Stäng filen",
        "c": "Stäng filen",
        "d": "{{x}}",
        "e": "Stäng filerna",
        "f": "Öppna",
        "g": "Klona",
    }
    progress = swedish(project, english | {"h": "Close"}, translated)
    assert similar(progress, "a") == [(100, {"": "Stäng filen"}), (96, {"": "Stäng filerna"})]
    assert similar(progress, "h") == []


def test_a_match_is_taken_with_this_sentences_placeholders_and_forms(project):
    english = {"a": "Delete {{total}} runs?", "b_one": "Delete {{count, number}} run?", "b_other": "Delete them?"}
    progress = swedish(project, english | {"c": "Delete {{n}} runs?"}, {"a": "Radera {{total}} körningar?"})
    assert similar(progress, "c") == [(99, {"": "Radera {{n}} körningar?"})]
    assert similar(progress, "b")[0][1] == dict.fromkeys(("one", "other"), "Radera {{count, number}} körningar?")


def test_only_identical_sentences_with_one_current_translation_are_filled_in(project):
    english = {"a": "Open", "b": "Open", "c": "Run", "d": "Run", "e": "Run", "f": "Old", "g": "New", "h": "open"}
    swedish(project, english, {"a": "Öppna", "c": "Kör", "d": "Körning", "f": "Gammal"}, State.REVIEWED)
    project.reword("en", "Old", "New")
    filled = identical_translations(read_progress(project.stack, "sv"))
    assert [(each.key, each.texts, each.record.state) for each in filled] == [("b", {"": "Öppna"}, State.TRANSLATED)]


def test_a_models_translation_keeps_its_mark_where_it_is_filled_in(project):
    progress = swedish(project, {"a": "Open", "b": "Open"}, {"a": "Öppna"}, State.MODEL_TRANSLATED)
    assert [each.record.state for each in identical_translations(progress)] == [State.MODEL_TRANSLATED]


def test_undo_gives_back_the_files_and_the_draft(project):
    progress = swedish(project, {"a": "Open", "b": "Open"}, {"a": "Öppna"})
    before = {file: file.read_bytes() for file in project.catalogs.rglob("sv.json")}
    (change := BulkChange(project.stack, "sv")).apply(identical_translations(progress))
    assert not project.stack.read("sv").is_draft
    assert change.undo() == ["b"]
    assert {file: file.read_bytes() for file in before} == before


def test_what_was_written_meanwhile_is_neither_replaced_nor_undone(project):
    progress = swedish(project, dict.fromkeys("abcde", "Open"), {"a": "Öppna"})
    save(project.stack, "b", "Öppen")
    (change := BulkChange(project.stack, "sv")).apply(identical_translations(progress))
    save(project.stack, "c", "Öppet")
    save(project.stack, "d", "Öppna", State.REVIEWED)
    assert change.undo() == ["e"]
    assert project.stack.read("sv").entries == {"a": "Öppna", "b": "Öppen", "c": "Öppet", "d": "Öppna"}


def test_undo_leaves_no_copy_of_a_shipped_sentence_in_the_users_folder(project, tmp_path):
    stack = CatalogStack(project.catalogs, tmp_path / "own")
    save(stack, "menu.open", "&Öffnen de", language="de")
    found = replacements(read_progress(stack, "de"), Search(" de", " DE"))
    (change := BulkChange(stack, "de")).apply(each.proposal for each in found)
    assert stack.read("de").entries["nodes_one"] == "{{count}} DE one"
    change.undo()
    assert CatalogStack(tmp_path / "own").read("de").entries == {"menu.open": "&Öffnen de"}


@pytest.mark.parametrize(
    ("text", "search", "replaced"),
    [
        ("Name: {{name}}, name", Search("name", "titel"), "Titel: {{name}}, titel"),
        ("Name: {{name}}, name", Search("name", "titel", match_case=True), "Name: {{name}}, titel"),
        ("{{name}} en enda", Search("en", "ett", whole_words=True), "{{name}} ett enda"),
        ('"{{name}}"', Search('"{{name}}"', "”{{name}}”"), "”{{name}}”"),
        ("{{name}} a.c abc", Search("a.c", r"\1"), r"{{name}} \1 abc"),
        ("{{name}} x", Search("} x", "y"), None),
        ("{{name, number}}, x", Search(", ", " "), "{{name, number}} x"),
        ("{{name}} x", Search("{{name}}", "namn"), False),
        ("{{name}} x", Search("x", "{{y}}"), False),
        ("x{{name}}", Search("x", "{"), False),
        ("{{name}} --store", Search("store", "lager"), False),
    ],
)
def test_replacing_leaves_placeholders_and_commands_whole(project, text, search, replaced):
    found = replacements(swedish(project, {"a": "{{name}} --store"}, {"a": text}), search)
    assert next((each.is_safe and each.proposal.texts[""] for each in found), None) == replaced


def test_replacing_empties_nothing_and_passes_nothing_off_as_read(project):
    swedish(project, dict.fromkeys("abcd", "Open"), {"a": "x", "b": "x b"}, State.REVIEWED)
    save(project.stack, "c", "x c", State.MODEL_TRANSLATED)
    project.reword("en", '"c": "Open"', '"c": "Opened"')
    found = replacements(read_progress(project.stack, "sv"), Search("x", ""))
    assert {each.proposal.key: each.proposal.record for each in found if each.is_safe} == {
        "b": (State.TRANSLATED, "Open"),
        "c": (State.MODEL_TRANSLATED, "Open"),
    }
