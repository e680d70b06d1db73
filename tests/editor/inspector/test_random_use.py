"""Clicks, keys, undo and redo in a random order."""

import random

import pytest
from PySide6.QtWidgets import QApplication

from loomwire_editor.forms.controls import MenuButton
from loomwire_editor.forms.text.box import TextBox
from loomwire_editor.widgets.focus import controls_in
from loomwire_engine.flow import dump_flow, parse_flow
from tests.editor.inspector.user import opens_menus
from tests.flows import flow, node

WORDS = ["a", "b", "1", "true", "{{ a", " }}", ".", "2h", "[", "'"]
KEYS = ["Backspace", "Ctrl+A", "Tab", "Up", "Down", "Alt+Up", "Alt+Down", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"]
NODES = {
    "trigger": {"inputs": [{"name": "a"}, {"name": "b", "type": "list", "default": [1]}]},
    "set": {"values": {"a": 1, "b": {"c": ["{{ a }}"]}}},
    "switch": {"cases": [{"port": "a", "when": "a"}, {"port": "b", "when": "b"}, 3]},
    "repeat": {"times": 3, "collect": "a", "save_as": "b", "odd": [1]},
    "http": {"method": "post", "query": {"a": "{{ input.a }}"}, "accept": [404], "retry": {"delay": "5s"}},
}


def act(user, chance):
    control = chance.choice([each for each in controls_in(user.find("label").parent()) if each.isVisible()])
    control.setFocus()
    if isinstance(control, MenuButton):
        user.keys("Space", *["Down"] * chance.randint(1, 6), "Return")
        user.panel.activateWindow()
        user.settle()
    elif not control.inherits("QComboBox"):
        user.click(control)
    for _ in range(chance.randint(0, 4)):
        focused = QApplication.focusWidget()
        if isinstance(focused, TextBox) and chance.random() < 0.6:
            user.type(chance.choice(WORDS))
        elif focused and not focused.inherits("QComboBox"):
            user.keys(chance.choice(KEYS))


def shown(user):
    boxes = (box for box in user.panel.findChildren(TextBox) if box.text())
    return {box.objectName(): box.text() for box in boxes}


@opens_menus
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", NODES)
def test_the_form_and_the_document_never_part(inspect, kind, seed):
    original = flow("switch:a > set", *(node(name, name, **config) for name, config in NODES.items()))
    user, chance = inspect(original, kind), random.Random(seed)
    at_first = shown(user)
    for _ in range(40):
        act(user, chance)
        assert repr(user.find("field:").value) == repr(user.config(kind))
        saved = dump_flow(user.document.flow)
        assert dump_flow(parse_flow(saved, "saved")) == saved
    user.find("label").setFocus()
    user.document.history.setIndex(0)
    user.settle()
    assert dump_flow(user.document.flow) == dump_flow(original)
    assert at_first.items() <= shown(user).items()
