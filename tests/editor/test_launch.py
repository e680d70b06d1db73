import os
import subprocess
import sys
from pathlib import Path

import pytest

from loomwire_editor.preflight import Library, libraries_missing

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a screen or Qt's libraries")


def start(*arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    command = [sys.executable, Path(__file__).parents[2] / "main.py", *arguments]
    return subprocess.run(command, env=environment | variables, capture_output=True, text=True, timeout=60)


@linux_only
@pytest.mark.parametrize(("variables", "cause"), [({}, "DISPLAY"), ({"DISPLAY": "no screen"}, "no screen")])
def test_with_no_screen_it_says_so_and_does_not_abort(variables, cause):
    ended = start(**variables)
    assert (ended.returncode, cause in ended.stderr, "Traceback" in ended.stderr) == (2, True, False)


@linux_only
def test_only_the_missing_libraries_are_named_with_the_line_that_installs_them():
    message = str(libraries_missing([Library("libc.so.6", "libc6"), Library("libabsent.so.9", "libabsent9")]))
    assert "libabsent.so.9" in message
    assert " install " in message
    assert "libc" not in message


def test_an_unknown_example_lists_those_there_are():
    ended = start("edit", "--example", "nope")
    assert (ended.returncode, "invoices" in ended.stderr) == (2, True)
