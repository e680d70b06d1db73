"""Takes a picture of every view and dialog, in both themes, at 1280x720:

    SHOTS=FOLDER [SHOTS_LANG=de] [QT_SCALE_FACTOR=2] pytest tests/editor/screenshots.py

With no `SHOTS`, it makes again the pictures that are in docs/images.
"""

import os
import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QAbstractButton

from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.widgets.theme import ColorScheme
from loomwire_resources import examples
from tests.editor.tour import tour

DOCS = Path(__file__).parents[2] / "docs" / "images"


@pytest.mark.parametrize("shade", ColorScheme)
def test_take_screenshots(visit, tmp_path, monkeypatch, shade):
    monkeypatch.setenv("LOOMWIRE_LANG", os.environ.get("SHOTS_LANG", "en"))
    Preferences().set(Key.SHADE, shade)
    user, folder = visit(size=(1280, 720)), Path(os.environ.get("SHOTS", DOCS))
    folder.mkdir(parents=True, exist_ok=True)
    for stop in tour(user, tmp_path):
        picture = folder / f"{stop}-{shade}.png"
        if folder != DOCS or picture.exists():
            assert (user.dialog or user.window).grab().save(str(picture))


def test_take_the_readmes_picture(visit, tmp_path):
    Preferences().set(Key.SHADE, ColorScheme.LIGHT)
    user = visit(Path(shutil.copy(examples()["big-invoices"], tmp_path)), size=(1500, 860))
    user.until(
        lambda: "Worker on" in user.reads() + "".join(each.text() for each in user.window.findChildren(QAbstractButton))
    )
    hand = user.hand
    hand.click(hand.head("ask"))
    user.settle()
    hand.hold(hand.port("book"), hand.input("big"))
    assert user.window.grab().save(str(Path(os.environ.get("SHOTS", DOCS), "refused-wire.png")))
    hand.release()
