"""Not losing work."""

import errno
import json
import os
from functools import partial

import pytest

from loomwire_editor.preferences import Key
from loomwire_engine.flow import dump_flow, load_flow, save_flow
from loomwire_resources import examples
from tests.flows import document, flow, node, say


@pytest.fixture
def visit(visit):
    return partial(visit, store=False)


@pytest.fixture
def path(tmp_path):
    save_flow(flow("start > a", say("a", at=[260, 0])), path := tmp_path / "mine.flow.json")
    return path


def relabel(user, text, name="a"):
    user.hand.click(user.hand.head(name))
    user.settle()
    user.fill("label", text)


def labels(path):
    return [each.label for each in load_flow(path).nodes if each.label]


def tabs(user):
    bar = user.shell.design.tabs
    return [bar.tabText(place) for place in range(bar.count())]


def test_an_edit_marks_the_tab_and_saving_clears_it(visit, path):
    user = visit(path)
    relabel(user, "Hello")
    assert (tabs(user), labels(path)) == (["mine •"], [])
    user.keys("Ctrl+S")
    assert (tabs(user), labels(path)) == (["mine"], ["Hello"])


def test_a_new_flow_asks_for_a_name_and_gets_the_ending(visit, tmp_path):
    user = visit()
    user.click("new_flow")
    user.keys("Ctrl+S")
    user.name_file(tmp_path / "fresh")
    assert [each.kind for each in load_flow(tmp_path / "fresh.flow.json").nodes] == ["trigger"]
    assert tabs(user) == ["fresh"]


def test_each_tab_has_its_own_history_and_a_file_opens_once(visit, path, tmp_path):
    save_flow(flow("start > a", say("a", at=[260, 0])), other := tmp_path / "R&D.flow.json")
    user = visit(path, other, path)
    relabel(user, "Hello")
    user.keys("Ctrl+PgDown", "Ctrl+Z")
    assert tabs(user) == ["mine •", "R&&D"]
    user.keys("Ctrl+PgUp", "Ctrl+Z")
    assert tabs(user) == ["mine", "R&&D"]


@pytest.mark.parametrize(
    ("answer", "left", "saved"), [("Cancel", ["mine •"], []), ("Save", [], ["Hello"]), ("Don’t save", [], [])]
)
def test_closing_a_tab_with_edits_asks(visit, path, answer, left, saved):
    user = visit(path)
    relabel(user, "Hello")
    user.keys("Ctrl+W")
    user.press(answer)
    assert (tabs(user), labels(path)) == (left, saved)


def test_closing_the_window_asks_and_the_next_one_reopens_the_file(visit, path):
    user = visit(path)
    relabel(user, "Hello")
    user.keys("Ctrl+Q")
    assert user.window.isVisible()
    user.press("Save")
    assert (user.window.isVisible(), labels(path)) == (False, ["Hello"])
    again = visit()
    again.workspace.reopen_last()
    assert tabs(again) == ["mine"]
    assert again.window.context.preferences.texts(Key.RECENT) == [str(path)]
    assert again.window.context.recovery.leftovers() == []


def test_a_full_disk_leaves_the_file_whole_and_the_edits_open(visit, path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    user, before = visit(path), path.read_bytes()
    relabel(user, "Hello")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        user.keys("Ctrl+S")
    assert os.strerror(errno.ENOSPC) in user.reads()
    assert (path.read_bytes(), tabs(user)) == (before, ["mine •"])
    assert [each.name for each in path.parent.glob("*mine*")] == [path.name]
    user.press("Save as…")
    user.name_file(elsewhere := path.with_name("elsewhere.flow.json"))
    assert labels(elsewhere) == ["Hello"]


def test_a_folder_that_has_gone_is_named_and_the_edits_stay(visit, tmp_path):
    (folder := tmp_path / "usb").mkdir()
    save_flow(flow("start > a", say("a", at=[260, 0])), path := folder / "mine.flow.json")
    user = visit(path)
    relabel(user, "Hello")
    folder.rename(tmp_path / "unplugged")
    user.keys("Ctrl+S")
    assert str(path) in user.reads()
    assert user.document.node("a").label == "Hello"


def test_a_change_from_outside_is_reloaded(visit, path):
    user = visit(path)
    save_flow(flow("start > a", say("a", label="Theirs")), path)
    user.until(lambda: user.document.node("a").label == "Theirs")
    assert tabs(user) == ["mine"]


@pytest.mark.parametrize("noticed", [True, False])
def test_a_change_from_outside_and_edits_are_both_kept(visit, path, noticed):
    user = visit(path)
    relabel(user, "Mine")
    save_flow(flow("start > a", say("a", label="Theirs")), path)
    if noticed:
        user.workspace.check_files()
    user.keys("Ctrl+S")
    assert (labels(path), labels(path.with_name("mine-edited.flow.json"))) == (["Theirs"], ["Mine"])
    assert tabs(user) == ["mine-edited", "mine"]
    assert "mine-edited.flow.json" in user.reads()


def test_a_file_broken_from_outside_leaves_the_drawing(visit, path):
    user = visit(path)
    path.write_text('{\n"format": 1,\n<<<<<<< HEAD\n')
    user.workspace.check_files()
    assert "line 3" in user.reads()
    assert [each.id for each in user.document.flow.nodes] == ["start", "a"]


def test_a_broken_file_is_refused_with_its_line(visit, path):
    path.write_text('{\n"format": 1,\n"nodes": [}\n')
    user = visit(path)
    assert "line 3" in user.reads()
    assert tabs(user) == []


def test_a_draft_with_unknown_kinds_and_keys_saves_whole(visit, path):
    odd = node("odd", "teleport", at=[500, 0], where={"z": 1, "a": [2]}) | {"colour": "red"}
    path.write_text(json.dumps(document("start > a > odd:beam > gone", say("a", at=[260, 0]), odd, owner="us")))
    user = visit(path)
    relabel(user, "Hello")
    user.keys("Ctrl+S")
    saved = json.loads(path.read_text())
    assert (saved["nodes"][2], saved["owner"], saved["wires"][2]["to"]) == (odd, "us", "gone")


def test_an_example_opens_as_a_copy(visit):
    name, shipped = next(iter(examples().items()))
    before = shipped.read_bytes()
    user = visit()
    user.click(f"example:{name}")
    assert dump_flow(user.document.flow) == dump_flow(load_flow(shipped))
    user.canvas.add_node("log")
    user.keys("Ctrl+S")
    assert user.document.path != shipped
    assert (shipped.read_bytes(), tabs(user)) == (before, [name])


def test_a_window_leaves_alone_the_unsaved_work_of_one_that_is_still_open(visit, path):
    user = visit(path)
    relabel(user, "Hello")
    assert user.window.context.recovery.write()
    assert visit().window.context.recovery.leftovers() == []


def test_export_writes_the_chosen_picture(visit, path):
    user = visit(path)
    user.keys("Ctrl+E")
    user.name_file(picture := path.with_name("mine.svg"))
    assert b"<svg" in picture.read_bytes()
