"""Rules about the source that the import contracts cannot state."""

import ast
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Action

ROOT = Path(__file__).parent.parent
PACKAGES = ("editor/loomwire_editor", "engine/loomwire_engine", "i18n/loomwire_i18n", "resources/loomwire_resources")
ACTIONS = {name: type(kind).__module__ for name, kind in KINDS.items() if isinstance(kind, Action)}
# A type of value, a JSON key, a wait and a trigger are spelled like these, so they count only where they name a kind.
EVERYDAY_WORDS = {"api", "python", "file", "call", "mail", "model"}
# A migration describes the store of its day, and a type of connection is called as its kind or its protocol is.
MAY_NAME_ACTIONS = (
    *(f"engine/loomwire_engine/{part}" for part in ("kinds/", "store/migrations/", "connections/")),
    *(f"engine/loomwire_engine/{part}" for part in ("effects/web.py", "openapi/servers.py")),
    *(f"editor/loomwire_editor/{part}" for part in ("examples/demo_setup.py", "window/scenes/configuring.py")),
)


@cache
def modules():
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*.py"))
    return {file.relative_to(ROOT).as_posix(): ast.parse(file.read_bytes()) for file in files}


def strings_in(nodes):
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def is_about_kinds(node):
    match node:
        case ast.Compare() | ast.Subscript(value=ast.Name("KINDS")) | ast.Call(ast.Attribute(ast.Name("KINDS"))):
            return "kind" in ast.unparse(node).lower()
        case ast.keyword("kind"):
            return True
        case ast.Match(subject):
            return "kind" in ast.unparse(subject)
        case ast.Tuple(items) | ast.List(items) | ast.Set(items) | ast.Dict(items):
            return len(strings_in(items) & KINDS.keys()) > 1
    return False


def actions_named(tree):
    found = strings_in(ast.walk(tree)) & ACTIONS.keys() - EVERYDAY_WORDS
    for node in ast.walk(tree):
        if is_about_kinds(node):
            found |= strings_in(ast.walk(node)) & ACTIONS.keys()
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            imported = [f"{prefix}{alias.name}." for alias in node.names]
            found |= {name for name, home in ACTIONS.items() for each in imported if each.startswith(f"{home}.")}
    return found


def test_nothing_outside_kinds_knows_an_action_by_its_name():
    files = (file for file in modules() if file.startswith(("editor/", "engine/")))
    named = {file: actions_named(modules()[file]) for file in files if not file.startswith(MAY_NAME_ACTIONS)}
    assert {file: names for file, names in named.items() if names} == {}


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("from loomwire_engine.kinds import await_", {"await"}),
        ("from loomwire_engine.kinds.file.paths import confine", {"file"}),
        ("import loomwire_engine.kinds.call", {"call"}),
        ("FIELDS = {'http': 'body'}", {"http"}),
        ("node.kind in ('file',)", {"file"}),
        ("KINDS.get('call')", {"call"}),
        ("ICONS = ('file', 'foreach')", {"file"}),
        ("declared.type == 'file'", set()),
    ],
)
def test_the_ways_of_naming_an_action_are_recognised(source, names):
    assert actions_named(ast.parse(source)) == names


def test_no_two_classes_have_one_name():
    homes = defaultdict(list)
    for file, tree in modules().items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(file)
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
