"""Where Loomwire keeps what belongs to the user."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """Holds the store, the window's settings and unsaved work. It may not exist yet."""
    return Path(os.environ.get("LOOMWIRE_HOME") or user_data_path("loomwire", appauthor=False))
