import re
import shutil
from decimal import Decimal
from importlib.resources import files
from pathlib import Path

import pytest

import loomwire_engine
from loomwire_engine import FlowInvalid, Refusal, RunStatus, Session
from tests.flows import flow, node, say

MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_manuals_example_works(tmp_path, monkeypatch, capsys):
    shutil.copy(files("loomwire_resources") / "examples/big-invoices/big-invoices.flow.json", tmp_path)
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], {})
    assert capsys.readouterr().out == "succeeded ['Booked A-1']\n"


@pytest.mark.parametrize("name", loomwire_engine.__all__)
def test_each_name_is_there_and_in_the_manual(name):
    assert getattr(loomwire_engine, name).__name__ == name
    assert name in dir(loomwire_engine)
    assert f"`{name}" in MANUAL


def test_floats_go_in_as_they_print_and_come_back_as_decimals():
    with Session() as session:
        run = session.runs.start(flow("start > end", node("end", "stop", output="{{ input | sum }}")), (0.1, 0.2))
        assert session.runs.show(run).status is RunStatus.QUEUED
        session.work()
        assert session.runs.show(run).output == Decimal("0.3")


def test_refusals_start_no_run():
    with Session() as session:
        with pytest.raises(FlowInvalid) as invalid:
            session.runs.start(flow("start > a > a", say("a")))
        assert [finding.code for finding in invalid.value.findings] == ["wire_backward"]
        with pytest.raises(Refusal):
            session.runs.start(flow(""), {"when": object()})
        assert session.runs.page() == []
