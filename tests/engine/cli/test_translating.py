import json

import pytest

from loomwire_engine.runtime import Session
from loomwire_i18n.translating import glossary, stack
from loomwire_i18n.translating.states import State
from tests.i18n.project import Project
from tests.servers.translator import answer_with, faithful, translating_model
from tests.servers.web import Reply

DRAFT = "i18n draft sv --connection llm --catalogs catalogs"
MANY = {f"k{number}": f"Sentence number {number}." for number in range(45)}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def model():
    with translating_model() as model:
        with Session() as session:
            session.connections.save("llm", model.settings)
        yield model


def asked(model):
    return [[each["key"] for each in question["sentences"]] for question in model.questions]


def test_drafts_start_a_language_come_in_batches_and_are_marked(loomwire, project, model):
    project.write("en", MANY)
    assert len(loomwire(f"{DRAFT} --limit 3")["drafted"]) == 3
    assert "Saved 42 drafts." in loomwire.text(DRAFT)
    assert list(map(len, asked(model))) == [3, 20, 20, 2]
    catalog = project.stack.read("sv")
    assert (catalog.entries["k44"], catalog.is_draft) == ("sv Sentence number 44.", False)
    assert {record.state for record in catalog.records.values()} == {State.MODEL_TRANSLATED}
    assert loomwire.text(DRAFT).strip() == "No translation is missing."


def test_the_model_is_told_glossary_notes_forms_and_similar_sentences(loomwire, project, model):
    english = {"a": "Delete the flow?", "b": "Delete the flows?", "n_one": "{{count}} day", "n_other": "{{count}} days"}
    project.write("en", english | {"reasons": {"concept_repeated": "No {{word}}."}})
    project.write("pl", {"a": "Usunąć przepływ?"})
    loomwire(DRAFT.replace("sv", "pl"))
    question, body = model.questions[0], json.loads(model.service.requests[0].body)
    sentence, plural, reason = question["sentences"]
    assert "Polish" in body["messages"][0]["content"]
    assert [(each["english"], each["word"]) for each in question["glossary"]] == [("flow", "przepływ")]
    assert sentence["similar"] == [{"english": "Delete the flow?", "translation": "Usunąć przepływ?"}]
    assert plural["counts"] == {"s2_one": [1], "s2_few": [2, 3, 4, 22], "s2_many": [5, 6, 7, 21]}
    assert "concept in the glossary" in reason["note"][0]
    assert project.stack.read("pl").entries["a"] == "Usunąć przepływ?"


def test_a_draft_that_fails_the_check_is_asked_for_again_and_then_refused_by_name(loomwire, project, model):
    project.write(
        "en", {"good": "Fine.", "mended": "Hi {{name}}.", "flag": "Use --all.", "echo": "This stays as it is."}
    )
    wrong = {"mended": "Hej {{namn}}.", "flag": "Använd --alla.", "echo": "This stays as it is."}

    def translate(sentence, name):
        is_mended = sentence["key"] == "mended" and "{{name}}" in "".join(sentence.get("problems", ()))
        return faithful(sentence, name) if is_mended else wrong.get(sentence["key"], " Bra.\n")

    model.translate = translate
    assert list(loomwire(DRAFT, exits=1)["refused"]) == ["flag", "echo"]
    assert asked(model)[1:] == [["mended", "flag", "echo"], ["flag"], ["echo"]]
    assert project.stack.read("sv").entries == {"good": "Bra.", "mended": "sv Hi {{name}}."}


def test_a_word_that_stays_the_same_is_kept_with_its_warning(loomwire, project, model):
    project.write("en", {"code": "Code"})
    model.translate = lambda sentence, name: "Code"
    assert (loomwire(DRAFT)["with_warnings"], len(asked(model))) == (["code"], 2)


def test_a_translation_that_is_saved_while_the_model_thinks_stays(loomwire, project, model):
    project.write("en", {"a": "One", "b": "Two"})
    model.translate = lambda sentence, name: project.write("sv", {"a": "Ett"}) or faithful(sentence, name)
    assert loomwire(DRAFT)["drafted"] == ["b"]
    assert project.stack.read("sv").entries == {"a": "Ett", "b": "sv Two"}


def test_an_unusable_answer_leads_to_shorter_questions(loomwire, project, model):
    project.write("en", dict([*MANY.items()][:7]))
    model.service.replies = [answer_with('{"s1": "Bara en."}'), model.answer]
    assert (len(loomwire(DRAFT)["drafted"]), list(map(len, asked(model)))) == (7, [7, 5, 2])


@pytest.mark.parametrize("answer", ["Sure!", '{"sentences": []}'])
def test_a_model_that_never_gives_texts_is_not_asked_for_the_next_batch(loomwire, project, model, answer):
    project.write("en", MANY)
    model.service.replies = [answer_with(answer)]
    assert loomwire(DRAFT, exits=1)["stopped"] == "The model gave no translation."
    assert {key for keys in asked(model) for key in keys} == set([*MANY][:20])


def test_a_busy_service_is_asked_again_and_a_refusal_keeps_what_came_before(loomwire, project, model, monkeypatch):
    project.write("en", MANY)
    denied = Reply(401, json.dumps({"error": f"Wrong key {model.settings['token']}"}).encode())
    model.service.replies = [Reply(429, headers={"Retry-After": "0"}), model.answer, denied]
    said = loomwire.text(DRAFT, exits=1)
    assert ("Wrong key" in said, model.settings["token"] in said) == (True, False)
    assert len(project.stack.read("sv").entries) == 20


def test_drafts_need_a_model_and_a_language_to_translate_into(loomwire, project, model):
    with Session() as session:
        session.connections.save("web", {"type": "http", "url": model.service.url})
    for old, new, code in (
        ("llm", "web", "connection_of_other_type"),
        ("sv", "en", "language_is_source"),
        ("sv", "zz", "language_unknown"),
    ):
        assert loomwire(DRAFT.replace(old, new), exits=2)["error"]["code"] == code
    assert (asked(model), project.file("sv").exists()) == ([], False)


def test_identical_sentences_are_filled_in(loomwire, project):
    project.write("en", {"a": "Open", "b": "Open"})
    project.write("de", {"a": "Öffnen"})
    assert loomwire.text("i18n fill de --catalogs catalogs").splitlines() == ["b: Öffnen", "Filled in 1 sentence."]
    assert project.stack.read("de").entries["b"] == "Öffnen"


def test_replacing_only_shows_until_it_is_applied(loomwire, project):
    command, before = "i18n replace de Open Öffnen --catalogs catalogs", project.file("de").read_bytes()
    assert "− &Open de\n  + &Öffnen de\n1 translation would change." in loomwire.text(command)
    assert project.file("de").read_bytes() == before
    loomwire(f"{command} --apply")
    assert project.stack.read("de").entries["menu.open"] == "&Öffnen de"


def test_the_glossary_is_listed_and_changed(loomwire, monkeypatch, request):
    monkeypatch.setattr(stack, "is_checkout", lambda: False)
    request.addfinalizer(glossary.reload_glossary)
    assert loomwire("i18n glossary de flwo Ablauf", exits=2)["error"]["code"] == "concept_unknown"
    loomwire("i18n glossary de flow Ablauf")
    loomwire("i18n glossary de knot Schleife --meaning Tied.")
    loomwire("i18n glossary de port --remove")
    words = {each["english"]: each["word"] for each in loomwire("i18n glossary de")}
    assert (words["flow"], words["knot"], "port" in words) == ("Ablauf", "Schleife", False)
