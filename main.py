"""Starts Loomwire from a checkout. Its dependencies must be installed."""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    roots = [str(Path(__file__).resolve().parent / root) for root in ("editor", "engine", "i18n", "resources")]
    sys.path[:0] = roots
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [*roots, os.environ.get("PYTHONPATH")]))  # for the worker
    from loomwire_editor.preflight import not_installed

    try:
        from loomwire_editor.launch import main
    except ModuleNotFoundError as missing:
        sys.exit(not_installed(missing))
    sys.exit(main())
