"""What the machine says about its user: their languages, and their folder."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path


def user_catalogs() -> Path:
    """The user's own catalogs. The folder may not exist."""
    home = os.environ.get("LOOMWIRE_HOME")
    if not home:
        from platformdirs import user_data_dir

        home = user_data_dir("loomwire", appauthor=False)
    return Path(home) / "catalogs"


def preferred_locales() -> Iterator[str]:
    """Names such as `de_AT.UTF-8` or `pt-BR`, the most wanted first."""
    yield from os.environ.get("LANGUAGE", "").split(":")
    if named := next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None):
        yield named
    elif sys.platform == "win32":
        import ctypes
        import locale

        yield locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif sys.platform == "darwin":
        import plistlib
        from contextlib import suppress

        # A program that the Finder starts gets no LANG.
        with suppress(OSError, ValueError):
            settings = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
            yield from settings.get("AppleLanguages", ())
