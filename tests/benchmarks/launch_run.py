"""Runs `loomwire` with the arguments given, says when its window was usable and its store open, and closes it.

Usable means painted, with the event loop free to take input. It also names the modules that the first frame loaded.
"""

import json
import sys
import time


def watch_launch():
    from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject
    from PySide6.QtWidgets import QApplication, QMainWindow

    [window] = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    design, client, found = window.shell.design, window.context.client, {}
    assert len(window.context.workspace.flows) == len(sys.argv[1:])

    class FirstFrame(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint and not found:
                found["modules"] = list(sys.modules)
            return False

    content, watcher = design.page.canvas.viewport() if design.page else design.welcome, FirstFrame()
    content.installEventFilter(watcher)
    while not found:
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QCoreApplication.processEvents()  # all that the frame has left to do
    found["usable"], found["cpu"] = time.monotonic(), time.thread_time()
    while not client.is_open:
        assert client.trouble is None, client.trouble
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    print(json.dumps(found | {"store": time.monotonic()}))
    window.close_unasked()
    return 0


class Watcher:
    """Steps in once the launch has loaded Qt, so that the order of imports stays its own."""

    def find_spec(self, name, path, target=None):
        if name == "loomwire_editor.window.main_window":
            sys.modules["PySide6.QtWidgets"].QApplication.exec = staticmethod(watch_launch)


if __name__ == "__main__":
    sys.meta_path.insert(0, Watcher())
    from loomwire_editor.launch import main

    sys.exit(main())
