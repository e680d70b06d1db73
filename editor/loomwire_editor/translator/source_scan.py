"""Reads the source for the places of all keys, in a process that then ends, whether or not the window is still there.

A busy thread would keep the window waiting for the interpreter at every event.
"""

import json
import subprocess
import sys
from concurrent.futures import Future
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from threading import Thread

from loomwire_i18n.translating.source import places_by_key
from loomwire_i18n.translating.stack import FileLine


@cache
def locations() -> Future[dict[str, list[FileLine]]]:
    """By key. It takes seconds, so it is done once, and quitting does not wait for it."""
    found: Future[dict[str, list[FileLine]]] = Future()
    Thread(target=_scan, args=(found,), daemon=True).start()
    return found


def _scan(found: Future[dict[str, list[FileLine]]]) -> None:
    try:
        printed = subprocess.check_output(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        listed = json.loads(printed)
    except (OSError, ValueError, subprocess.CalledProcessError):
        listed = {}  # one can translate without them
    found.set_result({key: [FileLine(Path(file), line) for file, line in each] for key, each in listed.items()})


def main() -> None:
    with redirect_stdout(sys.stderr):  # a plug-in may print
        from loomwire_engine.cli.i18n import all_uses

        places = places_by_key(all_uses())
    json.dump(places, sys.stdout, default=str)


if __name__ == "__main__":
    main()
