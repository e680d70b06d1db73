"""Real workers, and what Linux says of a process."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.stores import PASSWORD

LOOMWIRE = (sys.executable, "-m", "loomwire_editor")


@contextmanager
def worker_at(session, *options):
    location = session.store.location
    login = {"LOOMWIRE_DB": location, "LOOMWIRE_USER": session.account, "LOOMWIRE_PASSWORD": PASSWORD}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*LOOMWIRE, "worker", *options], env=os.environ | login, **quiet) as process:
        try:
            yield process
        finally:
            process.terminate()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def _facts(pid):
    """Numbered as in proc(5)."""
    return dict(enumerate(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split(), 3))


def parent_of(pid):
    return int(_facts(pid)[4])


def resident_bytes(pid):
    return int(_facts(pid)[24]) * os.sysconf("SC_PAGE_SIZE")


def peak_bytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024


def cpu_seconds(pid):
    """With that of its children that have ended."""
    facts = _facts(pid)
    return sum(int(facts[field]) for field in (14, 15, 16, 17)) / os.sysconf("SC_CLK_TCK")
