import difflib
import json
import os

import pytest
from hypothesis import given, settings

from loomwire_engine.flow import dump_flow, flow_name, load_flow, parse_flow, save_flow
from loomwire_engine.values import dump_json, load_json
from loomwire_i18n import Refusal
from tests.flows import document, flow, node, say
from tests.generated import flows

PLAIN = flow("start > a", say("a", "café 承認", at=[1.5, 2]))


def nested(levels):
    """A flow with this many levels of JSON in all."""
    return '{"format": 1, "nodes": [], "extra": ' + "[" * (levels - 1) + "]" * (levels - 1) + "}"


@pytest.mark.parametrize(
    ("source", "code", "named"),
    [
        ("", "file_invalid", "empty"),
        ('{"format": 1,\n"nodes": [', "file_invalid", "line 2"),
        ('{"format": 1,\n\n"nodes": [],}', "file_invalid", "line 3"),
        (b'{"format": 1,\n"name": "caf\xe9"}', "file_invalid", "Line 2"),
        ('{"format": 1, "nodes": [{"id": "a", "id": "b"}]}', "file_invalid", "“id”"),
        ('{"format": 1, "nodes": [], "x": NaN}', "file_invalid", "NaN"),
        ("[]", "file_invalid", "object"),
        ({"nodes": []}, "file_invalid", "format"),
        ({"format": True, "nodes": []}, "file_invalid", "format"),
        ({"format": 0, "nodes": []}, "file_invalid", "format"),
        ({"format": 1}, "file_invalid", "nodes"),
        (document("", say("a b")), "file_invalid", "nodes[1].id"),
        (document("", say("a\n")), "file_invalid", "nodes[1].id"),
        (document("", say("a", at=["1", 2])), "file_invalid", "nodes[1].at[0]"),
        (document("", say("a", join="some")), "file_invalid", "any, all"),
        (document("") | {"wires": [{"source": "a", "to": "b"}]}, "file_invalid", "wires[0].from"),
        (document("", limits={"rounds": "5"}), "file_invalid", "limits.rounds"),
        ({"format": 2, "nodes": 7}, "format_newer", "2"),
        ({"format": 2, "nodes": [0] * 20_001}, "file_too_large", "20,000"),
        (nested(101), "file_too_large", "100"),
        ("[" * 50_000, "file_too_large", "100"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_file_and_the_cause(source, code, named):
    with pytest.raises(Refusal) as refused:
        parse_flow(dump_json(source) if isinstance(source, dict) else source, "x.flow.json")
    assert refused.value.reason.code == code
    assert named in str(refused.value.reason)
    assert "x.flow.json" in str(refused.value.reason)


def test_the_limits_themselves_are_allowed():
    assert parse_flow(nested(100), "x").nodes == ()
    assert len(flow("", *(node(f"n{number}", "note") for number in range(19_999))).nodes) == 20_000


def test_size_is_checked_before_content(tmp_path):
    with (tmp_path / "x").open("wb") as stream:
        stream.truncate(50 * 2**20 + 1)
    with pytest.raises(Refusal, match="50 MB"):
        load_flow(tmp_path / "x")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "a.b.flow.json"
    path.write_text(dump_flow(PLAIN).decode(), encoding=encoding, newline="\r\n")
    assert load_flow(path) == PLAIN
    assert flow_name(PLAIN, path) == "a.b"


def test_a_draft_is_saved_whole():
    text = """{"format": 1, "$schema": "x", "limits": {"rounds": 0, "fuel": 2},
      "nodes": [{"id": "a", "kind": "teleport", "in": "gone", "parent": "mine", "colour": null,
                 "config": {"z": 0.10, "a": [123456789012345678901234567890, "\\ud800\\u0000"]}},
                {"id": "a", "kind": "log"}],
      "wires": [{"from": "a", "to": "nowhere", "source": "mine", "model_extra": 1}]}"""
    saved = dump_flow(parse_flow(text, "x"))
    assert load_json(saved.decode()) == load_json(text)
    assert list(json.loads(saved)["nodes"][0]["config"]) == ["z", "a"]


@given(flows())
@settings(max_examples=30)
def test_saving_what_was_loaded_changes_no_byte(made):
    saved = dump_flow(made)
    assert parse_flow(saved, "x") == made
    assert dump_flow(parse_flow(saved, "x")) == saved


def test_a_changed_setting_is_one_line_of_a_diff():
    before, after = (dump_flow(flow("start > a", say("a", text, level="info"))).decode().splitlines() for text in "xy")
    assert [line.split() for line in difflib.ndiff(before, after) if line[0] in "+-"] == [
        ["-", '"message":', '"x",'],
        ["+", '"message":', '"y",'],
    ]


def test_a_save_that_fails_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    save_flow(PLAIN, tmp_path / "x")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="No space left"):
        save_flow(flow(""), tmp_path / "x")
    assert load_flow(tmp_path / "x") == PLAIN
    assert [path.name for path in tmp_path.iterdir()] == ["x"]


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_saving_keeps_a_link_and_the_files_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    save_flow(PLAIN, link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, load_flow(real)) == (True, 0o600, PLAIN)
