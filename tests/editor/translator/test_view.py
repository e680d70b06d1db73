import json
import re

import pytest
from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from loomwire_editor.window.context import View
from loomwire_i18n.catalog import entries, read_entries, user_catalogs
from tests.editor.translator.desk import as_installed, marked, rows, show_window_in, start_language, words, write


@pytest.fixture
def swede(visit, monkeypatch):
    as_installed(monkeypatch)
    visitor = visit(size=(1280, 720))
    start_language(visitor, "Swedish")
    return visitor


def saved(language="sv"):
    return read_entries(user_catalogs() / f"{language}.json")


def listed(visitor, name):
    combo = visitor.find("filter")
    visitor.choose("filter", combo.itemText(combo.findText(name, Qt.MatchFlag.MatchStartsWith)))
    return [row[1] for row in rows(visitor)]


def test_findings_a_preview_and_hints_come_while_typing(swede):
    swede.fill("search_sentences", "reasons.backward_order")
    write(swede, "{{target}} före {{källa}}")
    assert "Expected {{source}}, but found {{källa}}." in swede.reads()
    write(swede, "{{target}} före {{source}}")
    assert "Expected" not in swede.reads()
    assert re.fullmatch(r"[^{}]+ före [^{}]+", words(swede, "preview"))
    assert "One execution of a flow" in swede.reads()
    swede.until(lambda: "validation/" in swede.reads())
    assert saved() == {}


def test_polish_has_three_forms_with_their_numbers(swede):
    swede.choose("languages", "Polski")
    swede.fill("search_sentences", "translator.imported")
    assert "For numbers such as 2, 3, 4, 22" in swede.reads()
    for form in ("one", "few", "many"):
        write(swede, f"{{{{count}}}}\u00a0{form}", f"translation_{form}")
    swede.keys("Ctrl+S")
    assert "22\u00a0few" in swede.reads()
    assert saved("pl") == {
        f"translator.imported_{form}": f"{{{{count}}}}\u00a0{form}" for form in ("one", "few", "many")
    }


def test_filters_follow_reviews_faults_and_changed_english(swede):
    swede.fill("search_sentences", "translator.filter.")
    for text in ("ett", "två", "tre {{x}}"):
        write(swede, text)
        swede.press("Mark as reviewed" if text == "ett" else "Save and next")
    assert [row[2] for row in rows(swede)] == ["Reviewed", "Translated", "Has problems", *["Missing"] * 4]
    assert f"3 of {len(swede.window.context.translator.progress().entries):,} translated, 1 reviewed" in swede.reads()
    assert listed(swede, "Missing") == [""] * 4
    assert listed(swede, "Not reviewed") == ["två", "tre {{x}}"]
    assert listed(swede, "Has problems") == ["tre {{x}}"]
    (user_catalogs() / "en.json").write_text(json.dumps({"translator": {"filter": {"all": "Every one"}}}))
    assert listed(swede, "Out of date") == ["ett"]
    assert marked(swede.find("english_changes")) == "[-All-]{+Every one+}"
    swede.press("Mark as reviewed")
    assert rows(swede) == [("Every one", "ett", "Reviewed")]


@pytest.mark.parametrize("leave", ["row", "view", "search", "window"])
def test_leaving_a_sentence_saves_it(swede, leave):
    write(swede, "kvar")
    {
        "row": lambda: swede.click("sentences"),
        "view": lambda: swede.click("view_design"),
        "search": lambda: swede.fill("search_sentences", "zzz"),
        "window": swede.window.close,
    }[leave]()
    assert saved() == {next(iter(entries("en"))): "kvar"}


def test_a_save_shows_in_the_window_and_the_translator_keeps_their_place(swede):
    show_window_in(swede, "Svenska")
    swede.fill("search_sentences", "e")
    swede.find("sentences").setFocus()
    swede.keys("End")
    swede.window.context.translator.go_to("view.translate")
    scrolled, shell = swede.find("sentences").verticalScrollBar().value(), swede.shell
    write(swede, "Översätt")
    swede.keys("Left", "Ctrl+S")
    assert swede.shell is not shell
    assert swede.find("view_translate").text() == "Översätt"
    assert swede.find("sentences").verticalScrollBar().value() == scrolled > 0
    assert swede.find("search_sentences").text() == "e"
    QTest.keyClicks(QApplication.focusWidget(), "x")
    assert swede.find("translation").toPlainText() == "Översätxt"


def test_qts_own_words_follow_the_window(swede):
    show_window_in(swede, "Svenska")
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "Avbryt"
    show_window_in(swede, "English")
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "Cancel"


def test_a_broken_catalog_is_named_and_typed_text_waits_for_its_repair(swede):
    write(swede, "kvar")
    (user_catalogs() / "sv.json").write_text("{\n\n,")
    swede.keys("Return")
    assert "sv.json cannot be read at line 3" in swede.reads()
    swede.press("Close")
    (user_catalogs() / "sv.json").write_text("{}")
    swede.press("Save and next")
    assert list(saved().values()) == ["kvar"]


def test_the_window_starts_with_a_broken_catalog(visit, monkeypatch):
    user_catalogs().mkdir(parents=True)
    (user_catalogs() / "sv.json").write_text("{\n,")
    monkeypatch.setenv("LOOMWIRE_LANG", "sv")
    visitor = visit()
    visitor.settle()
    assert "sv.json cannot be read at line 2" in visitor.reads()


def test_a_po_file_goes_out_and_comes_back_after_a_question(swede, tmp_path):
    swede.fill("search_sentences", "button.cancel")
    write(swede, "Avbryt")
    swede.menu("translator_more", "Export PO…")
    swede.name_file(file := tmp_path / "sv.po")
    swede.press("Close")
    text = file.read_text("utf-8").replace("Avbryt", "Ångra")
    text = text.replace('"button.close"\nmsgid "Close"\nmsgstr ""', '"button.close"\nmsgid "Close"\nmsgstr "Stäng"')
    file.write_text(text.replace('msgid "All files"\nmsgstr ""', 'msgid "All files"\nmsgstr "{{x}}"'), "utf-8")
    for button, cancel in (("Import the new ones", "Avbryt"), ("Import and replace", "Ångra")):
        swede.menu("translator_more", "Import PO…")
        swede.name_file(file)
        report = swede.find("import_report").toPlainText()
        assert "button.all_files: There is no value for {{x}}." in report
        assert "button.cancel\n−  Avbryt\n+  Ångra" in report
        swede.press(button)
        assert saved() == {"button.cancel": cancel, "button.close": "Stäng"}


def test_it_works_by_keyboard_while_the_window_is_rebuilt(swede):
    show_window_in(swede, "Svenska")
    swede.fill("search_sentences", "translator.filter.")
    swede.keys("Tab", "Tab", "Down", "Return")
    swede.type("ett")
    swede.keys("Return")
    swede.type("tva")
    swede.keys("Ctrl+Shift+Return")
    assert [row[1:] for row in rows(swede)[1:3]] == [("ett", "Translated"), ("tva", "Reviewed")]
    assert swede.focused() == "translation"
    swede.tab_to("copy_english")
    swede.keys("Space")
    assert swede.find("translation").toPlainText() == rows(swede)[3][0]


@pytest.mark.parametrize("keys", [("Down", "Return"), ("Tab", "Down", "Return")])
def test_a_new_language_is_picked_from_the_list_by_keyboard(visit, monkeypatch, keys):
    as_installed(monkeypatch)
    visitor = visit(store=False)
    visitor.click("view_translate")
    visitor.press("New language…")
    visitor.fill("find_language", "norw")
    second = visitor.find("all_languages").rows[1].subject
    visitor.keys(*keys)
    assert (visitor.dialog, visitor.window.context.translator.language) == (None, second)


def test_a_sentence_opens_by_its_key_whatever_the_search(swede):
    swede.fill("search_sentences", "button.close")
    write(swede, "Stäng")
    swede.find("translator").open_sentence("button.cancel")
    swede.type("Avbryt")
    swede.keys("Return")
    assert saved() == {"button.close": "Stäng", "button.cancel": "Avbryt"}


def test_a_sentence_that_opens_with_the_view_is_in_sight(visit):
    visitor = visit(store=False)
    visitor.shell.show_view(View.TRANSLATE)
    visitor.find("translator").open_sentence("view.translate")
    visitor.settle()
    listed = visitor.find("sentences")
    assert listed.viewport().rect().contains(listed.visualRect(listed.currentIndex()).center())
