import json
import shutil

import pytest

from loomwire_i18n import Refusal
from loomwire_i18n.translating import glossary, stack
from loomwire_i18n.translating.glossary import broken_glossaries, concepts, concepts_in, edit_glossary, glossary_file

FLOW = {"en": "flow", "meaning": "A drawing.", "de": "Flow", "forms": {"de": ["Ablauf"]}}
PORT = {"en": "port", "meaning": "A way out.", "de": "Ausgang"}


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    shutil.copy(glossary.GLOSSARY, file := tmp_path / "glossary.json")
    monkeypatch.setattr(glossary, "GLOSSARY", file)
    glossary.reload_glossary()
    yield file
    glossary.reload_glossary()


@pytest.fixture
def release(shipped, monkeypatch):
    def release(*listed):
        shipped.write_text(json.dumps({"concepts": listed}))
        glossary.reload_glossary()

    monkeypatch.setattr(stack, "is_checkout", lambda: False)
    release(FLOW, PORT)
    return release


def test_a_checkout_changes_one_line_for_a_word(shipped, monkeypatch):
    monkeypatch.setattr(stack, "is_checkout", lambda: True)
    before = shipped.read_text("utf-8").splitlines()
    edit_glossary({"flow": {"sv": " flöde "}})
    changed = [new for old, new in zip(before, shipped.read_text("utf-8").splitlines(), strict=True) if old != new]
    assert [line.endswith(', "sv": "flöde"},') for line in changed] == [True]
    assert concepts_in("Two flows")[0].words["sv"] == "flöde"


def test_keys_that_are_no_words_are_kept(release, shipped, monkeypatch):
    monkeypatch.setattr(stack, "is_checkout", lambda: True)
    shipped.write_text(json.dumps({"about": "Terms", "concepts": [FLOW, PORT]}))
    edit_glossary({"flow": {"de": "", "sv": "flöde"}}, ["port"])
    kept = {"en": "flow", "meaning": "A drawing.", "forms": FLOW["forms"], "sv": "flöde"}
    assert json.loads(shipped.read_bytes()) == {"about": "Terms", "concepts": [kept]}


def test_an_upgrade_keeps_the_users_edits_and_brings_the_rest(release):
    assert [each.english for each in concepts_in("A port of C++ flows")] == ["flow", "port"]
    edit_glossary({"flow": {"sv": "flöde", "de": ""}, "C++": {"meaning": "A language."}}, ["port"])
    assert [each.english for each in concepts_in("A port of C++ flows")] == ["flow", "C++"]
    release(FLOW | {"meaning": "A file.", "fr": "flux"}, PORT, {"en": "wire", "meaning": "A line."})
    assert [(each.meaning, each.words) for each in concepts()] == [
        ("A file.", {"en": "flow", "fr": "flux", "sv": "flöde"}),
        ("A line.", {"en": "wire"}),
        ("A language.", {"en": "C++"}),
    ]


def test_going_back_to_the_shipped_glossary_leaves_nothing_behind(release):
    edit_glossary({"flow": {"de": "Fluss"}}, ["port"])
    edit_glossary({"flow": {"de": "Flow"}, "port": {"meaning": "A way out."}})
    assert json.loads(glossary_file().read_bytes()) == {"concepts": []}


def test_a_concept_is_not_added_twice(release):
    with pytest.raises(Refusal) as refusal:
        edit_glossary({"Flow": {"meaning": "Again."}})
    assert (refusal.value.reason.code, glossary_file().exists()) == ("concept_repeated", False)


@pytest.mark.parametrize("text", ["{\n,", "[]", '{"concepts": 1}', '{"concepts": [{"sv": "flöde"}]}'])
def test_a_broken_file_is_named_passed_over_and_never_overwritten(release, text):
    glossary_file().parent.mkdir(parents=True)
    glossary_file().write_text(text, "utf-8")
    assert (len(concepts()), [each.path for each in broken_glossaries()]) == (2, [glossary_file()])
    with pytest.raises(Refusal):
        edit_glossary({"flow": {"sv": "flöde"}})
    assert glossary_file().read_text("utf-8") == text
