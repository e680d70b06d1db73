"""The scroll bar takes width, a text then takes another line, and that decides whether the bar is needed."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QScrollArea

from tests.flows import flow, say


class ResizeCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Resize
        return False


@pytest.mark.parametrize("length", range(200, 245, 9))  # whatever the font, some end where the bar begins
def test_a_form_comes_to_rest_at_any_height(inspect, length):
    user = inspect(flow("", say("it", "x" * length)), "it")
    area, window, resizes = user.panel.findChild(QScrollArea), user.panel.window(), ResizeCounter()
    form = area.widget()
    form.installEventFilter(resizes)
    just_fits = form.heightForWidth(form.width()) + window.height() - area.viewport().height()
    for more in range(-24, 25, 6):
        user.select()
        window.resize(window.width(), just_fits + more)
        user.settle()
        user.select("it")
        for _ in range(3):
            user.settle()
        before = resizes.count
        user.settle()
        assert resizes.count == before
        assert form.width() == area.viewport().width()
        assert form.height() >= form.heightForWidth(form.width())
