"""The keys, from the actions of a real window."""

from unittest.mock import patch

from PySide6.QtWidgets import QApplication

from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.actions import Section
from loomwire_editor.window.main_window import MainWindow
from tests.docs.reference.markdown import codes, table

INTRO = """\
Ctrl+K finds a command by its name, also one that has no key. What Right does on the canvas, each arrow does in its own
direction. **Translate** has [keys of its own](../translators.md#translate-in-the-window)."""
OTHER_ARROWS = ("_left", "_up", "_down")


def paragraphs():
    yield "# Keys"
    yield INTRO
    app = QApplication([])
    with patch.object(StoreClient, "start"):  # no store and no worker
        window = MainWindow()
    window.files.new()
    listed = window.shell.registry.listed
    for heading, actions in (
        ("In the window", listed(Section.FILE, Section.APP, Section.EDIT, Section.RUN, Section.GO)),
        ("On the canvas", listed(Section.CANVAS)),
        ("In the debugger", listed(Section.DEBUG)),
    ):
        yield f"## {heading}"
        shown = [each for each in actions if each.shortcuts() and not each.objectName().endswith(OTHER_ARROWS)]
        rows = [(codes(keys.toString() for keys in each.shortcuts()), each.text().rstrip("…")) for each in shown]
        yield table(("Keys", "Command"), rows)
    window.close_unasked()
    app.shutdown()
