"""A small source folder with its catalogs, to damage."""

import json

from loomwire_i18n.catalog import SHIPPED_LANGUAGES
from loomwire_i18n.translating.check import check
from loomwire_i18n.translating.messages import counts_by_form
from loomwire_i18n.translating.notes import notes_file
from loomwire_i18n.translating.source import find_uses
from loomwire_i18n.translating.stack import CatalogStack

SOURCE = """\
from loomwire_i18n import Reason, tr
tr("menu.open"), tr("menu.save")
tr("nodes", count=2)
Reason("late", name="x")
"""
ENGLISH = {
    "menu": {"open": "&Open", "save": "&Save"},
    "nodes_one": "{{count}} card",
    "nodes_other": "{{count}} cards",
    "reasons": {"late": "{{name}} is late."},
}

NOTES = {"reasons.late": {"values": {"name": {"is": "Who is late", "example": "Kim"}}}}


def translated(language):
    return {
        "menu": {"open": f"&Open {language}", "save": f"&Save {language}"},
        **{f"nodes_{form}": f"{{{{count}}}} {language} {form}" for form in counts_by_form(language)},
        "reasons": {"late": f"{{{{name}}}} {language}."},
    }


class Project:
    def __init__(self, folder):
        self.source, self.catalogs = folder / "source", folder / "catalogs"
        self.source.mkdir()
        self.catalogs.mkdir()
        self.stack = CatalogStack(self.catalogs)
        self.add_source(SOURCE, "app")
        for language in SHIPPED_LANGUAGES:
            self.write(language, ENGLISH if language == "en" else translated(language))
        self.write_notes(NOTES)

    def write_notes(self, notes):
        notes_file(self.catalogs).parent.mkdir(exist_ok=True)
        notes_file(self.catalogs).write_text(json.dumps(notes))

    def file(self, language):
        return self.catalogs / f"{language}.json"

    def write(self, language, tree):
        self.file(language).write_bytes(json.dumps(tree, indent=2, ensure_ascii=False).encode() + b"\n")

    def reword(self, language, old, new):
        content = self.file(language).read_bytes()
        assert old.encode() in content
        self.file(language).write_bytes(content.replace(old.encode(), new.encode()))

    def add_source(self, text, name="added"):
        (self.source / f"{name}.py").write_text(text, encoding="utf-8")

    def findings(self):
        return check(self.stack, find_uses([self.source]))

    def found(self):
        return [(finding.code, finding.language, finding.key) for finding in self.findings()]
