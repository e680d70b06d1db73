"""What only a process of its own can show."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.flows import say

LOOMWIRE = shutil.which("loomwire", path=sysconfig.get_path("scripts"))


def launch(*arguments, **environment):
    return subprocess.run([LOOMWIRE, *arguments], env=os.environ | environment, capture_output=True, check=True)


@pytest.mark.parametrize("line", ["--help", "validate main.flow.json"])
def test_neither_qt_nor_the_store_is_loaded(loomwire, tmp_path, line):
    loomwire.save("start > a", say("a", "{{ 1 }}"))
    timings = launch(*line.split(), PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    loaded = {row.rpartition("|")[2].strip().partition(".")[0] for row in timings.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"PySide6", "sqlalchemy"}
    assert not (tmp_path / "store.db").exists()


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("val", "validate"), ("runs ca", "cancel"), ("run x --de", "--detach"), ("users grant ada decide_", "decide_own")],
)
def test_the_shell_is_told_what_may_come_next(typed, offered):
    asked = {"COMP_WORDS": f"loomwire {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert launch(_LOOMWIRE_COMPLETE="complete_bash", **asked).stdout.decode().split() == [offered]


def test_a_terminal_that_knows_only_ascii_gets_escapes(loomwire):
    loomwire.save("start > a", say("a", "é"))
    assert rb"\xe9" in launch("outline", "main.flow.json", PYTHONIOENCODING="ascii").stdout


def test_the_schema_is_utf_8_whatever_the_code_page():
    assert "’" in launch("schema", PYTHONIOENCODING="cp1252").stdout.decode("utf-8")


def test_help_keeps_the_brackets_of_an_options_value():
    assert b"--listen [HOST:]PORT" in launch("worker", "--help").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_a_reader_that_has_had_enough_causes_no_traceback():
    with subprocess.Popen([LOOMWIRE, "schema"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("line", ["schema", "--version", "--version --json"])
def test_output_to_a_full_disk_is_refused_in_a_sentence(line):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([LOOMWIRE, *line.split()], stdout=full, stderr=subprocess.PIPE, check=False)
    assert done.returncode == 2
    (sentence,) = done.stderr.splitlines()
    assert b"could not be written" in sentence
