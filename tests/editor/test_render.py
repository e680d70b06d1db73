"""`loomwire render`, as a process with no screen."""

import json
import os
import subprocess
import sys

import pytest

from tests.flows import document, say


@pytest.fixture
def render(tmp_path):
    (tmp_path / "hello.flow.json").write_text(json.dumps(document("start > a", say("a", label="Say hello"))))
    screenless = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}

    def render(*arguments):
        command = [sys.executable, "-m", "loomwire_editor", "render", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=screenless, capture_output=True, text=True, check=False)

    return render


def test_it_draws_a_flow(render, tmp_path):
    done = render("hello.flow.json", "-o", "hello.svg")
    assert (done.returncode, done.stderr) == (0, "")
    assert "hello.svg" in done.stdout
    assert ">Say hello</text>" in (tmp_path / "hello.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("file", "target", "blamed"), [("hello.flow.json", "out.gif", "out.gif"), ("gone.flow.json", "out.png", "gone")]
)
def test_a_refusal_names_its_cause(render, tmp_path, file, target, blamed):
    done = render(file, "-o", target)
    assert done.returncode != 0
    assert blamed in done.stderr
    assert "Traceback" not in done.stderr
    assert not (tmp_path / target).exists()
