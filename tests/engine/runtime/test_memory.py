"""What runs remember: values, unseen items, expiry, whose memory it is, and what stays hidden."""

from datetime import timedelta
from decimal import Decimal
from hashlib import sha256

import pytest

from loomwire_engine import Session
from loomwire_engine.flow import dump_flow
from loomwire_engine.kinds.base.memory import digest_of
from loomwire_engine.store.memory import MemoryOwner
from loomwire_engine.values import FileValue
from loomwire_engine.values.hidden import MASK
from tests.engine.runtime.remembering import age, giving, memory, result, rows_in, unseen
from tests.engine.runtime.working import lines, started, worked
from tests.flows import flow, node, say
from tests.stores import only_sqlite, readable, refused, sql

SET = memory(op="set", value="{{ input.value }}")
ADD = memory(op="add", value="{{ input.value }}")
TOKEN = "tok-7f3a9c1e55d0"


def owner(session):
    [found] = session.memory.owners()
    return found


def test_a_value_is_kept_exactly_until_it_is_deleted(session):
    value = {"due": Decimal("19.99"), "id": 2**70, "text": "größer \0 😀", "none": None}
    assert result(session, memory(default="first")) == "first"
    result(session, SET, value=value)
    assert result(session, memory(default="first")) == value
    assert result(session, memory(key="other")) is None
    result(session, SET, value=None)
    assert result(session, memory(default="first")) is None
    started(session, flow("start > memory", node("memory", "memory", op="delete", key="k"), name="feed"))
    assert result(session, memory(default="first")) == "first"
    assert rows_in(session.store, "memory_keys") == 0


@only_sqlite
@pytest.mark.parametrize(
    ("settings", "added", "results"),
    [
        ({}, [0.1, 0.2, -1], [Decimal("0.1"), Decimal("0.3"), Decimal("-0.7")]),
        ({"value": None}, [0, 0], [1, 2]),
        ({"default": 100}, [1, 1], [101, 102]),
        ({}, ["a", 2, ["b", "c"]], [["a"], ["a", 2], ["a", 2, "b", "c"]]),
        ({"default": []}, [1, [[2]]], [[1], [1, [2]]]),
    ],
)
def test_add_sums_numbers_and_appends_to_lists(session, settings, added, results):
    step = memory(**{"op": "add", "value": "{{ input.value }}"} | settings)
    assert [result(session, step, value=each) for each in added] == results


@only_sqlite
@pytest.mark.parametrize(
    ("first", "then", "words"),
    [
        (ADD, memory(op="add", value="x"), "“Number”, and one of the type “Text” cannot be added"),
        (SET, unseen(), "holds a value"),
        (unseen(), SET, "holds the items that were seen"),
        (unseen(), memory(), "holds the items that were seen"),
    ],
)
def test_a_key_that_holds_something_else_is_left_as_it_is(session, first, then, words):
    result(session, first, value=5, rows=[1])
    before = session.memory.page(owner(session))
    report = started(session, giving(then), value=6, rows=[2])
    assert (report.error.code, words in str(report.error.reason)) == ("type_mismatch", True)
    assert session.memory.page(owner(session)) == before


def test_unseen_gives_each_item_once_and_compares_as_expressions_do(session):
    first = [1, "1", Decimal("1.0"), True, {"a": 1, "b": [2]}, "x" * 9000, "\0"]
    assert result(session, unseen(), rows=first) == [1, "1", True, {"a": 1, "b": [2]}, "x" * 9000, "\0"]
    later = [Decimal("1.00"), {"b": [Decimal("2.0")], "a": 1}, "x" * 9001, "x" * 9000, 2, "\0"]
    assert result(session, unseen(), rows=later) == ["x" * 9001, 2]
    assert result(session, unseen(key="k" * 9000), rows=[1]) == [1]
    assert result(session, unseen(key="k" * 9001), rows=[1]) == [1]


def test_digests_never_change_since_stores_hold_them():
    value = {"b": [Decimal("1.50"), None, True], "a": "é"}
    assert digest_of(value) == sha256(b'{"a":"\\u00e9","b":[1.5,null,true]}').digest()[:16]


@only_sqlite
@pytest.mark.parametrize("by", ["from.id", "No."])
def test_by_names_a_field_or_a_path_and_the_first_of_a_list_counts(session, by):
    rows = [{"from": {"id": id}, "No.": id, "at": at} for at, id in enumerate((7, 8, 7))]
    assert result(session, unseen(by=by), rows=rows) == rows[:2]


@only_sqlite
@pytest.mark.parametrize("odd", [{}, {"id": None}, {"id": " "}, 5])
def test_an_item_with_no_id_fails_the_step_and_uses_up_nothing(session, odd):
    report = started(session, giving(unseen(by="id")), rows=[{"id": 1}, odd])
    assert (report.error.code, report.error.reason.values["number"]) == ("memory_id_missing", 2)
    session.failed.resubmit(report.event.id, variables={"input.rows": [{"id": 1}, {"id": 2}]})
    assert worked(session, report.run.id).output == [{"id": 1}, {"id": 2}]


def test_a_failed_run_keeps_its_items_and_a_resubmit_handles_each_once(session):
    feed = flow(
        "start > memory > each:body > handle",
        unseen(),
        node("each", "foreach", items="got"),
        say("handle", "{{ item }}: {{ 6 / (item - input.bad) }}", inside="each"),
    )
    failed = started(session, feed, rows=[1, 2, 3], bad=2)
    assert (lines(failed), failed.variables["got"], failed.event is not None) == (["1: -6"], [1, 2, 3], True)
    assert lines(started(session, feed, rows=[1, 2, 3, 4], bad=1)) == ["4: 2"]
    session.runs.prune(timedelta())
    session.failed.resubmit(failed.event.id, variables={"input.bad": 0})
    assert lines(worked(session, failed.run.id)) == ["1: -6", "2: 3", "3: 2"]


def test_an_item_expires_only_once_it_has_left_the_list(session):
    step = unseen(keep="10h")
    assert result(session, step, rows=["stays", "leaves"]) == ["stays", "leaves"]
    for _ in range(2):
        age(session.store, 6)
        assert result(session, step, rows=["stays"]) == []
    assert rows_in(session.store, "memory_items") == 1
    assert result(session, step, rows=["stays", "leaves"]) == ["leaves"]
    age(session.store, 11)
    assert result(session, unseen(), rows=["stays"]) == ["stays"]
    assert rows_in(session.store, "memory_items") == 1


@only_sqlite
def test_a_keep_that_is_added_later_counts_from_then(session):
    result(session, unseen(), rows=[1, 2, 3])
    age(session.store, 100)
    assert result(session, unseen(keep="10h"), rows=[1]) == []
    age(session.store, 6)
    assert result(session, unseen(keep="10h"), rows=[2]) == []
    age(session.store, 6)
    assert result(session, unseen(keep="10h"), rows=[2, 3]) == [3]


def test_a_value_expires_and_pruning_removes_it(session):
    result(session, memory(op="add", keep="10h"))
    age(session.store, 6)
    assert result(session, memory(op="add", keep="10h")) == 2
    result(session, unseen(key="seen", keep="10h"), rows=[1, 2])
    age(session.store, 6)
    assert result(session, memory()) == 2
    age(session.store, 6)
    assert session.memory.owners() == []
    session.runs.prune(timedelta())
    assert (rows_in(session.store, "memory_keys"), rows_in(session.store, "memory_items")) == (0, 0)
    assert result(session, memory(op="add")) == 1


def saved(folder, file="feed", **top):
    folder.mkdir(exist_ok=True)
    path = folder / f"{file}.flow.json"
    path.write_bytes(dump_flow(giving(memory(op="add"), **top)))
    return path


@only_sqlite
def test_a_file_and_the_published_flow_have_a_memory_each(session, tmp_path):
    def count(run):
        return worked(session, run).output

    session.flows.publish(file := saved(tmp_path / "a"))
    assert [count(session.flows.start("feed")) for _ in range(2)] == [1, 2]
    assert [count(session.runs.start(file)) for _ in range(3)] == [1, 2, 3]
    assert count(session.runs.start(saved(tmp_path / "a", description="changed"))) == 4
    assert count(session.runs.start(tmp_path / "a" / ".." / "a" / file.name)) == 5
    assert count(session.runs.start(saved(tmp_path / "a", "copy"))) == 1
    assert count(session.runs.start(saved(tmp_path / "b"))) == 1
    session.flows.unpublish("feed")
    assert session.flows.publish(file).publication.number == 2
    assert count(session.flows.start("feed")) == 3
    call = node("call", "call", flow="feed", save_as="got")
    assert started(session, giving(call, name="caller")).output == 4


@only_sqlite
def test_flows_with_no_file_and_no_name_do_not_share(session):
    one, other = (giving(memory(op="add"), name=None, description=each) for each in "ab")
    assert [started(session, each).output for each in (one, other, one)] == [1, 1, 2]


@only_sqlite
def test_a_flow_from_another_folder_takes_over_a_memory_only_when_told(session, tmp_path):
    session.flows.publish(saved(tmp_path / "a"))
    worked(session, session.flows.start("feed"))
    session.flows.unpublish("feed")
    with refused("memory_name_taken"):
        session.flows.publish(saved(tmp_path / "b"))
    session.flows.publish(saved(tmp_path / "b"), replace=True)
    assert worked(session, session.flows.start("feed")).output == 2
    session.flows.unpublish("feed")
    session.memory.clear(MemoryOwner("feed"))
    session.flows.publish(saved(tmp_path / "a"))
    assert worked(session, session.flows.start("feed")).output == 1


def test_files_and_large_values_outlast_their_runs_and_go_when_replaced(session):
    value = {"file": FileValue.of([b"scan" * 1000], "a.pdf"), "rows": [f"row {n}" for n in range(2000)]}
    result(session, SET, value=value)
    assert session.runs.prune(timedelta()) == 1
    with Session() as later:
        found = result(later, memory())
        assert (found, found["file"].read()) == (value, b"scan" * 1000)
    session.runs.prune(timedelta())
    result(session, SET, value=0)
    assert rows_in(session.store, "blobs") == 0


def test_clearing_needs_rights_is_audited_and_leaves_nothing(session, person, monkeypatch):
    monkeypatch.setattr("loomwire_engine.runtime.memories.ROWS_SWEPT_AT_ONCE", 7)
    result(session, unseen(key="seen"), rows=list(range(30)))
    result(session, unseen(key="also"), rows=list(range(30)))
    result(session, SET, value="long " * 1000)
    session.runs.prune(timedelta())
    whose = owner(session)
    with refused("right_missing"):
        person("bo", "run").memory.clear(whose)
    session.memory.clear(whose, "also")
    assert [each.key for each in session.memory.page(whose)] == ["k", "seen"]
    with refused("memory_key_unknown"):
        session.memory.clear(whose, "also")
    session.memory.clear(whose)
    assert [rows_in(session.store, each) for each in ("memories", "memory_keys", "memory_items", "blobs")] == [0] * 4
    assert [each.details.get("key") for each in session.users.audit(10) if each.deed == "memory_cleared"] == [
        None,
        "also",
    ]
    assert result(session, unseen(key="seen"), rows=[1]) == [1]


@pytest.mark.parametrize(
    ("step", "given"),
    [
        (memory(op="set", value="{{ input.password }}"), {"password": TOKEN}),
        (memory(op="set", value={"a": ["Bearer {{ input.password }}"] * 300}), {"password": TOKEN}),
        (memory(op="add", value="{{ input.password }}"), {"password": TOKEN}),
        (memory(op="set", value="{{ input.parts | join }}", sensitive=True), {"parts": list(TOKEN)}),
    ],
)
def test_a_hidden_value_stays_hidden_in_the_store_and_in_later_runs(session, step, given):
    first = started(session, giving(step), **given)
    later = started(session, flow("start > memory > tell", memory(), say("tell", "{{ got }}"), name="feed"))
    assert MASK in lines(later)[0]
    assert session.runs.reveal(later.run.id).variables["got"] == session.runs.reveal(first.run.id).output
    assert TOKEN in str(session.runs.reveal(later.run.id).variables)
    assert TOKEN not in str(session.memory.page(owner(session)))
    assert TOKEN.encode() not in readable(session.store)


@only_sqlite
def test_a_hidden_file_is_kept_encrypted(session):
    trigger = node("start", "trigger", inputs=[{"name": "value", "type": "file", "sensitive": True}])
    started(session, giving(SET, trigger), value=FileValue.of([TOKEN.encode() * 99], "scan-of-a-passport.pdf"))
    session.runs.prune(timedelta())
    later = started(session, giving(memory()))
    assert (later.output, session.runs.reveal(later.run.id).output.read()) == (MASK, TOKEN.encode() * 99)
    assert TOKEN.encode() not in readable(session.store)


def test_hidden_keys_and_ids_cannot_be_guessed_and_are_found_either_way(session):
    assert result(session, unseen(), rows=["plain"]) == ["plain"]
    assert result(session, unseen(), rows=["plain", TOKEN], password=TOKEN) == [MASK]
    assert result(session, memory(op="add", key="{{ input.password }}"), password=TOKEN) == 1
    stored = sql(session.store, "SELECT digest FROM memory_items UNION SELECT digest FROM memory_keys")
    assert digest_of(TOKEN) not in [bytes(digest) for (digest,) in stored]
    assert TOKEN.encode() not in readable(session.store)
    assert result(session, unseen(), rows=["plain", TOKEN, "new"]) == ["new"]
    assert result(session, memory(op="add", key="{{ input.who }}"), who=TOKEN) == 2
    assert [each.key for each in session.memory.page(owner(session))] == [MASK, "k"]


@only_sqlite
def test_a_worker_without_the_key_leaves_the_run_and_a_lost_key_costs_only_its_values(session, monkeypatch, tmp_path):
    result(session, SET, value=TOKEN, password=TOKEN)
    result(session, memory(op="add", key="count"))
    monkeypatch.setenv("LOOMWIRE_HOME", str(tmp_path / "elsewhere"))
    with Session() as other:
        left = started(other, giving(memory()))
        assert (left.trouble.code, left.entries) == ("store_key_missing", [])
        other.keys.give_up(other.keys.all()[0].id)
    with Session() as other:
        assert worked(other, left.run.id).error.code == "memory_value_lost"
        assert result(other, memory(op="add", key="count")) == 2
        result(other, SET, value="new")
        assert result(other, memory()) == "new"


@only_sqlite
def test_a_list_beyond_the_limit_is_refused(session, monkeypatch):
    monkeypatch.setattr("loomwire_engine.kinds.memory.MAX_ITEMS", 2)
    assert started(session, giving(unseen()), rows=[1, 2, 3]).error.code == "memory_list_too_long"
    assert result(session, unseen(), rows=[1, 2]) == [1, 2]
