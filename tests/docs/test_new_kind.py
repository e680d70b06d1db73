"""Follows the architecture page's recipe for a new kind, on a copy of the source."""

import json
import os
import shutil
import subprocess
import sys
from hashlib import sha512

import pytest

from loomwire_engine.flow import save_flow
from tests.conftest import WHY_NO_QT
from tests.docs.pages import ROOT, blocks, code_spans
from tests.docs.reader import Reader
from tests.flows import flow, node
from tests.plugins.site import Site

PAGE = "docs/architecture.md"
SOURCE_ROOTS = ("editor", "engine", "i18n", "resources")
needs_qt = pytest.mark.skipif(bool(WHY_NO_QT), reason="it opens the window")

ACTION = """
from loomwire_engine.kinds.base import Action, ActionConfig, Text

class ShoutConfig(ActionConfig):
    text: Text

class Shout(Action):
    name, model, rank, icon = "shout", ShoutConfig, 10, "bullhorn"

    def request(self, config, here):
        return {"text": here.text(config.text)}

    def perform(self, request, context):
        return request["text"].upper()

KIND = Shout()
"""


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """In a copy of the source, which its commands import."""
    copy = tmp_path / "copy"
    for name in SOURCE_ROOTS:
        shutil.copytree(ROOT / name, copy / name)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([*(str(copy / name) for name in SOURCE_ROOTS), str(ROOT)]))
    with Reader(copy) as reader:
        yield reader


def look_in_the_window(file):
    command = [sys.executable, "-m", "tests.docs.kind_in_window", file]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def save_flow_with(reader, kind, **config):
    made = flow(
        "start > new > end", node("new", kind, save_as="got", **config), node("end", "stop", output="{{ got }}")
    )
    save_flow(made, file := reader.folder / "new.flow.json")
    return file


def ask(reader, command, status=0):
    return json.loads(reader.type(f"loomwire {command} --json  # exit status {status}"))


@needs_qt
def test_a_kind_is_one_module_and_its_catalog_entries(reader):
    module, catalog = (reader.folder / span for span in code_spans(PAGE) if span.startswith(("engine/", "i18n/")))
    recipe = dict(blocks(PAGE))
    file = save_flow_with(reader, "checksum", text="{{ 'a' ~ 'b' }}", method="sha512")
    assert "kind_unknown" in {each["code"] for each in ask(reader, "validate new.flow.json", 1)["findings"]}

    module.write_text(recipe["python"], encoding="utf-8")
    demanded = ask(reader, "i18n check --language en", 1)["findings"]
    sentences = json.loads(catalog.read_bytes())
    sentences["kinds"] |= (added := json.loads(recipe["json"]))
    catalog.write_text(json.dumps(sentences), encoding="utf-8")
    assert {(each["code"], each["key"]) for each in demanded} == {("key_missing", key) for key in keys(added, "kinds")}
    left = {each["code"] for each in ask(reader, "i18n check --language en")["findings"]}
    assert left <= {"note_missing"}  # advice, where the English repeats another kind's

    assert ask(reader, "run new.flow.json")["output"] == sha512(b"ab").hexdigest()
    assert ask(reader, "schema")["$defs"]["ChecksumConfig"]["properties"]["method"]["description"] == "How to hash it."
    seen = look_in_the_window(file)
    assert seen["palette"]["checksum"] == "Checksum"
    assert {"field:text", "field:method", "field:save_as"} <= set(seen["controls"])
    assert {"Save the checksum as", "Read as UTF-8."} <= set(seen["labels"])

    save_flow_with(reader, "checksum", text="{{ absent }}", method="md5")
    found = {(each["code"], each["field"]) for each in ask(reader, "validate new.flow.json", 1)["findings"]}
    assert found == {("config_invalid", "method"), ("variable_unknown", "text")}


def keys(tree, prefix):
    for name, inner in tree.items():
        yield from keys(inner, f"{prefix}.{name}") if isinstance(inner, dict) else [f"{prefix}.{name}"]


@needs_qt
def test_an_action_is_one_module_and_is_done_mocked_and_asked_about(reader):
    (reader.folder / "engine/loomwire_engine/kinds/shout.py").write_text(ACTION)
    file = save_flow_with(reader, "shout", text="hey")
    assert ask(reader, "run new.flow.json")["output"] == "HEY"
    answers = [{"error": "service_unavailable"}, {"result": "mocked"}]
    case = {"name": "tried again", "mocks": {"new": answers}, "expect": {"output": "mocked"}}
    reader.follow("json", json.dumps({"format": 1, "flow": file.name, "cases": [case]}))
    assert '"text": "hey"' in look_in_the_window(file)["trust"]


def test_the_same_module_works_as_a_plugin(tmp_path):
    site = Site(tmp_path)
    site.install("checksum", dict(blocks(PAGE))["python"])
    new = node("new", "checksum", text="ab", method="sha512", save_as="got")
    site.save("start > new > end", new, node("end", "stop", output="{{ got }}"))
    assert site("run main.flow.json")["output"] == sha512(b"ab").hexdigest()
