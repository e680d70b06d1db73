"""What comes before Qt is loaded, on the way to the window."""

import builtins
import gc
import signal
from importlib import import_module
from pathlib import Path

from loomwire_editor.preflight import check_desktop


def open_window(files: list[Path], example: Path | None = None, *, inbox: bool = False) -> int:
    """Gives the exit status. Raises `Refusal` where no window can open."""
    check_desktop()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # unsaved work is offered back, as after any kill
    gc.disable()  # what imports make is kept for good, so looking through it for garbage is wasted, now and later
    import_module("PySide6.QtCore")
    # PySide reads the source of each module that is imported after it, to find switches that Loomwire does not use.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from loomwire_editor.window.application import run_window
    from loomwire_engine.expressions.parser import keep_tables
    from loomwire_engine.values.folders import data_folder

    keep_tables(data_folder() / "grammar.cache")
    return run_window(files, example, inbox=inbox)
