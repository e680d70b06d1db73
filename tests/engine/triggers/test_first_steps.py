"""The steps that a webhook's run takes in the commit that stores it."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from loomwire_engine.debug.replay import replay
from loomwire_engine.runtime import Worker, first_steps
from loomwire_engine.runtime.triggers.bodies import Body
from loomwire_engine.runtime.triggers.webhooks import Delivery, Webhooks
from tests.flows import flow, node, say
from tests.stores import only_sqlite, readable, sql

ONE = node("one", "set", values={"n": 1})
MUCH_WORK = "{{ [[1 + a + b for a in ROW] | sum for b in ROW] | sum }}".replace("ROW", str([0] * 200))
ANSWER = node("answer", "respond", json="{{ [run.id, n] }}")


@pytest.fixture
def start(site, monkeypatch):
    """Has a worker that is about to begin take one request. Gives what its caller learns at once."""
    monkeypatch.setattr(first_steps, "CPU_SECONDS", 60)

    def start(paths, *nodes, standing=True, visited=True, pool=None, **top):
        made = flow(paths, node("start", "trigger", on="webhook", title="Run {{ run.flow }}"), *nodes, name="it", **top)
        publication, _, token, _ = site.session.flows.publish(
            made, path=site.folder / "it.flow.json", new_token=True, pool=pool
        )
        for each in publication.version.program.nodes.values() if visited else ():
            _ = each.reads
        hooks = Webhooks(site.store, worker := Worker(site.store))
        worker._is_standing, worker._most_threads = standing, 0  # so it claims nothing
        return hooks.accept(hooks.open(Delivery("it", headers={"authorization": f"Bearer {token}"})), Body())

    return start


def nodes_of(site, run):
    return [entry.node for entry in site.session.runs.show(run).entries]


def test_a_short_run_needs_one_commit_and_is_stored_as_a_workers_is(site, start, monkeypatch):
    @contextmanager
    def write(real=site.store.write):
        with real() as connection:
            yield connection
        commits.append(sql_count())

    def sql_count():
        with site.store.read() as connection:
            return connection.exec_driver_sql("SELECT count(*) FROM ledger").scalar()

    nodes = (
        ONE,
        node("each", "foreach", items="[0, 1, 2]", collect="item * 2", save_as="all"),
        say("tell", "{{ item }}", inside="each"),
        node("large", "set", values={"text": "{{ n }}" + "a" * 5000}),
        node("notice", "notify", title="Got {{ n }}"),
        ANSWER,
    )
    paths, commits = "start > one > each:body > tell, each > large > notice > answer", []
    by_worker = start(paths, *nodes, standing=False)
    site.session.work()
    monkeypatch.setattr(site.store, "write", write)
    at_once = start(paths, *nodes)
    assert (by_worker.response, at_once.response["json"], commits[1:]) == (None, [at_once.run, 1], [18])

    def stored(run):
        report = site.session.runs.show(run)
        entries = [replace(each, started_at=None, ended_at=None) for each in report.entries[:-1]]
        return report.status, report.run.title, report.variables, entries, [line.text for line in report.log]

    debugger, caveat = replay(site.session.runs.record(at_once.run))
    assert (caveat, debugger.timeline.last.variables) == (None, site.session.runs.show(at_once.run).variables)
    assert stored(at_once.run) == stored(by_worker.run)
    assert [each.run for each in site.session.notices.page()] == [at_once.run, by_worker.run]
    assert [sql(site.store, f"SELECT count(*) FROM {table}") for table in ("waits", "responses")] == [[(0,)], [(2,)]]


@only_sqlite
@pytest.mark.parametrize(
    ("other", "status"),
    [
        (node("other", "file", op="write", path="out.txt", content="a"), "succeeded"),
        (node("other", "memory", op="get", key="k"), "succeeded"),
        (node("other", "delay", for_="1h"), "waiting"),
        (node("other", "approval", title="ok?"), "waiting"),
        (node("other", "set", values={"x": "{{ input.missing }}"}), "failed"),
        (node("other", "fault", code="no"), "faulted"),
        (node("other", "set", values={"x": MUCH_WORK}), "succeeded"),
    ],
    ids=["effect", "memory", "delay", "approval", "error", "fault", "much work"],
)
def test_any_other_step_is_left_to_the_worker(site, start, other, status):
    accepted = start("start > one > answer > other", ONE, ANSWER, other)
    assert (accepted.response["json"], nodes_of(site, accepted.run)) == ([accepted.run, 1], ["start", "one", "answer"])
    assert not (site.folder / "out.txt").exists()
    site.session.work()
    report = site.session.runs.show(accepted.run)
    assert (report.status, report.variables["n"]) == (status, 1)
    assert len(site.session.failed.page()) == (status == "failed")


@only_sqlite
def test_a_versions_first_run_has_the_worker_parse_its_expressions(site, start):
    first = start("start > one > answer", ONE, ANSWER, visited=False)
    site.session.work()
    second = start("start > one > answer", ONE, ANSWER, visited=False)
    assert (first.response, second.response["json"]) == (None, [second.run, 1])


@only_sqlite
def test_much_work_is_no_error_for_a_port_to_take(site, start):
    much = node("much", "set", values={"x": MUCH_WORK})
    run = start("start > much:error > oops", much, say("oops")).run
    site.session.work()
    assert (nodes_of(site, run), site.session.runs.show(run).variables) == (["start", "much"], {"x": 200**2})


@only_sqlite
def test_a_long_loop_is_handed_over_in_its_middle(site, start, monkeypatch):
    monkeypatch.setattr(first_steps, "CPU_SECONDS", 0.003)
    loop = (
        node("each", "foreach", items=str([0] * 2000)),
        node("add", "set", inside="each", values={"n": "{{ n + 1 }}"}),
    )
    run = start("start > one > each:body > add", ONE, *loop, limits={"rounds": 2000, "visits": 3000}).run
    assert len(nodes_of(site, run)) < 2000
    site.session.work()
    assert (len(nodes_of(site, run)), site.session.runs.show(run).variables) == (2003, {"n": 2001})


@only_sqlite
@pytest.mark.parametrize("settings", [{"pool": "other"}, {"limits": {"concurrent": 1}}], ids=["pool", "limit"])
def test_a_run_that_may_not_begin_here_and_now_takes_no_step(site, start, settings):
    assert nodes_of(site, start("start > one", ONE, **settings).run) == []


def test_what_they_hide_is_not_readable_and_the_caller_gets_it_whole(site, start):
    pin = node("pin", "set", values={"pin": "{{ 'example' }}-{{ 4470 + 1 }}"}, sensitive=True)
    tell = node("tell", "notify", title="It is {{ pin }}")
    accepted = start("start > pin > tell > answer", pin, tell, node("answer", "respond", json="{{ [pin] }}"))
    assert accepted.response["json"] == ["example-4471"]
    assert b"example-4471" not in readable(site.store)
