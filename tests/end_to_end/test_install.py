"""Loomwire as a stranger gets it: in a new environment, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path

import pytest

from loomwire_editor.examples.demo_server import free_ports
from tests.end_to_end import job_results as results
from tests.servers.programs import require_program
from tests.servers.systemd import until

ROOT = Path(__file__).parents[2]
PROJECT = ("pyproject.toml", "README.md", ".gitignore", "editor", "engine", "i18n", "resources")

pytestmark = pytest.mark.skipif(not os.environ.get("CI"), reason="it needs the package index and minutes: set CI=1")


def away_from_checkout(folder, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    return {"cwd": folder, "env": environment, "encoding": "utf-8"}


def run(*command, folder, status=0, **variables):
    ended = subprocess.run(command, **away_from_checkout(folder, **variables), capture_output=True, timeout=900)
    assert (ended.returncode, "Traceback" in ended.stderr) == (status, False), ended.stdout + ended.stderr
    return ended.stdout


@contextmanager
def left_running(*command, folder):
    with subprocess.Popen(command, **away_from_checkout(folder), stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            yield
        finally:
            process.kill()


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT, folder=folder)
    (built,) = folder.glob("loomwire-*-py3-none-any.whl")
    return built


def git_url(folder):
    """Of a new repository, so that it holds today's files whether or not they are committed."""
    git = [require_program("git", "git"), "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for name in PROJECT:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Loomwire"]):
        run(*git, *words, folder=folder)
    return f"git+{folder.as_uri()}"


@pytest.fixture
def programs(tmp_path):
    """The folder of the new environment's programs."""
    programs = tmp_path / "environment" / ("Scripts" if sys.platform == "win32" else "bin")
    run(sys.executable, "-m", "venv", programs.parent, folder=tmp_path)
    yield programs
    shutil.rmtree(programs.parent, ignore_errors=True)  # it is large, and pytest would keep it


def test_it_works_once_installed(programs, tmp_path, monkeypatch):
    """One environment serves both ways, since installing the dependencies takes most of the time."""
    for source in (wheel, git_url):
        (folder := tmp_path / source.__name__ / "work").mkdir(parents=True)
        (built := folder.with_name("source")).mkdir()
        monkeypatch.setenv("LOOMWIRE_HOME", str(folder / "home"))
        monkeypatch.setenv("LOOMWIRE_DB", str(folder / "store.db"))
        run(programs / "python", "-m", "pip", "uninstall", "--yes", "loomwire", folder=folder)
        run(programs / "python", "-m", "pip", "install", "--no-compile", source(built), folder=folder)
        check_commands_and_window(programs, folder)
        check_five_jobs(programs, folder)


def check_commands_and_window(programs, folder):
    def loomwire(*words):
        return run(programs / "loomwire", *words, folder=folder)

    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert loomwire("--version") == f"loomwire {version}\n"
    assert complete(programs, "loomwire val") == ["validate"]

    (examples,) = programs.parent.glob("**/loomwire_resources/examples")
    tested = loomwire("test", examples, "--junit", "results.xml")
    shipped = [json.loads(file.read_bytes()) for file in (ROOT / "resources").rglob("*.test.json")]
    cases = sum(len(each["cases"]) for each in shipped)
    assert (folder / "results.xml").read_text(encoding="utf-8").count("<testcase ") == cases >= 10, tested

    small = 'invoices=[{"id": "A-1", "total": 5}]'
    assert "Booked A-1" in loomwire("run", examples / "big-invoices" / "big-invoices.flow.json", "--set", small)

    seen = json.loads(run(programs / "python", "-P", Path(__file__).with_name("installed_window.py"), folder=folder))
    assert all(Path(source).is_relative_to(programs.parent) for source in seen["sources"])
    assert (seen["app_icon"], set(seen["icons"]), seen["styled"], seen["run"]) == (True, {True}, True, "waiting")
    assert len(set(seen["save_as"])) == 9, seen["save_as"]


def check_five_jobs(programs, folder):
    def flow(name):
        return folder / name / f"{name}.flow.json"

    loomwire, port = programs / "loomwire", free_ports().http
    worker = (loomwire, "worker", f"--listen={port}", f"--public-url=http://127.0.0.1:{port}")
    with left_running(loomwire, "demo", folder, folder=folder), left_running(*worker, folder=folder):
        run(loomwire, "run", flow("expenses"), "--detach", folder=folder, status=3)
        run(loomwire, "publish", flow("order-status"), folder=folder)
        for name in ("morning-digest", "file-pdfs", "sort-tickets"):
            run(loomwire, "run", flow(name), "--wait", folder=folder)
        until(lambda: len(results.approval_links()) == 6)
        results.decide_by_links()
        until(flow("expenses").with_name("summary.xlsx").exists)
        results.check_digests(results.mails("open issues"))
        results.check_books(folder / "expenses")
        results.check_filed(folder / "file-pdfs")
        results.check_answers()
        results.check_routed()


def complete(programs, typed):
    """What bash offers on Tab, with the script that Loomwire gives it."""
    script = f"""
        eval "$(loomwire --show-completion)"
        COMP_WORDS=({typed}) COMP_CWORD=1
        _loomwire_completion loomwire
        echo "${{COMPREPLY[@]}}"
    """
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    return run(require_program("bash", "bash"), "-c", script, folder=programs, PATH=path).split()
