import threading
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import pytest

from loomwire_engine.values.file_value import MAX_FILE_BYTES, Interruption
from loomwire_i18n import Refusal
from tests.engine.kinds.acting import act, effect_of, verdict
from tests.engine.kinds.filing import BYTES, cut_off, file_of
from tests.servers.web import Reply, web_service

PDF = file_of(BYTES, "a.pdf")


@pytest.fixture
def do(tmp_path):
    return partial(act, "file", tmp_path)


def test_a_file_is_read_as_it_is_at_that_moment(do, tmp_path):
    (tmp_path / "a.json").write_bytes(BYTES)
    got = do(path="a.json", format="file").value
    (tmp_path / "a.json").write_bytes(b"later")
    assert (got, got.read()) == (file_of(BYTES, "a.json", "application/json"), BYTES)
    assert [verdict(do(path=path, format="file")) for path in ("none", ".", "../a")] == [
        "fault file_not_found",
        "fault file_unreadable",
        "fault path_outside_folder",
    ]


def test_a_file_over_the_limit_is_refused_unread(do, tmp_path):
    with (tmp_path / "sparse").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    failure = do(path="sparse", format="file")
    (tmp_path / "sparse").unlink()
    assert verdict(failure) == "error file_too_large"


@pytest.mark.parametrize("settings", [{}, {"encoding": "utf-16"}, {"format": "json"}, {"format": "file"}])
@pytest.mark.parametrize("name", ["a.pdf", "a.json", "a.csv"])
def test_content_is_written_and_appended_byte_for_byte(do, tmp_path, name, settings):
    for op, times in (("append", 1), ("append", 2), ("write", 1)):
        assert do(PDF, op=op, path=name, content="{{ input }}", **settings).value["size"] == times * len(BYTES)
        assert (tmp_path / name).read_bytes() == BYTES * times


@pytest.mark.parametrize(
    "config",
    [
        {"path": "a.json", "content": {"a": ["{{ input }}"]}},
        {"path": "a.csv", "content": [{"a": "{{ input }}"}]},
        {"path": "a.csv", "content": {"a": {"b": "{{ input }}"}}},
        {"path": "a.txt", "content": "{{ input }}\n"},
        {"path": "a.pdf", "content": "{{ input.name }}", "format": "file"},
    ],
)
def test_content_of_the_wrong_type_is_refused_before_the_effect(config):
    with pytest.raises(Refusal) as refused:
        effect_of("file", PDF, op="write", **config)
    assert refused.value.reason.code == "type_mismatch"


@pytest.mark.parametrize("op", ["write", "append"])
def test_a_write_that_breaks_off_leaves_the_file_as_it_was(do, tmp_path, op):
    def chunks():
        yield b"a"
        cancelled.set()
        yield b"b"

    (tmp_path / "a").write_bytes(b"old")
    write, cancelled = partial(do, op=op, path="a", content="{{ input }}"), threading.Event()
    with pytest.raises(Interruption):
        write(cut_off(Interruption))
    assert verdict(write(replace(PDF, chunks=chunks), around={"cancelled": cancelled})) == "error service_unavailable"
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@contextmanager
def little_room():
    """No file of this process can grow past 1.5 MB."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (3 * 2**19, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_temporary_disk_is_named(do, tmp_path):
    (tmp_path / "a").write_bytes(BYTES)
    with web_service() as service, little_room():
        service.replies = [Reply(200, BYTES, {"Content-Type": "image/png"})]
        failures = [
            do(path="a", format="file"),
            act("http", tmp_path, url=service.url),
            act("command", tmp_path, server="local", argv=["cat", "a"]),
        ]
        unwritten = do(PDF, op="write", path="b", content="{{ input }}")
    assert ["folder for temporary files" in str(each.reason) for each in failures] == [True] * 3
    assert (verdict(unwritten), (tmp_path / "b").exists()) == ("error file_unwritable", False)
