"""The folders that Loomwire relies on: the user's data folder, and the folder of a flow."""

import os
from pathlib import Path

from platformdirs import user_data_path

from loomwire_i18n import Reason, Refusal


def data_folder() -> Path:
    """Holds the store, the window's settings and unsaved work. It may not exist yet."""
    return Path(os.environ.get("LOOMWIRE_HOME") or user_data_path("loomwire", appauthor=False))


def require_flow_folder(folder: Path, named: str | Path = "") -> None:
    """Refuses if the flow's folder is gone, and the path `named` starts from it or leads into it.

    A full path to elsewhere passes, since a worker on another machine may never have had the folder.
    """
    real = os.path.realpath(folder)
    try:
        Path(real).stat()
    except (FileNotFoundError, NotADirectoryError):
        path = os.path.expanduser(named)  # noqa: PTH111 (Path's raises for "~nobody")
        if not Path(path).is_absolute() or Path(os.path.realpath(path)).is_relative_to(real):
            raise Refusal(Reason("flow_folder_gone", folder=str(folder))) from None
    except OSError:
        return  # it may well be there, and whatever uses it says what is wrong
