"""The picture of a sentence's place, from the real process that draws it."""

import os
import re
from base64 import b64decode
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage

from loomwire_editor.translator.places.client import PictureClient
from loomwire_editor.translator.places.index import MessageForm, recorded_scenes
from loomwire_editor.translator.places.protocol import PictureRequest
from loomwire_editor.window.scenes.marking import Spot, Way, nothing_over
from loomwire_editor.window.scenes.routes import ROUTES
from loomwire_i18n.catalog import entries
from tests.editor import survey
from tests.editor.desk import PATIENCE_MS
from tests.editor.seat import opens_windows
from tests.editor.translator.desk import write

pytestmark = opens_windows


def test_the_index_is_current():
    """If it is not, run `python -m tests.editor.survey`."""
    counts = survey.shares()
    assert counts[survey.NO_PICTURE] / counts.total() < 0.12
    assert {re.split("[/ ]", scene)[0] for scene in recorded_scenes().values()} <= {*ROUTES, *MessageForm}


def test_the_minimap_makes_way_for_a_sentence_under_it(visit):
    user = visit(size=(1280, 720), store=False)
    user.keys("Ctrl+N")
    (minimap := user.canvas.minimap).show()
    under = [QRectF(QRect(minimap.mapToGlobal(QPoint()), minimap.size()))]
    with nothing_over(Spot(user.canvas.viewport(), Way.PAINTED, 0), under):
        assert not minimap.isVisible()
    with nothing_over(Spot(minimap, Way.SPOKEN, 0), under):
        assert minimap.isVisible()


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_the_picture_follows_the_sentence_the_typing_and_the_direction(visit, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(PictureClient, "is_enabled", True)
    monkeypatch.setenv("TMPDIR", str(scratch := tmp_path / "scratch"))
    scratch.mkdir()
    user = visit(size=(1280, 720), store=False)
    user.shell.show_sentence("command.find")
    shown, home = user.find("place_picture"), Path(os.environ["LOOMWIRE_HOME"])
    client, before = shown.client, files_in(home)

    def take(key, language="de", **typed):
        with qtbot.waitSignal(client.arrived, timeout=PATIENCE_MS):
            client.ask(PictureRequest(key, language, (entries("de") if language == "de" else {}) | typed), 1)
        return client.picture

    try:
        user.until(lambda: shown.marks)
        long = shown.marks[0]
        assert shown.pixmap.size().toTuple() == (1280, 720)
        write(user, "Zoek")
        user.until(lambda: shown.marks[0].width() < long.width() / 3 and not client.is_busy)
        assert shown.marks[0].top() == long.top()

        left = take("view.runs").marks[0][0]
        assert left < 100 < 1180 < take("view.runs", "he", **{"view.runs": "ריצות"}).marks[0][0]
        assert take("cli.runs.all", "he").marks[0][0] == pytest.approx(take("cli.runs.all").marks[0][0], abs=8)

        for scene in ("ports/", "help_pages/", "pages/", *MessageForm):
            key = next(
                key for key, each in recorded_scenes().items() if re.match(rf"{scene}\b", each) and key in entries("en")
            )
            picture = take(key)
            x, y, width, height = map(round, picture.marks[0])
            part = QImage.fromData(b64decode(picture.png)).copy(x, y, width, height)
            assert len({part.pixel(at, height // 2) for at in range(width)}) > 2, f"no text under the mark of {key}"
            assert picture.is_message == ("/" not in scene)
        assert not take("no.such.key").marks
        assert files_in(home) == before
        assert not Path(os.environ["LOOMWIRE_DB"]).exists()
    finally:
        client.stop()
    user.until(lambda: not any(scratch.iterdir()))
