"""The process that draws a translator's pictures. It answers each line of its input, and ends when that does."""

import json
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from loomwire_editor.translator.places.protocol import Picture, PictureRequest, to_line

if TYPE_CHECKING:
    from loomwire_editor.window.scenes.studio import Studio

_SCREEN = {"screens": [{"name": "studio", "width": 1920, "height": 1200}]}


@contextmanager
def studio_apart() -> Iterator["Studio"]:
    """With no screen, and a store, a data folder and a keyring that are not the user's."""
    with TemporaryDirectory(prefix="loomwire-", ignore_cleanup_errors=True) as name, chdir(name):
        for variable in [each for each in os.environ if each.startswith(("LOOMWIRE_", "QT_QPA_PLATFORMTHEME"))]:
            del os.environ[variable]
        Path("screen.json").write_text(json.dumps(_SCREEN), "utf-8")
        os.environ["LOOMWIRE_HOME"] = str(Path(name, "data"))
        os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.null.Keyring"
        os.environ["QT_QPA_PLATFORM"] = "offscreen:configfile=screen.json"
        if sys.platform == "win32":  # where that platform finds no fonts by itself
            os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
        from PySide6.QtWidgets import QApplication

        from loomwire_editor.translator.places.client import PictureClient
        from loomwire_editor.window.scenes.studio import Studio

        PictureClient.is_enabled = False  # its own Translate view would start another
        app = QApplication([])
        app.setQuitOnLastWindowClosed(False)
        studio = Studio(Path(name))
        try:
            yield studio
        finally:
            studio.close()


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # as at logout: its folder goes all the same
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a plug-in may print
    with studio_apart() as studio:
        for line in sys.stdin.buffer:
            request = PictureRequest(*json.loads(line))
            try:
                picture = studio.take(request)
            except Exception:  # one scene that trips must not cost the others their pictures
                traceback.print_exc()
                picture = Picture(request.key)
            answers.write(to_line(picture))
            answers.flush()


if __name__ == "__main__":
    main()
