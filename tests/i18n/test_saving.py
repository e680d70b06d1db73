"""Saving a catalog leaves alone what was not edited."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loomwire_i18n import Refusal
from loomwire_i18n.translating.layout import Layout
from loomwire_i18n.translating.stack import CatalogStack, TranslationChange
from loomwire_i18n.translating.states import Record, State
from tests.i18n.project import translated

OPEN = {"menu.open": TranslationChange({"": "&Öffnen"}, Record(State.TRANSLATED, "&Open"))}
SAVED_AS = {
    "windows": lambda tree: ("\ufeff" + json.dumps(tree, indent=2).replace("\n", "\r\n"), "utf-8"),
    "utf-16": lambda tree: ("\ufeff" + json.dumps(tree, indent=4), "utf-16-le"),
    "tabs": lambda tree: (json.dumps(tree, indent="\t", separators=(" ,", " : ")) + "\n\n", "utf-8"),
    "one line": lambda tree: (json.dumps(tree), "utf-8"),
}


@pytest.mark.parametrize("style", SAVED_AS)
def test_only_the_edited_sentence_changes(project, style):
    text, encoding = SAVED_AS[style](translated("de") | {"reasons": {"late": "{{name}} spät."}})
    project.file("de").write_bytes(text.encode(encoding))
    project.stack.save("de", OPEN)
    assert project.file("de").read_bytes() == text.replace("&Open de", "&Öffnen").encode(encoding)
    assert project.found() == []


KEYS = st.sampled_from(["a.b", "a.c.d", "a.c.e", "f", "g.h"])


@given(st.lists(st.tuples(KEYS, st.text(max_size=4)), max_size=8))
def test_any_edits_read_back(tmp_path_factory, edits):
    file = tmp_path_factory.mktemp("edits") / "sv.json"
    for key, text in edits:
        layout = Layout(file)
        layout.put(key, text)
        layout.save()
    assert Layout(file).entries == {key: text for key, text in dict(edits).items() if text}


def test_a_broken_catalog_is_not_written_over(project):
    project.reword("de", '"save"', "save")
    before = project.file("de").read_bytes()
    with pytest.raises(Refusal) as refusal:
        project.stack.save("de", OPEN)
    assert refusal.value.reason.values["line"] == 4
    assert project.file("de").read_bytes() == before


def test_the_users_folder_takes_only_their_changes(project, tmp_path):
    before, stack = project.file("de").read_bytes(), CatalogStack(project.catalogs, tmp_path / "own")
    stack.save("de", OPEN)
    assert project.file("de").read_bytes() == before
    assert json.loads((tmp_path / "own/de.json").read_bytes()) == {"menu": {"open": "&Öffnen"}}
    assert [stack.read("de").entries[key] for key in ("menu.open", "menu.save")] == ["&Öffnen", "&Save de"]


def test_a_draft_ends_when_it_is_whole(project):
    project.stack.start("sv")
    for key, message in project.stack.messages().items():
        assert project.stack.read("sv").is_draft
        project.stack.save("sv", {key: TranslationChange(message.english, Record(State.REVIEWED, message.wording))})
    assert not project.stack.read("sv").is_draft
