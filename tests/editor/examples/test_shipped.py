import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices

from loomwire_editor.examples.copies import copy_example
from loomwire_editor.window.welcome import ExampleCard, example_summaries, goal_headings
from loomwire_engine.cli.app import main
from loomwire_engine.flow import dump_flow, load_flow, save_flow
from loomwire_engine.validation import Validator
from loomwire_i18n import set_language
from loomwire_resources import HERE, examples, goal_of, kinds_taught

FLOWS = sorted(HERE.glob("examples/*/*.flow.json"))


def test_every_folder_has_a_card():
    assert {file.parent.name for file in FLOWS} == examples().keys() == example_summaries().keys()
    assert set(map(goal_of, examples())) == goal_headings().keys()


@pytest.mark.parametrize("name", examples())
def test_a_card_shows_kinds_that_its_example_has(name):
    flows = map(load_flow, examples()[name].parent.glob("*.flow.json"))
    assert set(kinds_taught(name)) <= {node.kind for flow in flows for node in flow.nodes}


@pytest.mark.parametrize("file", FLOWS, ids=lambda file: file.name)
def test_a_flow_is_as_saved_has_no_findings_and_is_covered_by_its_cases(file, tmp_path, capsys):
    save_flow(flow := load_flow(file), saved := tmp_path / file.name)
    assert saved.read_text(encoding="utf-8") == file.read_text(encoding="utf-8")
    assert Validator().check(flow).findings == []
    assert main(["test", str(file)]) == 0
    count = sum(node.kind != "note" for node in flow.nodes)
    assert f"Nodes covered: {count} of {count}." in capsys.readouterr().out


def test_a_copy_is_used_again_until_it_is_changed(tmp_path):
    shipped = examples()["expenses"]
    first = copy_example(shipped, tmp_path)
    first.with_name("summary.xlsx").touch()
    assert copy_example(shipped, tmp_path) == first
    first.with_name("expenses.xlsx").write_text("mine")
    second = copy_example(shipped, tmp_path)
    assert (second.parent.name, first.with_name("expenses.xlsx").read_text()) == ("expenses-2", "mine")
    assert dump_flow(load_flow(second)) == dump_flow(load_flow(shipped))


def test_the_demo_command_serves_a_run_on_the_command_line(tmp_path):
    argv = [sys.executable, "-m", "loomwire_editor", "demo", str(tmp_path)]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as demo:
        try:
            assert "http://127.0.0.1:" in demo.stdout.readline()
            flow = tmp_path / "rolling-patch" / "rolling-patch.flow.json"
            assert main(["run", str(flow), "--wait", "--set", 'servers=["web-1"]']) == 0
        finally:
            demo.terminate()


def test_a_wide_card_asks_for_no_more_height_than_its_text_needs(qtbot):
    set_language("de")
    qtbot.addWidget(card := ExampleCard("expenses", example_summaries()["expenses"]))
    assert card.minimumSizeHint().height() <= card.heightForWidth(600)


class FileManager(QObject):
    @Slot(QUrl)
    def show(self, url):
        self.shown = Path(url.toLocalFile())


def test_enter_opens_a_card_and_a_command_shows_the_copys_folder(visit):
    user = visit(store=False)
    user.tab_to("example:reminder")
    user.keys("Return")
    QDesktopServices.setUrlHandler("file", manager := FileManager(), "show")
    user.shell.registry["show_folder"].trigger()
    QDesktopServices.unsetUrlHandler("file")
    assert (manager.shown / "reminder.flow.json") == user.document.path
