"""The Python peers, which are no dependencies of Loomwire and so have an environment of their own."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

from platformdirs import user_cache_path

CACHE = user_cache_path("loomwire-benchmarks")
GIVEN = "LOOMWIRE_PEERS_PYTHON"
REQUIREMENTS = (
    "langgraph==1.3.6",
    "langgraph-checkpoint-sqlite==3.2.0",
    "NodeGraphQt==0.6.44",
    "PySide6-Essentials",
    "setuptools",  # NodeGraphQt imports distutils
)


def peers_python():
    """The Python that has the peers: the one that was given, or else one that is installed on first use and kept."""
    if given := os.environ.get(GIVEN):
        return Path(given).absolute()
    folder = CACHE / f"python-{hashlib.sha256(repr((sys.version, REQUIREMENTS)).encode()).hexdigest()[:12]}"
    python, ready = folder / "bin/python", folder / "ready"
    if not ready.exists():
        print(f"Installing the peers in {folder}", file=sys.stderr)
        venv.create(folder, clear=True, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *REQUIREMENTS], stdout=sys.stderr, check=True)
        ready.touch()
    return python
