"""Each finding, on a project that is clean until the test damages it."""

import json

import pytest

from loomwire_engine import cli
from loomwire_engine.cli.i18n import kind_uses
from loomwire_engine.kinds import KINDS
from loomwire_i18n.catalog import SHIPPED_LANGUAGES
from loomwire_i18n.translating.check import FindingCode, check
from loomwire_i18n.translating.source import find_uses
from loomwire_i18n.translating.stack import TranslationChange
from loomwire_i18n.translating.states import Record, State

DAMAGE = [
    ("de", '"{{name}} de."', '" "', "key_missing", "reasons.late"),
    ("de", '"late"', '"early": "x", "late"', "key_unused", "reasons.early"),
    ("de", '"late"', '"late_one": "x", "late"', "key_unused", "reasons.late_one"),
    ("de", '"late"', '"late": "x", "late"', "key_duplicate", "reasons.late"),
    ("de", '"reasons"', '"reasons": {}, "reasons"', "key_duplicate", "reasons"),
    ("de", '"menu"', "menu", "catalog_invalid", None),
    ("de", '"&Save de"', "7", "catalog_invalid", None),
    ("en", '"menu"', "menu", "catalog_invalid", None),
    ("de", "{{name}}", "{{Name}}", "placeholder_mismatch", "reasons.late"),
    ("de", "{{name}}", "{name}", "placeholder_mismatch", "reasons.late"),
    ("de", "&Save de", "&Save {{what}}", "placeholder_mismatch", "menu.save"),
    ("de", "&Save de", "&Save {{ what }}", "placeholder_mismatch", "menu.save"),
    ("pl", "{{count}} pl few", "kilka", "placeholder_mismatch", "nodes"),
    ("pl", "{{count}} pl few", "", "plural_missing", "nodes"),
    ("de", "{{name}} de.", "{{name}} is late.", "translation_same", "reasons.late"),
    ("de", "{{name}} de.", "{{name}} de. ", "whitespace_differs", "reasons.late"),
    ("de", "{{name}} de.", "{{name}} de!", "punctuation_differs", "reasons.late"),
]


def test_an_undamaged_project_is_clean(project):
    assert project.found() == []


@pytest.mark.parametrize(("language", "old", "new", "code", "key"), DAMAGE)
def test_a_damaged_entry_is_named_with_its_file(project, language, old, new, code, key):
    project.reword(language, old, new)
    assert project.found() == [(code, language, key)]
    assert ("app.py:4" if code == "key_missing" else f"{language}.json") in project.findings()[0].message


def test_every_finding_has_a_test():
    elsewhere = {FindingCode.KEY_TAKEN, "key_not_literal", "key_has_dot", "translation_stale", "accelerator_clash"}
    elsewhere |= {"glossary_unused", "command_changed", "number_changed", "note_missing", "text_too_long"}
    assert {damage[3] for damage in DAMAGE} | elsewhere == set(FindingCode)


@pytest.mark.parametrize(
    "source",
    [
        'from loomwire_i18n import Reason\nReason(\n"new")',
        'from loomwire_i18n import Reason as Why\nWhy("new")',
        'import loomwire_i18n\nloomwire_i18n.Reason("new")',
        'import loomwire_i18n.text\nloomwire_i18n.text.Reason("new")',
        'import loomwire_i18n as words\nwords.tr("reasons.new")',
        'from loomwire_i18n import text\nwhy = text.Reason\nwhy("new")',
        "from loomwire_i18n import *\nf\"{Reason('new')}\"",
        'from passing_on import Because\nBecause("new")',
        'import passing_on\npassing_on.Because("new")',
        'from loomwire_i18n import Reason\nclass Mine(Reason): ...\nMine("new")',
    ],
)
def test_a_new_code_is_missed_in_nine_catalogs(project, source):
    project.add_source("from loomwire_i18n import Reason as Because", "passing_on")
    project.add_source(source)
    assert project.found() == [("key_missing", language, "reasons.new") for language in SHIPPED_LANGUAGES]


def test_comments_strings_and_qts_own_tr_use_no_key(project):
    project.add_source('# Reason("a")\n"""tr("b")"""\nself.tr("c")')
    assert project.found() == []


@pytest.mark.parametrize(
    "line", ["Reason(code)", 'tr(f"a.{b}")', 'tr("a" + b)', "map(tr, keys)", 'partial(Reason, "a")', "def broken("]
)
def test_a_key_that_cannot_be_read_is_named_with_its_line(project, line):
    project.add_source(f"from loomwire_i18n import Reason, tr\n{line}")
    assert set(project.found()) == {("key_not_literal", None, None)}
    assert "added.py:2" in project.findings()[0].message


def test_a_dot_in_a_code_or_a_kind(project):
    project.add_source('Reason("a.b")')
    dotted = type("Dotted", (type(KINDS["stop"]),), {"name": "c.d", "__module__": "loomwire_engine.kinds.stop"})()
    findings = check(project.stack, [*find_uses([project.source]), *kind_uses([dotted])])
    assert [(each.code, each.key) for each in findings] == [
        ("key_has_dot", "reasons.a.b"),
        ("key_has_dot", "kinds.c.d"),
    ]


def test_a_kind_needs_its_description_ports_and_fields():
    keys = {use.key for use in kind_uses([KINDS["if"]])}
    assert {"kinds.if.description", "kinds.if.ports.true.help", "kinds.if.fields.when.name"} <= keys


@pytest.mark.parametrize("call", ['Reason("late")', 'Reason("late", name=1, more=2)'])
def test_english_takes_the_values_that_the_source_passes(project, call):
    project.add_source(call)
    assert project.found() == [("placeholder_mismatch", "en", "reasons.late")]


def test_a_translation_goes_stale_when_its_english_changes(project):
    project.stack.save("de", {"menu.open": TranslationChange({}, Record(State.REVIEWED, "&Open"))})
    assert project.found() == []
    project.reword("en", "&Open", "&Open a file")
    assert project.found() == [("translation_stale", "de", "menu.open")]


def test_two_items_of_a_menu_share_a_letter(project):
    project.reword("de", "&Save", "&oben")
    assert project.found() == [("accelerator_clash", "de", "menu.open"), ("accelerator_clash", "de", "menu.save")]


def test_a_deleted_catalog_is_missed_and_a_draft_is_not(project):
    project.file("ja").unlink()
    project.stack.start("sv")
    assert {(code, language) for code, language, _ in project.found()} == {("key_missing", "ja")}


def test_a_retired_code_keeps_its_sentences(project):
    project.reword("en", "is late", "was late")
    project.add_source('tr("menu.open"), tr("menu.save"), tr("nodes", count=2)', "app")
    assert {code for code, _, _ in project.found()} == {"key_unused"}
    project.stack.retire("late")
    assert project.found() == []
    assert project.stack.read("de").entries["retired.late"] == "{{name}} de."


def test_the_command_checks_one_language_and_exits_1(project, capsys):
    project.reword("de", "{{name}}", "")
    folders = ["--source", str(project.source), "--catalogs", str(project.catalogs)]
    assert cli.main(["i18n", "check", *folders, "--language", "de", "--json"]) == 1
    findings = json.loads(capsys.readouterr().out)["findings"]
    assert {finding["language"] for finding in findings} == {"de"}
    assert [each["severity"] for each in findings if each["code"] == "placeholder_mismatch"] == ["error"]
    assert cli.main(["i18n", "check", "--language", "xx"]) == 2
