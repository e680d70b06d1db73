import json
from threading import Event

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from loomwire_editor.preferences import Key, Preferences
from loomwire_engine.runtime import Session
from loomwire_i18n.catalog import read_entries, user_catalogs
from loomwire_i18n.translating.glossary import concepts_in, reload_glossary
from loomwire_i18n.translating.stack import CatalogStack
from tests.editor.translator.desk import marked, rows, words, write
from tests.servers.translator import faithful, translating_model

ENGLISH = {
    "a": "Delete the flow {{name}}?",
    "b": "Delete the <b>node</b> {{title}}?",
    "c": "Code",
    "d": "Code",
    "e": "Code",
}


@pytest.fixture
def translate(visit, monkeypatch, tmp_path, request):
    """Opens the view on a few sentences, which is quicker than on all of Loomwire's."""

    def translate(language="sv", english=ENGLISH, store=False):
        (tmp_path / "en.json").write_text(json.dumps(english))
        (tmp_path / "de.json").write_text(json.dumps({"a": "Flow {{name}} löschen?"}))
        (stack := CatalogStack(tmp_path, user_catalogs())).start(language)
        monkeypatch.setattr(CatalogStack, "default", lambda: stack)
        monkeypatch.setattr("loomwire_i18n.translating.stack.is_checkout", lambda: False)
        request.addfinalizer(reload_glossary)
        visitor = visit(size=(1280, 800), store=store)
        visitor.window.context.translator.select_language(language)
        visitor.click("view_translate")
        return visitor

    return translate


def saved():
    return read_entries(user_catalogs() / "sv.json")


def translations(visitor):
    return [row[1] for row in rows(visitor)]


def test_a_similar_sentence_is_marked_and_taken_with_one_key(translate):
    swede = translate()
    write(swede, "Radera flödet ")
    swede.keys("Ctrl+Space")
    swede.type("?")
    swede.keys("Return")
    english = swede.find("similar").findChild(type(swede.find("english")))
    assert marked(english) == "Delete the [-flow {{name}}-]{+<b>node</b> {{title}}+}?"
    swede.keys("Alt+1", "Return")
    assert saved() == {"a": "Radera flödet {{name}}?", "b": "Radera flödet {{title}}?"}


def test_another_language_stays_beside_the_english(translate):
    swede = translate()
    swede.menu("beside", "Deutsch")
    assert (words(swede, "beside_de"), Preferences().texts(Key.BESIDE)) == ("Flow {{name}} löschen?", ["de"])
    swede.menu("beside", "Deutsch")
    assert not swede.sees("beside_de")


def test_identical_sentences_are_filled_in_listed_and_undone(translate):
    swede = translate()
    swede.find("translator").open_sentence("c")
    write(swede, "Kod")
    swede.keys("Ctrl+S")
    swede.menu("translator_fill", "Fill in identical sentences (2)")
    swede.press("List them")
    assert translations(swede) == ["Kod", "Kod"]
    write(swede, "Kodord")
    swede.click("undo_change")
    assert saved() == {"c": "Kod", "d": "Kodord"}
    assert "1 sentence was edited or reviewed since" in swede.reads()
    assert len(rows(swede)) == len(ENGLISH)


def test_replacing_takes_what_is_ticked_in_the_preview_and_can_be_undone(translate):
    swede = translate()
    (user_catalogs() / "sv.json").write_text(json.dumps(before := {"a": "Name {{name}}?", "c": "name", "d": "name"}))
    swede.keys("Ctrl+H")
    swede.type("name")
    swede.keys("Return")
    swede.type("namn")
    swede.until(lambda: "3 translations will change." in swede.reads())
    found = swede.find("replacements")
    tick = found.visualRect(found.model().index(1)).center().y()
    QTest.mouseClick(found.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(16, tick))
    assert saved() == before
    swede.press("Replace")
    assert saved() == {"a": "Namn {{name}}?", "c": "name", "d": "namn"}
    swede.press("Close")
    swede.menu("translator_more", "Undo the last bulk change")
    assert saved() == before


def test_a_new_language_gets_its_glossary_and_the_check_follows(translate):
    swede = translate()
    write(swede, "Radera schemat {{name}}?")
    swede.keys("Ctrl+S")
    swede.click("word_flow")
    swede.type("process, processer")
    swede.click("remove_node")
    swede.press("Add a concept")
    swede.type("Flow")
    swede.press("Save")
    assert "The glossary has “Flow” already." in swede.reads()
    swede.fill("english_", "delete")
    swede.fill("word_of_", "radera")
    swede.keys("Escape")
    swede.press("Save")
    assert [each.words["sv"] for each in concepts_in("Delete the flow's node")] == ["process, processer", "radera"]
    assert rows(swede)[0][2] == "Has problems"
    write(swede, "Radera ")
    swede.click("word_flow")
    swede.type("en {{name}}?")
    swede.keys("Return")
    assert rows(swede)[0][1:] == ("Radera processen {{name}}?", "Translated")


def test_a_warning_is_dismissed_found_again_and_brought_back(translate):
    swede = translate()
    swede.find("translator").open_sentence("c")
    swede.press("Copy the English")
    swede.press("Meant to be the same")
    swede.choose("filter", "Has ignored warnings (1)")
    swede.find("translator").open_sentence("c")
    assert ("Code", "Code", "Translated") in rows(swede)
    assert swede.find("filter").currentText() == "Has ignored warnings (1)"
    swede.press("Warn again")
    assert rows(swede) == [("Code", "Code", "Has problems")]


def test_hebrew_is_typed_from_the_right_in_an_english_window(translate):
    visitor = translate("he")
    write(visitor, "{{name}}")
    box = visitor.find("translation")
    assert box.cursorRect().x() > box.width() * 2 / 3
    assert 'dir="rtl"' in visitor.find("preview").text()


def test_drafts_come_in_the_background_spare_what_is_typed_and_can_be_cancelled(translate):
    english = {f"k{number:02}": f"Sentence {number}." for number in range(30)}
    with translating_model() as model:
        with Session() as session:
            session.connections.save("llm", model.settings)
        swede = translate(english=english, store=True)

        def answer_once_typed(handler):
            typed.wait(60)
            model.answer(handler)

        typed = Event()
        model.translate = lambda sentence, name: "" if sentence["key"] == "k01" else faithful(sentence, name)
        model.service.replies = [answer_once_typed, model.answer, model.answer, model.service.hold]
        swede.menu("translator_fill", "Ask a model for drafts…")
        swede.until(swede.button("Ask for drafts").isEnabled)
        swede.press("Ask for drafts")
        swede.until(lambda: "0 of 30" in swede.reads())
        write(swede, "Min egen")
        typed.set()
        swede.until(model.service.holding.is_set)
        swede.click("cancel_work")
        swede.until(lambda: "Saved 18 drafts." in swede.reads())
        assert model.service.abandoned.wait(60)
    assert swede.find("translation").toPlainText() == "Min egen"
    assert [row[2] for row in rows(swede)[:3]] == ["Missing", "Missing", "Model-translated"]
    swede.press("See why…")
    assert swede.find("refused_drafts").toPlainText().startswith("k01\nSentence 1.\n")
    swede.press("Close")
    swede.click("undo_change")
    assert saved() == {"k00": "Min egen"}
