"""Large values and files: whole, kept once, and freed."""

from datetime import timedelta
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loomwire_engine.expressions.budget import join_lists, weigh
from loomwire_engine.store import blobs
from loomwire_engine.store.packing import ValueView
from loomwire_engine.store.stored_state import StoredState
from loomwire_engine.values import FileValue, dump_json
from loomwire_engine.values.hidden import NOTHING
from loomwire_engine.walk import RunState
from tests.engine.runtime.working import sleeping, started, together, woken
from tests.flows import flow, node, say
from tests.servers.web import Reply
from tests.stores import readable, refused, sql

SECRET = "example-value-41d7"
NAP = node("nap", "delay", for_="1h")


def noise(size, seed=0):
    return Random(seed).randbytes(size // 2).hex()


def size_of(store):
    tables = {"blob_pieces": "content", "ledger": "details"}
    return sum(sql(store, f"SELECT coalesce(sum(length({at})), 0) FROM {name}")[0][0] for name, at in tables.items())


LEAVES = st.sampled_from([None, True, 7, Decimal("1.50"), "", "é\0\ud800", noise(1500), noise(5000), SECRET])
FILES = st.sampled_from([b"", b"\xff", SECRET.encode()]).map(lambda content: FileValue.of([content], "a.bin"))
VALUES = st.recursive(
    LEAVES | FILES,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["file", "text", "shown", "key", SECRET]), inner)
        | st.builds(lambda item, other: join_lists([item] * 40, [other]), inner, inner)
    ),
    max_leaves=6,
)


def test_any_sequence_of_values_comes_back_whole_and_shows_no_secret(session, store):
    run = started(session, sleeping()).run.id

    @settings(max_examples=40)
    @given(st.lists(VALUES, min_size=1, max_size=3), st.booleans())
    def check(values, sensitive):
        hidden = NOTHING.with_secrets([SECRET]).with_paths(frozenset(["new"] * sensitive))
        stored, variables = StoredState(store), {}
        for value in values:
            variables = {"new": value, "old": None if sensitive else variables.get("new")}
            stored.set_state(RunState({}, None, [], {}, variables, [], hidden=hidden))
            with store.write() as connection:
                stored.write(connection, run)
            stored.mark_committed()
            with store.read() as connection:
                true, shown = (
                    StoredState.load(connection, stored.continuation, view)[0]
                    for view in (ValueView.TRUE, ValueView.MASKED)
                )
            assert dump_json(true.variables) == dump_json(variables)
            assert SECRET not in dump_json(shown.variables)
            assert weigh(true.variables["new"]) == weigh(value)

    check()
    assert SECRET.encode() not in readable(store)


def test_an_answer_is_kept_once_for_all_rounds_and_runs(session, store, web):
    body = dump_json({"rows": [noise(64, n) for n in range(3000)]}).encode()
    web.replies = [lambda handler: Reply(200, body, {"Set-Cookie": f"n={noise(20, len(web.requests))}"})(handler)]
    loop = node("r", "repeat", times="20", collect="got.body", save_as="all")
    fetching = flow("start > r:body > get", loop, node("get", "http", url=web.url, save_as="got", inside="r"))
    started(session, fetching)
    assert size_of(store) < len(body)
    before = size_of(store)
    assert len(started(session, fetching).variables["all"]) == 20
    assert size_of(store) - before < 20 * 5000


def test_a_list_that_grows_leaves_no_earlier_copies_behind(session, store):
    grow = node("add", "set", values={"rows": "{{ rows + [item] }}"}, inside="each")
    nodes = node("init", "set", values={"rows": []}), node("each", "foreach", items="input.items"), grow
    items = [noise(300, n) for n in range(60)]
    run = started(
        session, flow("start > init > each:body > add > nap", *nodes, NAP | {"in": "each"}), items=items
    ).run.id
    for _ in items:
        report = woken(session, run)
    assert report.variables == {"rows": items}
    assert (
        sql(store, "SELECT sum(size) FROM blobs JOIN holders USING (digest) WHERE NOT lasting")[0][0] < 2.2 * 60 * 300
    )
    assert sql(store, "SELECT count(*) FROM blobs") == sql(store, "SELECT count(*) FROM holders")


def test_pruning_frees_a_file_once_no_run_needs_it(session, store, tmp_path, monkeypatch):
    monkeypatch.setattr(blobs, "PIECES_AT_ONCE", 2)
    content = Random(0).randbytes(3 * blobs.PIECE)
    (scan := tmp_path / "scan.pdf").write_bytes(content)
    started(session, flow("start > a", say("a")), scan=scan)
    waiting = started(session, sleeping(), scan=scan).run.id
    scan.unlink()
    assert (session.runs.prune(timedelta()), sql(store, "SELECT count(*) FROM blob_pieces")) == (1, [(3,)])
    assert woken(session, waiting).state.input["scan"].read() == content
    assert (session.runs.prune(timedelta()), sql(store, "SELECT count(*) FROM blob_pieces")) == (1, [(0,)])


def test_an_upload_that_was_cut_off_is_finished_by_the_next(session, store, tmp_path):
    (scan := tmp_path / "scan.pdf").write_bytes(Random(0).randbytes(2 * blobs.PIECE + 1))
    session.runs.start(sleeping(), {"scan": scan})
    sql(store, "DELETE FROM blob_pieces WHERE number = 1")
    with refused("stored_value_missing"):
        session.runs.show(1).state.input["scan"].read()
    assert started(session, sleeping(), scan=scan).state.input["scan"].read() == scan.read_bytes()


@pytest.mark.parametrize("mark", [None, "NaN", True])
def test_data_that_looks_like_a_file_value_stays_data(session, tmp_path, mark):
    (scan := tmp_path / "scan.pdf").write_bytes(b"private")
    real = started(session, sleeping(), scan=scan).state.input["scan"]
    like = {"file": mark, **real.facts(), "address": list(real.address), "note": ':NaN,"'}
    for value in (like, [like] * 50, {"text": real.sha256}, real.sha256):
        assert woken(session, started(session, sleeping(), it=value).run.id).state.input == {"it": value}


def test_runs_that_take_and_drop_the_same_value_at_once_never_lose_it(session, store):
    def churn(run):
        stored = StoredState(store)
        for number in range(40):
            stored.set_state(RunState({}, noise(2000, number % 2), [], {}, {}, []))
            with store.write() as connection:
                stored.write(connection, run)
            stored.mark_committed()
            with store.read() as connection:
                assert StoredState.load(connection, stored.continuation, ValueView.SEALED)[0].input == noise(
                    2000, number % 2
                )

    runs = [session.runs.start(sleeping()) for _ in range(3)]
    for future in together(*(lambda run=run: churn(run) for run in runs)):
        future.result()
