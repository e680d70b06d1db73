"""A real X server, the installed app on it, and xdotool for the mouse and the keyboard."""

import json
import os
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager
from pathlib import Path

from tests.servers.programs import require_program

LOOMWIRE = Path(sysconfig.get_path("scripts")) / "loomwire"
PATIENCE = 90


@contextmanager
def x_screen(folder):
    xvfb = require_program("Xvfb", "xvfb")
    require_program("xdotool", "xdotool")
    command = [xvfb, "-displayfd", "1", "-noreset", "-screen", "0", "1500x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        screen = Screen(f":{server.stdout.readline().strip()}", folder)
        try:
            yield screen
        finally:
            screen.kill_app()
            server.terminate()


class Screen:
    def __init__(self, display, folder):
        self._environment = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
        self._folder, self._report, self._app = folder, folder / "seen.json", None

    def start_app(self):
        self._report.unlink(missing_ok=True)
        command = [sys.executable, Path(__file__).with_name("lookout.py"), self._report, LOOMWIRE]
        self._app = subprocess.Popen(command, env=self._environment, cwd=self._folder)
        self.until(lambda seen: seen["spots"])

    def kill_app(self):
        if self._app:
            self._app.kill()
            self._app.wait()

    def until(self, condition):
        """What is seen once the condition holds, in a look that was taken after all that was done so far."""
        deadline, first, seen = time.monotonic() + PATIENCE, None, None
        while time.monotonic() < deadline:
            assert self._app.poll() is None, "the app has ended"
            if self._report.exists():
                seen = json.loads(self._report.read_text())
                first = seen["look"] if first is None else first
                if seen["look"] > first + 1 and condition(seen):
                    return seen
            time.sleep(0.03)
        raise AssertionError(f"still not so, with the window showing: {seen}")

    def reads(self, text):
        return self.until(lambda seen: text in seen["text"])

    def spot(self, name, right=0, down=0):
        x, y = self.until(lambda seen: name in seen["spots"])["spots"][name]
        return x + right, y + down

    def _do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self._environment, check=True)

    def click(self, name):
        self._do("mousemove", *self.spot(name), "click", 1)

    def hold(self, start, end):
        self._do("mousemove", *start, "mousedown", 1)
        for step in range(1, 7):
            self._do("mousemove", *(a + (b - a) * step // 6 for a, b in zip(start, end, strict=True)))
            self.until(bool)

    def let_go(self):
        self._do("mouseup", 1)

    def drag(self, start, end):
        self.hold(start, end)
        self.let_go()

    def keys(self, *keys):
        self.until(bool)
        self._do("key", *keys)

    def fill(self, name, text):
        self.click(name)
        self.keys("ctrl+a")
        self._do("type", "--", text)

    def photograph(self, path):
        grab = f"from PySide6.QtGui import *; QGuiApplication().primaryScreen().grabWindow().save({str(path)!r})"
        subprocess.run([sys.executable, "-c", grab], env=self._environment, check=True)
