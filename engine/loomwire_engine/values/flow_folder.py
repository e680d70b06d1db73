"""Tells when a flow's folder is no longer where its run or its published version expects it."""

import os
from pathlib import Path

from loomwire_i18n import Reason, Refusal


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
