"""The process that reads the source for the places of the keys."""

import os
import select
import subprocess
import sys

import pytest

# Each process that it starts holds the pipe open, so the pipe ends when the last of them does.
WINDOW = """
import os, signal, subprocess, sys
from loomwire_editor.translator.source_scan import locations

class Holding(subprocess.Popen):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options, pass_fds=[int(sys.argv[1])])
        os.write(int(sys.argv[1]), b"started")
        os.kill(os.getpid(), signal.SIGKILL)

subprocess.Popen = Holding
locations().result()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="passes a pipe on")
def test_the_scan_ends_by_itself_after_the_window_is_killed():
    read, write = os.pipe()
    with os.fdopen(read, "rb", buffering=0) as pipe:
        subprocess.run([sys.executable, "-c", WINDOW, str(write)], pass_fds=[write], timeout=60)
        os.close(write)
        assert pipe.read(7) == b"started"
        assert select.select([pipe], [], [], 60)[0]
        assert pipe.read(1) == b""
