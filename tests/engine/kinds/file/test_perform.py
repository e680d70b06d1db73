import errno
import os
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from functools import partial
from pathlib import Path

import pytest

from loomwire_engine.effects.context import MAX_BYTES
from loomwire_engine.kinds.file import transfer
from loomwire_i18n import Refusal
from tests.engine.kinds.acting import act, verdict


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "flows").mkdir()
    (tmp_path / "flows" / "a.txt").write_text("a")
    return tmp_path / "flows"


@pytest.fixture
def do(folder):
    return partial(act, "file", folder)


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


@pytest.mark.parametrize(
    ("path", "content"),
    [("new/deep/b.txt", "é\r\nb\n"), ("b.JSON", {"id": 9007199254740993, "total": Decimal("0.10000000000000000001")})],
)
def test_what_is_written_is_read_back(do, folder, path, content):
    written = do(content, op="write", path=path, content="{{ input }}").value
    assert (written["path"], written["size"]) == (str(folder / path), (folder / path).stat().st_size)
    assert do(path=path).value == content


def test_the_encoding_is_utf8_unless_named(do, folder):
    (folder / "b.txt").write_bytes(b"a\ncaf\xe9")
    failure = do(path="b.txt")
    assert (verdict(failure), failure.data["row"], failure.data["setting"]) == ("fault file_unreadable", 2, "encoding")
    assert do(path="b.txt", encoding="windows-1252").value == "a\ncafé"
    assert verdict(do(op="write", path="a.txt", content="ж", encoding="windows-1252")) == "error file_unwritable"
    assert (folder / "a.txt").read_text() == "a"


def test_broken_json_names_its_line(do, folder):
    (folder / "b.json").write_text('{\n"a": 1,,\n}')
    failure = do(path="b.json")
    assert verdict(failure) == "fault file_unreadable"
    assert "line 2" in str(failure.reason)


@pytest.mark.parametrize("config", [{"op": "read"}, {"op": "list"}, {"op": "delete"}, {"op": "move", "to": "b"}])
def test_a_missing_file_is_a_fault(do, config):
    assert verdict(do(path="gone", **config)) == "fault file_not_found"


def test_only_plain_files_are_touched(do, folder):
    (folder / "inner").mkdir()
    os.mkfifo(folder / "pipe")
    for path in ("inner", "pipe"):
        assert verdict(do(path=path)) == verdict(do(op="delete", path=path)) == "fault file_unreadable"
        assert verdict(do(op="append", path=path, content="x")) == "error file_unwritable"


def test_too_large_a_file_is_an_error(do, folder):
    os.truncate(folder / "a.txt", MAX_BYTES + 1)
    assert verdict(do(path="a.txt")) == "error file_too_large"


@pytest.mark.parametrize("path", ["../kept.txt", "x/../../kept.txt", "{outside}/kept.txt", "up/kept.txt", "link", ".."])
@pytest.mark.parametrize("op", ["read", "list", "write", "append", "copy", "move", "delete"])
def test_a_path_stays_in_its_folder(do, folder, tmp_path, op, path):
    (tmp_path / "kept.txt").write_text("kept")
    (folder / "up").symlink_to(tmp_path)
    (folder / "link").symlink_to(tmp_path / "kept.txt")
    path = path.format(outside=tmp_path)
    assert verdict(do(op=op, path=path, content="x", to="b")) == "fault path_outside_folder"
    assert verdict(do(op="move", path="a.txt", to=path)) == "fault path_outside_folder"
    assert (tmp_path / "kept.txt").read_text() == "kept"


def test_links_that_dangle_or_circle_are_no_way_out(do, folder, tmp_path):
    (folder / "dangling").symlink_to(tmp_path / "new.txt")
    (folder / "circle").symlink_to("circle")
    (folder / "up").symlink_to(tmp_path)
    for path in ("dangling", "circle/../up/new.txt"):
        assert verdict(do(op="write", path=path, content="x")).startswith("fault")
    assert not (tmp_path / "new.txt").exists()


@pytest.mark.parametrize("path", ["a\0b", "\ud800", "x" * 5000, "a.txt/b", ""])
def test_an_impossible_path_gets_its_own_reason(do, path):
    for op in ("read", "write"):
        assert do(path, op=op, path="{{ input }}", content="x").code.startswith(("file_", "request_invalid"))


def test_a_list_holds_the_matching_files_by_name(do, folder, tmp_path):
    for path in (folder / "c.CSV", folder / "b.csv", folder / ".hidden.csv", tmp_path / "outside"):
        path.write_text("x")
    (folder / "folder.csv").mkdir()
    (folder / "link.csv").symlink_to(tmp_path / "outside")
    os.utime(folder / "b.csv", (0, 86_400))
    first, second = do(op="list", pattern="*.csv").value
    assert first == {"path": str(folder / "b.csv"), "name": "b.csv", "size": 1, "modified": "1970-01-02T00:00:00+00:00"}
    assert do(path=second["path"], format="text").value == "x"
    assert verdict(do(op="list", pattern="../*")) == "error request_invalid"


def test_a_list_leaves_out_temporary_and_unfinished_files(do, folder):
    for name in ("~$a.xlsx", "b.x7Kq.csv.part", "c.tmp"):
        (folder / name).write_text("x")
    for name in ("b.csv", "empty.csv"):
        (folder / name).touch()

    def listed(**settings):
        return [each["name"] for each in do(op="list", **settings).value]

    assert (listed(), listed(pattern="*.tmp")) == (["a.txt", "empty.csv"], ["c.tmp"])
    (folder / "b.x7Kq.csv.part").replace(folder / "b.csv")
    assert listed(pattern="*.csv") == ["b.csv", "empty.csv"]


@pytest.mark.parametrize(
    "config",
    [
        {"op": "read", "path": "a.txt"},
        {"op": "list"},
        {"op": "delete", "path": "a.txt"},
        {"op": "append", "path": "log.txt", "content": "x"},
        {"op": "write", "folder": "out", "path": "b.txt", "content": "x"},
        {"op": "write", "folder": "../out", "path": "b.txt", "content": "x"},
        {"op": "write", "folder": "ROOT/flows/out", "path": "b.txt", "content": "x"},
        {"op": "write", "folder": "ROOT", "path": "flows/b.txt", "content": "x"},
        {"op": "copy", "folder": "ROOT/moved", "path": "a.txt", "to_folder": "done"},
        {"op": "move", "folder": "ROOT", "path": "moved/a.txt", "to": "flows/"},
    ],
)
def test_a_flows_folder_that_was_renamed_is_not_made_anew(do, folder, tmp_path, config):
    folder.rename(tmp_path / "moved")
    failure = do(**{key: value.replace("ROOT", str(tmp_path)) for key, value in config.items()})
    assert (verdict(failure), names(tmp_path)) == ("error flow_folder_gone", ["moved", "moved/a.txt"])
    assert str(folder) in str(failure.reason)


def test_a_full_path_elsewhere_needs_no_flows_folder(tmp_path):
    act("file", tmp_path / "gone", op="write", folder=str(tmp_path / "out"), path="a.txt", content="x")
    assert names(tmp_path) == ["out", "out/a.txt"]


def test_copy_move_and_delete(do, folder, tmp_path):
    do(op="copy", path="a.txt", to="b.txt")
    do(op="copy", path="a.txt", to="kept/")
    moved = do(op="move", path="b.txt", to_folder="../done").value
    do(op="delete", path="a.txt")
    assert (names(folder), names(tmp_path / "done")) == (["kept", "kept/a.txt"], ["b.txt"])
    assert Path(moved["path"]).read_text() == "a"


def test_moving_or_deleting_a_link_leaves_its_target(do, folder):
    for name in ("one", "two"):
        (folder / name).symlink_to("a.txt")
    do(op="delete", path="one")
    do(op="move", path="two", to="inner/two")
    assert (names(folder), (folder / "inner/two").read_text()) == (["a.txt", "inner", "inner/two"], "a")


@pytest.mark.parametrize("op", ["copy", "move"])
@pytest.mark.parametrize("links", [True, False], ids=["with hard links", "without"])
def test_of_two_that_race_for_a_name_one_wins(do, folder, monkeypatch, op, links):
    def unsupported(*_):
        raise OSError(errno.EPERM, "no hard links")

    if not links:
        monkeypatch.setattr(os, "link", unsupported)
    for number in range(8):
        (folder / str(number)).write_text(str(number))
    with ThreadPoolExecutor(8) as pool:
        verdicts = list(pool.map(lambda number: verdict(do(op=op, path=str(number), to="won")), range(8)))
    assert sorted(verdicts) == ["done"] + ["fault file_exists"] * 7
    assert (folder / "won").read_text() == str(verdicts.index("done"))
    assert len(names(folder)) == (10 if op == "copy" else 9)


@pytest.mark.skipif(not Path("/dev/shm").is_dir(), reason="there is no second file system")
def test_a_move_to_another_file_system(do, folder):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as elsewhere:
        do(op="move", path="a.txt", to_folder=elsewhere)
        assert (names(folder), names(Path(elsewhere))) == ([], ["a.txt"])


def test_a_cancelled_copy_leaves_nothing(folder):
    cancelled = threading.Event()
    cancelled.set()
    with pytest.raises(Refusal):
        transfer.copy(folder / "a.txt", folder / "b.txt", cancelled)
    assert names(folder) == ["a.txt"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("path", "expected"),
    [("b.txt", '{"n": "é"}{"n": "b"}'), ("b.json", [{"n": "é"}, {"n": "b"}]), ("b.csv", [{"n": "é"}, {"n": "b"}])],
)
def test_append_creates_the_file_and_adds_to_it(do, encoding, path, expected):
    for name in "éb":
        do(op="append", path=path, content={"n": name}, encoding=encoding)
    assert do(path=path, encoding=encoding).value == expected


def test_append_to_json_needs_a_list(do, folder):
    (folder / "b.json").write_text("{}")
    assert verdict(do(op="append", path="b.json", content=1)) == "fault file_unreadable"
    assert (folder / "b.json").read_text() == "{}"


@pytest.mark.parametrize("path", ["b.csv", "b.json"])
def test_appends_at_the_same_time_lose_nothing(do, path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: do(op="append", path=path, content={"n": number, "m": "x"}), range(40)))
    assert sorted(int(row["n"]) for row in do(path=path).value) == list(range(40))


@pytest.mark.parametrize(("op", "path"), [("write", "a.txt"), ("append", "a.txt"), ("append", "b.json")])
def test_with_no_room_the_file_stays_as_it_was(do, folder, op, path):
    resource = pytest.importorskip("resource")
    (folder / "b.json").write_text("[1]")
    before, limits = (folder / path).read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, limits[1]))
    try:
        failure = do(op=op, path=path, content="x" * 2**21)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (verdict(failure), (folder / path).read_bytes()) == ("error file_unwritable", before)
    assert names(folder) == ["a.txt", "b.json"]
