"""Runs the `loomwire` command of this Python on an example, looks around in its window, and prints what it saw."""

import json
import sys
import time
from importlib.metadata import entry_points

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog

PATIENCE = 60


def rest(milliseconds):
    """`QTest.qWait` would keep the GIL, and starve the thread that loads the store."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def until(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline
        rest(50)
    return found


def is_drawn(icon):
    image = icon.pixmap(32).toImage().convertToFormat(QImage.Format.Format_Alpha8)
    return not image.isNull() and any(bytes(image.constBits()))


def run_example(window):
    until(lambda: window.context.client.is_open)
    window.findChild(QAbstractButton, "do_run").click()
    until(lambda: window.findChild(QAbstractButton, "start_run")).click()
    live = window.shell.design.page.live
    until(lambda: live.report and live.report.status not in ("queued", "running"))
    return live.report.status


def save_as_in_each_language(window):
    def choice():
        if not any(each.isVisible() for each in window.findChildren(QDialog, "settings")):
            window.shell.open_settings()
        return next(each for each in window.findChildren(QComboBox, "language") if each.isVisible())

    for place in range(1, choice().count()):  # the first follows the system
        choice().setCurrentIndex(place)
        choice().activated.emit(place)
        rest(100)
        yield window.shell.registry["save_as"].text()


def look(app):
    sys.excepthook = sys.__excepthook__  # the window's own would put a fault into a file
    window = next(each for each in app.topLevelWidgets() if each.isVisible())
    icons = [each.icon() for each in window.shell.top_bar.findChildren(QAbstractButton) if not each.icon().isNull()]
    seen = {
        "sources": [module.__file__ for name, module in sys.modules.items() if name.startswith("loomwire_")],
        "app_icon": is_drawn(app.windowIcon()),
        "icons": list(map(is_drawn, icons)),
        "styled": bool(app.styleSheet()),
        "run": run_example(window),
        "save_as": list(save_as_in_each_language(window)),
    }
    print(json.dumps(seen))
    window.close_unasked()
    return 0


if __name__ == "__main__":
    QApplication.exec = look
    sys.argv = ["loomwire", "edit", "--example", "big-invoices"]
    sys.exit(entry_points(group="console_scripts")["loomwire"].load()())
