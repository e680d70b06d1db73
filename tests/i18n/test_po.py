"""PO files, held to GNU gettext."""

import gettext
import json
import os
import shutil
import subprocess

import polib
import pytest

from loomwire_engine import cli
from loomwire_i18n import Refusal
from loomwire_i18n.catalog import CATALOGS, SHIPPED_LANGUAGES
from loomwire_i18n.translating.po import PoImport, export_po, read_po
from loomwire_i18n.translating.source import find_uses, places_by_key
from loomwire_i18n.translating.stack import CatalogStack, TranslationChange
from loomwire_i18n.translating.states import Record, State

needs_gettext = pytest.mark.skipif(not shutil.which("msgfmt") and not os.environ.get("CI"), reason="needs gettext")


def compiled(file):
    done = subprocess.run(["msgfmt", "--check", "-o", file.with_suffix(".mo"), file], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    with file.with_suffix(".mo").open("rb") as stream:
        return gettext.GNUTranslations(stream)


@pytest.fixture
def edited(project, tmp_path):
    def edited(language, *changes):
        export_po(project.stack, language, file := tmp_path / "edited.po", {})
        for old, new in changes:
            assert old.encode() in file.read_bytes()
            file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))
        return file

    return edited


@needs_gettext
@pytest.mark.parametrize("language", SHIPPED_LANGUAGES[1:])
def test_a_shipped_language_passes_msgfmt_and_comes_back_unchanged(tmp_path, language):
    export_po(CatalogStack(CATALOGS), language, file := tmp_path / "out.po", {})
    compiled(file)
    assert read_po(CatalogStack(CATALOGS), file) == PoImport(language)


@needs_gettext
@pytest.mark.parametrize(("language", "forms"), [("pl", ["one", "few", "many"]), ("ja", ["other"] * 3)])
def test_plurals_mean_the_same_to_gettext_and_fill_an_empty_catalog(project, edited, language, forms):
    file, before = edited(language), project.stack.read(language).entries
    words = [compiled(file).npgettext("nodes", "{{count}} card", "", count) for count in (1, 22, 25)]
    assert [each.split()[-1] for each in words] == forms
    project.file(language).unlink()
    read_po(project.stack, file).take(project.stack, overwrite=False)
    assert project.stack.read(language).entries == before


@needs_gettext
@pytest.mark.parametrize("text", ['"a" \\n \\', "a\nb\tc", "a\n", " 100%s\u00a0", "a\u2028b\x85c\x0c", "a\r\nb"])
def test_odd_text_comes_back_unchanged(project, edited, text):
    project.stack.save("de", {"menu.open": TranslationChange({"": text}, Record(State.TRANSLATED, "&Open"))})
    compiled(file := edited("de"))
    assert read_po(project.stack, file) == PoImport("de")


def test_a_form_for_millions_is_not_taken_for_the_plural(project, edited):
    file = edited("es", ('msgstr[1] "{{count}} es other"', 'msgstr[1] "{{count}} de nodos"'))
    assert read_po(project.stack, file) == PoImport("es")


def test_an_import_names_a_wrong_placeholder_and_replaces_only_when_told(project, edited, capsys):
    file = edited("de", ("{{name}} de.", "{{Name}} spät."), ("&Open de", "Auf"))
    before, command = (
        project.file("de").read_bytes(),
        ["i18n", "import", str(file), "--catalogs", str(project.catalogs)],
    )
    assert cli.main([*command, "--json"]) == 1
    answer = json.loads(capsys.readouterr().out)
    assert answer["kept"] == ["menu.open"]
    assert answer["refused"][0].endswith("reasons.late: Expected {{name}}, but found {{Name}}.")
    assert project.file("de").read_bytes() == before
    cli.main([*command, "--overwrite"])
    assert project.file("de").read_bytes() == before.replace(b"&Open de", b"Auf")


@pytest.mark.parametrize("is_new", [True, False])
def test_an_entry_with_an_empty_plural_form_is_refused_by_name(project, edited, is_new):
    file = edited("de", ('"{{count}} de other"', '""'), ("{{count}} de one", "Ein Knoten"))
    if is_new:
        project.file("de").write_text("{}")
    imported = read_po(project.stack, file)
    [refused] = imported.refused
    assert (refused.values["key"], refused.values["problem"].code) == ("nodes", "plural_missing")
    assert "nodes" not in imported.new | imported.replacing


def test_an_emptied_plural_form_is_refused_though_the_others_are_unchanged(project, edited):
    [refused] = read_po(project.stack, edited("pl", ('"{{count}} pl few"', '""'))).refused
    assert (refused.values["key"], refused.values["problem"].code) == ("nodes", "plural_missing")


def test_a_translation_of_older_english_arrives_stale(project, edited):
    file = edited("de", ("&Open de", "Auf"))
    project.reword("en", "&Open", "&Open all")
    read_po(project.stack, file).take(project.stack, overwrite=True)
    assert project.found() == [("translation_stale", "de", "menu.open")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_just_works(project, edited, encoding):
    file = edited("de", ("&Open de", "Öffnen"))
    file.write_text(file.read_text("utf-8"), encoding, newline="\r\n")
    assert read_po(project.stack, file).replacing["menu.open"].texts == {"": "Öffnen"}


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("Language: de", "Language: ", "po_language_unknown"),
        ("Language: de", "Language: ../x", "po_language_unknown"),
        ('msgid "&Open"', "nonsense", "po_invalid"),
        ('"&Open de"', '"&Open de', "po_invalid"),
        ("(n != 1)", "n / 0", "po_invalid"),
    ],
)
def test_a_bad_file_is_refused(project, edited, old, new, code):
    with pytest.raises(Refusal) as refusal:
        read_po(project.stack, edited("de", (old, new)))
    assert refusal.value.reason.code == code


@needs_gettext
def test_an_entry_has_its_places_its_note_and_its_earlier_english(project, tmp_path):
    project.add_source('from loomwire_i18n import Reason\nReason("late", name="y")')
    earlier = {"reasons.late": "{{name}} was late.", "nodes": "A box | {{count}} boxes"}
    project.stack.save("de", {key: TranslationChange({}, Record(State.REVIEWED, was)) for key, was in earlier.items()})
    export_po(project.stack, "de", file := tmp_path / "de.po", places_by_key(find_uses([project.source])))
    compiled(file)
    entries = {entry.msgctxt: entry for entry in polib.pofile(str(file))}
    late, nodes = entries["reasons.late"], entries["nodes"]
    assert late.occurrences == [("source/added.py", "2"), ("source/app.py", "4")]
    assert (late.comment, late.tcomment) == ("{{name}}: Who is late → Kim", "reviewed")
    assert (late.fuzzy, late.previous_msgid) == (True, "{{name}} was late.")
    assert (nodes.previous_msgid, nodes.previous_msgid_plural) == ("A box", "{{count}} boxes")
    assert str(tmp_path) not in file.read_text("utf-8")
