import os
import shutil
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from loomwire_engine.runtime import Worker
from loomwire_engine.runtime.triggers import folders
from loomwire_engine.runtime.triggers.folders import list_folder
from loomwire_engine.store import triggers
from tests.engine.runtime.working import eventually, standing_worker, together
from tests.engine.triggers.firing import NEEDS_A_NUMBER, no_writes
from tests.flows import node
from tests.stores import only_sqlite

pytestmark = pytest.mark.usefixtures("hurried")
MOVE_AWAY = node("away", "file", op="move", path="{{ input.path }}", to="done/")


@pytest.fixture
def drop(tmp_path):
    (tmp_path / "drop").mkdir()
    return tmp_path / "drop"


def test_a_file_gives_one_run_and_another_when_it_changes(site, drop):
    (drop / "a.csv").write_text("one")
    os.utime(drop / "a.csv", (0, 86400))
    site.publish("folder", path="drop")
    site.session.work()
    site.session.work()
    described = {"path": str(drop / "a.csv"), "name": "a.csv", "size": 3, "modified": "1970-01-02T00:00:00+00:00"}
    assert site.inputs() == [described]
    (drop / "a.csv").write_text("two")
    site.session.work()
    assert site.count() == 2


@only_sqlite
def test_a_file_that_is_being_written_waits_whatever_its_date(site, drop):
    site.publish("folder", path="drop")
    poller = site.poller("folder")
    for _ in range(4):
        with (drop / "big.csv").open("a") as growing:
            growing.write("row;")
        os.utime(drop / "big.csv", (0, 0))
        poller.poll()
        time.sleep(folders.SETTLE_SECONDS)
    assert site.count() == 0
    poller.poll()
    assert site.inputs("size") == [16]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("*", ["B.CSV", "a.csv", "e\u0301.txt"]),
        ("*.csv", ["B.CSV", "a.csv"]),
        ("\u00e9*", ["e\u0301.txt"]),
        ("*.tmp", ["c.TMP"]),
        (".*", [".a.csv"]),
    ],
)
def test_hidden_and_temporary_files_count_only_when_asked_for(drop, pattern, expected):
    litter = [".a.csv", "~$a.csv", "a.csv~", "c.TMP", "d.csv.crdownload", "f.csv", "f.csv.part", "Thumbs.db"]
    for name in ["a.csv", "B.CSV", "e\u0301.txt", *litter]:
        (drop / name).touch()
    (drop / "folder.csv").mkdir()
    assert sorted(list_folder(drop, pattern).files) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_names_reach_the_run_as_they_are(site, drop):
    names = ["{{ 1 }}.csv", "a\nb", " 100% 'sure' ", "請求書 🧾", "\udce9t\udce9.csv", "\x01" * 255, "-rf"]
    for name in names:
        (drop / name).touch()
    os.mkfifo(drop / "pipe")
    (drop / "nowhere").symlink_to("gone")
    site.publish("folder", path="drop", then=MOVE_AWAY, title="{{ input.name }}")
    site.session.work()
    assert sorted(site.inputs("name")) == sorted(names)
    assert sorted(each.name for each in (site.folder / "done").iterdir()) == sorted(names)


def test_a_file_that_its_run_moved_away_runs_again_when_put_back(site, drop):
    site.publish("folder", path="drop", then=MOVE_AWAY)
    (drop / "a.csv").touch()
    site.session.work()
    (site.folder / "done/a.csv").rename(drop / "a.csv")
    site.session.work()
    assert [run.status for run in site.session.runs.page()] == ["succeeded"] * 2


def test_a_worker_with_an_old_listing_does_not_repeat_a_file(site, drop, monkeypatch):
    site.publish("folder", path="drop", then=MOVE_AWAY)
    (drop / "a.csv").touch()
    slow = site.poller("folder")
    slow.poll()
    time.sleep(folders.SETTLE_SECONDS)

    def list_and_stall(*where):
        monkeypatch.setattr(folders, "list_folder", list_folder)
        listing = list_folder(*where)
        site.session.work()  # another worker fires the file, moves it away and forgets it
        return listing

    monkeypatch.setattr(folders, "list_folder", list_and_stall)
    slow.poll()
    slow.poll()
    assert site.inputs("name") == ["a.csv"]


def test_workers_that_race_share_the_files(site, drop):
    site.publish("folder", path="drop", then=MOVE_AWAY)
    names = [f"{number:02}.csv" for number in range(55)]
    for name in names:
        (drop / name).touch()
    for done in together(*(lambda: Worker(site.store).work(once=True) for _ in range(3))):
        done.result()
    site.session.work()
    assert site.inputs("name") == names


def test_publishing_again_repeats_no_file_and_loses_none(site, drop):
    for name in ("a.csv", "b.txt"):
        (drop / name).touch()
    for path, pattern in [("drop", "*.csv"), ("./drop/", "*.txt"), (str(drop), "*")]:
        site.publish("folder", path=path, pattern=pattern)
        site.session.work()
    site.session.flows.unpublish("it")
    (drop / "c.csv").touch()
    site.session.work()
    assert site.count() == 2
    site.publish("folder", path="drop")
    site.session.work()
    assert site.inputs("name") == ["a.csv", "b.txt", "c.csv"]


def test_the_name_that_a_download_reserves_waits_for_its_content(site, drop):
    site.publish("folder", path="drop", pattern="*.csv")
    (drop / "a.csv").touch()
    (drop / "a.x7Kq_2Lm.csv.part").write_text("one")
    site.session.work()
    (drop / "a.x7Kq_2Lm.csv.part").replace(drop / "a.csv")
    site.session.work()
    assert site.inputs("size") == [3]


@pytest.mark.parametrize("unpublishing", [False, True])
def test_handled_files_stay_handled_when_the_flows_folder_is_renamed(site, tmp_path, unpublishing):
    site.folder = tmp_path / "old"
    (site.folder / "drop").mkdir(parents=True)
    for name in ("same", "changed", "returning"):
        (site.folder / "drop" / name).touch()
    site.publish("folder", path="drop")
    site.session.work()
    site.folder = site.folder.rename(tmp_path / "new")
    site.session.work()
    (notice,) = site.notices()
    assert f"{tmp_path / 'old'} is not there" in notice
    for name in ("changed", "added"):
        (site.folder / "drop" / name).write_text("x")
    if unpublishing:
        site.session.flows.unpublish("it")
    site.publish("folder", path="drop", replace=not unpublishing)
    site.session.work()
    assert sorted(site.inputs("name")[3:]) == ["added", "changed"]
    (site.folder / "drop/returning").rename(tmp_path / "returning")
    site.session.work()
    (tmp_path / "returning").rename(site.folder / "drop/returning")
    site.publish("folder", path="drop", title="another version")
    site.session.work()
    assert site.inputs("name")[5:] == ["returning"]
    site.folder = site.folder.rename(tmp_path / "old")
    site.publish("folder", path="drop", replace=True)
    site.session.work()
    assert site.count() == 6


def test_a_watched_folder_that_is_renamed_keeps_its_handled_files_and_another_has_none(site, drop, tmp_path):
    names = [f"{number:02}.csv" for number in range(55)]
    for name in names:
        (drop / name).touch()
    site.publish("folder", path="drop")
    site.session.work()
    drop.rename(tmp_path / "renamed")
    (tmp_path / "other").mkdir()
    (tmp_path / "other/00.csv").write_text("a namesake")
    for path in ("renamed", "other", "renamed"):
        site.publish("folder", path=path)
        site.session.work()
    assert site.inputs("path")[len(names) :] == [str(tmp_path / "other/00.csv")]


def test_a_flow_does_not_depend_on_the_folder_from_which_its_path_was_typed(site, drop, tmp_path):
    (tmp_path / "here").mkdir()
    site.folder = tmp_path / "here/.."
    site.publish("folder", path="drop")
    (tmp_path / "here").rmdir()
    (drop / "a.csv").touch()
    site.session.work()
    assert site.inputs("name") == ["a.csv"]


def test_a_path_that_no_folder_can_have_is_mended_by_a_new_version(site, drop):
    (drop / "a.csv").touch()
    for path in ("gone", "\ud800", "drop"):
        site.publish("folder", path=path)
    site.session.work()
    assert site.inputs("name") == ["a.csv"]


def test_a_vanished_folder_is_reported_once_and_watched_when_it_is_back(site, drop, tmp_path):
    (tmp_path / "other").mkdir()
    (drop / "a.csv").touch()
    site.publish("folder", path="drop")
    site.publish("folder", name="other", path="other")
    with standing_worker(site.store), standing_worker(site.store):
        eventually(site.count)
        drop.rename(tmp_path / "unplugged")
        eventually(site.notices)
        (tmp_path / "other/b.csv").touch()
        eventually(lambda: site.count() == 2)
    site.session.work()
    (notice,) = site.notices()
    assert str(drop) in notice
    (tmp_path / "unplugged").rename(drop)
    (drop / "c.csv").touch()
    site.session.work()
    assert site.inputs("name") == ["a.csv", "b.csv", "c.csv"]
    shutil.rmtree(drop)
    site.session.work()
    assert len(site.notices()) == 2


def test_refused_files_are_reported_once_and_wait_for_a_better_version(site, drop):
    site.publish("folder", path="drop", inputs=NEEDS_A_NUMBER)
    for name in ("a.csv", "b.csv"):
        (drop / name).touch()
        site.session.work()
    assert (site.count(), len(site.notices())) == (0, 1)
    site.publish("folder", path="drop", inputs=[{"name": "name"}])
    site.session.work()
    assert site.inputs() == [{"name": "a.csv"}, {"name": "b.csv"}]


def test_a_firing_that_breaks_off_leaves_nothing_behind(site, drop, monkeypatch):
    site.publish("folder", path="drop")
    (drop / "a.csv").touch()
    with monkeypatch.context() as broken:
        broken.setattr(triggers, "note_files", None)
        site.session.work()
    assert (site.count(), len(site.notices())) == (0, 1)
    site.session.work()
    assert site.count() == 1


def test_an_idle_folder_only_reads(site, drop, monkeypatch):
    (drop / "a.csv").touch()
    site.publish("folder", path="drop")
    site.publish("folder", name="gone", path="gone")
    site.publish("folder", name="refusing", path="drop", inputs=NEEDS_A_NUMBER)
    site.session.work()
    with no_writes(site.store, monkeypatch):
        site.session.work()


@pytest.mark.parametrize("restarting", [False, True])
def test_files_stay_handled_while_their_mount_point_is_empty(site, drop, restarting):
    for name in ("a.csv", "b.csv"):
        (drop / name).touch()
    site.publish("folder", path="drop")
    poller = site.poller("folder")
    poller.fire_due()
    drive = drop.rename(site.folder / "drive")
    drop.mkdir()
    os.utime(drop, (0, 86400))
    (site.poller("folder") if restarting else poller).fire_due()
    (drive / "b.csv").rename(site.folder / "b.csv")
    drop.rmdir()
    drive.rename(drop)
    poller.fire_due()
    assert site.count() == 2
    (site.folder / "b.csv").rename(drop / "b.csv")  # this one did leave the drive
    poller.fire_due()
    assert site.inputs("name") == ["a.csv", "b.csv", "b.csv"]


@pytest.mark.parametrize(("other_device", "runs"), [(True, 1), (False, 2)])
def test_an_empty_folder_on_another_device_is_not_the_one_that_was_watched(site, drop, monkeypatch, other_device, runs):
    def stat(path, real=Path.stat, **options):
        found = real(path, **options)
        return (
            SimpleNamespace(st_dev=found.st_dev + other_device, st_mtime_ns=time.time_ns()) if path == drop else found
        )

    (drop / "a.csv").touch()
    site.publish("folder", path="drop")
    poller = site.poller("folder")
    poller.fire_due()
    away = (drop / "a.csv").rename(site.folder / "a.csv")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "stat", stat)
        poller.fire_due()
        poller.fire_due()
    away.rename(drop / "a.csv")
    poller.fire_due()
    assert site.count() == runs
