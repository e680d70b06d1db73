"""Runs `loomwire` with the arguments given, says when its window was usable, and closes it.

Usable means painted, and with the event loop free to take input.
"""

import json
import sys
import time


def wait_until_usable():
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication, QMainWindow

    [window] = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    while not window.windowHandle().isExposed():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()
    print(json.dumps({"at": time.monotonic(), "cpu": time.process_time()}))
    assert len(window.context.workspace.flows) == len(sys.argv[1:])
    window.close_unasked()
    return 0


class Watcher:
    """Steps in once the launch has loaded Qt, so that the order of imports stays its own."""

    def find_spec(self, name, path, target=None):
        if name == "loomwire_editor.window.main_window":
            sys.modules["PySide6.QtWidgets"].QApplication.exec = staticmethod(wait_until_usable)


if __name__ == "__main__":
    sys.meta_path.insert(0, Watcher())
    from loomwire_editor.launch import main

    sys.exit(main())
