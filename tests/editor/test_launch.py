import os
import subprocess
import sys
from pathlib import Path

import pytest

from loomwire_editor.preflight import Library, libraries_missing
from tests.benchmarks.launch import largest_example, launch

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


# Each is slow to load, and has no part in a first frame.
LATER = (
    *("aiosmtpd", "alembic", "argon2", "asyncio", "httpx2", "jinja2", "networkx", "rich", "sqlalchemy", "typer"),
    *("loomwire_engine.cli", "loomwire_engine.runtime", "loomwire_engine.debug.mutation", "loomwire_i18n.translating"),
    *(
        "loomwire_editor.inbox",
        "loomwire_editor.settings",
        "loomwire_editor.translator.model",
        "loomwire_editor.runs.view",
    ),
    *("loomwire_editor.starting.input_dialog", "loomwire_editor.debugger.cases.dialog"),
)


def test_the_first_frame_comes_before_what_it_does_not_need_and_the_store_opens_after_it(tmp_path):
    (tmp_path / "grammar.cache").write_bytes(b"cut sho")
    loaded = launch(tmp_path, "-m", "tests.benchmarks.launch_run", largest_example())["modules"]
    assert [name for name in LATER if name in loaded] == []
    assert "loomwire_editor.canvas.view" in loaded
    assert (tmp_path / "store.db").exists()
    assert (tmp_path / "grammar.cache").stat().st_size > 1000
