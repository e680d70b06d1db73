"""Takes the picture of a sentence: brings a window to its scene, in its language, and marks it."""

import json
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from loomwire_editor.preferences import Key
from loomwire_editor.translator.places.index import MessageForm, scene_of
from loomwire_editor.translator.places.protocol import Picture, PictureRequest
from loomwire_editor.window.main_window import MainWindow
from loomwire_editor.window.scenes import marking
from loomwire_editor.window.scenes.driver import Driver
from loomwire_editor.window.scenes.marking import Spot, Way, tagger
from loomwire_editor.window.scenes.messages import sample_text, show_message, show_question
from loomwire_editor.window.scenes.routes import ROUTES
from loomwire_i18n import catalog
from loomwire_i18n.text import observe_lookups
from loomwire_i18n.translating.stack import CatalogStack

SIZE = (1280, 720)
_QUICK_PNG = 80  # Qt's "quality": little compression


class Studio:
    """For a process of its own, whose data folder is made for it."""

    def __init__(self, folder: Path) -> None:
        window = MainWindow()
        observe_lookups(tagger)
        window.context.translator.stack = stack = CatalogStack(catalog.CATALOGS, catalog.user_catalogs())
        window.setGeometry(0, 0, *SIZE)
        window.show()
        self.driver, self._messages = Driver(window, folder), (stack.messages() | CatalogStack.default().messages())
        self._spoken = PictureRequest("", "", {})
        self._shown: tuple[str, Spot] | None = None
        self._scene: str | None = None
        self._walk: Iterator[str] = iter(())
        self._spots: dict[str, Spot] = {}

    def take(self, request: PictureRequest) -> Picture:
        key, scene = request.key, scene_of(request.key)
        if scene is None or key not in self._messages:
            return Picture(key)
        typed_in = self._shown if self._is_typing(request) else None
        if self._speak(request):
            if typed_in and marking.retype(*typed_in):  # far quicker than the way to the scene
                self._scene = None
                return self._take_spot(*typed_in)
            self._leave()
        if "/" not in scene:
            return self._take_message(request, *scene.split())
        # The picture of another sentence may have disturbed the scene, as by closing a list.
        if scene == self._scene and key in self._spots and (picture := self._take_spot(key, self._spots[key])).marks:
            return picture
        self._go_to(scene)
        return self._take_spot(key, self._spots[key]) if key in self._spots else Picture(key)

    def close(self) -> None:
        self._leave()
        self.driver.window.close_unasked()

    def _is_typing(self, request: PictureRequest) -> bool:
        """Whether nothing has changed but the sentence that is shown."""
        before, own = self._spoken, self._messages[request.key].entry_keys().values()
        is_same = (before.key, before.language, before.shade) == (request.key, request.language, request.shade)
        return is_same and all(key in own for key, _ in before.entries.items() ^ request.entries.items())

    def _speak(self, request: PictureRequest) -> bool:
        """Takes on the request's catalog and theme, and says whether they are new."""
        before, self._spoken = self._spoken, request
        counts = {} if request.number is None else {request.key: request.number}
        is_same = (before.language, before.entries, before.shade) == (request.language, request.entries, request.shade)
        if is_same and counts == tagger.counts:
            return False
        tagger.counts, folder = counts, catalog.user_catalogs()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{request.language}.json").write_text(json.dumps(request.entries), "utf-8")
        catalog.reload_catalogs()
        self.driver.context.preferences.set(Key.SHADE, request.shade)
        self.driver.context.preferences.set(Key.LANGUAGE, request.language)
        return True

    def _leave(self) -> None:
        self._scene, self._shown, self._spots, self._walk = None, None, {}, iter(())
        self.driver.close_dialogs()

    def _go_to(self, scene: str) -> None:
        self._leave()
        route, _, goal = scene.partition("/")
        self._walk = self.driver.walk(ROUTES[route], goal)
        if goal in self._walk:
            self._scene, self._spots = scene, marking.find_spots(self.tops())

    def tops(self) -> list[QWidget]:
        """The lowest first."""
        return [self.driver.dialog or self.driver.window, *self.driver.popups()]

    def _take_message(self, request: PictureRequest, form: str, *keys: str) -> Picture:
        self._leave()
        texts = [
            sample_text(self._messages[key], request.number) if key in self._messages else "…"
            for key in keys or [request.key]
        ]
        if form == MessageForm.QUESTION:
            show_question(self.driver.window, *texts)
        else:
            show_message(self.driver.window, MessageForm(form), request.key, texts[0])
        self.driver.settle()
        marks = marking.marks_of(request.key, marking.widgets_in(self.tops()[::-1]))
        return self._picture(request.key, marks)._replace(is_message=True)

    def _take_spot(self, key: str, spot: Spot) -> Picture:
        driver, before, self._shown = self.driver, self.driver.popups(), (key, spot)
        if spot.covers:
            self._scene = None  # it is no longer as the next sentence expects it
            marking.uncover(spot)
            driver.settle()
        marking.scroll_to(spot)
        marking.pop_up(spot)
        driver.settle()
        opened = [each for each in driver.popups() if each not in before]
        near = [*marking.widgets_in(opened), spot.widget, *spot.widget.findChildren(QWidget)]
        marks = [] if spot.way is Way.SPOKEN else marking.marks_of(key, near)
        if spot.way is Way.SPOKEN and spot.widget.isVisible():
            marks = [QRectF(marking.area_of(spot).translated(spot.widget.mapToGlobal(QPoint())))]
        with marking.nothing_over(spot, marks):
            picture = self._picture(key, marks)._replace(is_spoken=spot.way is Way.SPOKEN)
        for popup in opened:
            popup.close()
        return picture

    def _picture(self, key: str, marks: list[QRectF]) -> Picture:
        """None without marks, since a picture that lacks the sentence would mislead."""
        if not marks:
            return Picture(key)
        tops, whole = self.tops(), QRect()
        for top in tops:
            whole |= QRect(top.mapToGlobal(QPoint()), top.size())
        ratio = tops[0].devicePixelRatio()
        image, png = QImage(whole.size() * ratio, QImage.Format.Format_ARGB32_Premultiplied), QBuffer()
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            for top in tops:
                painter.drawPixmap(top.mapToGlobal(QPoint()) - whole.topLeft(), top.grab())
        image.save(png, "PNG", _QUICK_PNG)  # type: ignore[call-overload]
        rects = tuple(each.translated(-whole.topLeft()).getRect() for each in marks)
        return Picture(key, bytes(png.data().toBase64().data()).decode(), rects)  # type: ignore[arg-type]
