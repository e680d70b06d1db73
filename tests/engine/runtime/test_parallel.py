"""Rounds side by side, on a real store and a real server."""

import itertools
import threading
import time
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import pytest

from loomwire_engine import Right
from loomwire_engine.runtime import Worker
from loomwire_engine.runtime.steps import BATCH_SECONDS
from loomwire_engine.values.hidden import MASK
from tests.engine.runtime.calling import QUOTE, runs_of
from tests.engine.runtime.working import PATIENCE, eventually, lines, standing_worker, started, woken, worked
from tests.engine.walk.walking import Walked
from tests.flows import flow, node, say
from tests.servers.web import Reply
from tests.stores import only_sqlite, readable, sql

ROOMY = {"limits": {"rounds": 10_000, "visits": 100_000}}
END = node("end", "stop", output="{{ all }}")


def each(items="input.items", **settings):
    return node(
        "each", "foreach", **{"items": items, "parallel": "all", "collect": "item", "save_as": "all"} | settings
    )


def inner(id, kind, **settings):
    return node(id, kind, inside="each", **settings)


def fan(web, method="GET", more="", nodes=(), **settings):
    get = inner("get", "http", method=method, url=web.url + "/{{ item }}", save_as="got")
    loop = each(**{"collect": "got.body | number"} | settings)
    return flow(f"start > each:body > get, each > end, {more}", loop, get, END, *nodes, **ROOMY)


def echo(web, before=lambda number: None, failing=()):
    def reply(handler):
        number = int(handler.path[1:])
        before(number)
        Reply(500 if number in failing else 200, b"%d" % number)(handler)

    web.replies = [reply]


def asked(web):
    return sorted(int(request.path[1:]) for request in web.requests)


class Gauge:
    """Holds requests until `width` are under way, and notes the most that ever were."""

    def __init__(self, width):
        self.now, self.most, self._lock, self._gate = 0, 0, threading.Lock(), threading.Barrier(width)

    def __call__(self, number):
        with self._lock:
            self.now += 1
            self.most = max(self.most, self.now)
        self._gate.wait(PATIENCE)
        time.sleep(0.02 * (-number % 3))
        with self._lock:
            self.now -= 1


@pytest.mark.parametrize(("parallel", "slots"), [(4, 32), ("all", 4)])
def test_so_many_at_a_time_and_results_in_the_order_of_the_items(session, web, parallel, slots):
    echo(web, gauge := Gauge(4))
    run = session.runs.start(fan(web, parallel=parallel), {"items": list(range(12))})
    Worker(session.store, slots=slots).work(once=True)
    report = session.runs.show(run)
    assert (report.output, gauge.most, report.variables.keys()) == (list(range(12)), 4, {"all"})
    assert sorted(step.last.rounds for step in report.steps if step.last.node == "get") == [(n + 1,) for n in range(12)]
    assert sql(session.store, "SELECT count(*) FROM rounds") == [(0,)]


def test_a_wide_loop_takes_turns_with_other_runs(session, web):
    others = threading.Event()
    echo(web, lambda number: others.set() if number < 0 else others.wait(0.05))
    wide = session.runs.start(fan(web), {"items": list(range(400))})
    with standing_worker(session.store, slots=2):
        eventually(lambda: web.requests)
        session.runs.start(flow("start > get", node("get", "http", url=f"{web.url}/-1")))
        assert others.wait(PATIENCE)
        session.runs.cancel(wide)
    assert [request.path for request in web.requests].index("/-1") < 300


@pytest.mark.parametrize("parallel", [1, "all"])
def test_a_rate_spaces_the_starts_also_across_restarts(session, parallel):
    loop = each(parallel=parallel, rate={"rounds": 4, "per": "1s"})
    run = session.runs.start(flow("start > each:body > a", loop, say("a", inside="each")), {"items": [1, 2, 3]})
    report = eventually(lambda: (found := worked(session, run)).status == "succeeded" and found)
    starts = [step.started_at for step in report.steps if step.last.node == "a"]
    assert [(later - earlier).total_seconds() >= 0.24 for earlier, later in pairwise(starts)] == [True, True]


ASKING = flow(
    "start > each:body > none > ask:approved > nap > call, each > end",
    each(collect="[item, got.price]"),
    inner("none", "set", values={"got": {"price": None}}),
    inner("ask", "approval", title="{{ item }}"),
    inner("nap", "delay", for_="1h"),
    inner("call", "call", flow="quote", input={"symbol": "{{ item }}"}, save_as="got"),
    END,
)


def test_each_round_waits_by_itself(session, person):
    session.flows.publish(QUOTE)
    boss, run = person("boss", Right.DECIDE), started(session, ASKING, items=["slow", "known"]).run.id
    second, first = sorted(session.approvals.page(), key=lambda approval: approval.title)
    boss.approvals.approve(second.id)
    assert [row.status for row, _ in worked(session, run).rounds] == ["waiting", "waiting"]
    report = woken(session, run)
    assert (report.status, [row.key.number for row, _ in report.rounds]) == ("waiting", [1])
    boss.approvals.approve(first.id)
    worked(session, run)
    assert [row.status for row, _ in woken(session, run).rounds] == ["calling"]
    session.runs.wake(runs_of(session, "quote")[-1].run.id)
    assert worked(session, run).output == [["slow", 40], ["known", 40]]


def test_cancelling_withdraws_every_rounds_approvals_and_calls(session, person):
    session.flows.publish(QUOTE)
    run = started(session, ASKING, items=["slow", "slow", "slow"]).run.id
    person("boss", Right.DECIDE).approvals.approve(session.approvals.page()[0].id)
    worked(session, run)
    woken(session, run)
    session.runs.cancel(run)
    assert (session.approvals.page(), [each.status for each in runs_of(session, "quote")]) == ([], ["cancelled"])


def test_a_round_awaits_a_call_that_was_made_before_the_loop(session):
    session.flows.publish(QUOTE)
    call = node("call", "call", flow="quote", input={"symbol": "slow"}, mode="deferred", save_as="ticket")
    wait = inner("wait", "await", ticket="{{ ticket }}", save_as="got")
    drawn = flow("start > call > each:body > wait, each > end", call, each(collect="got.price"), wait, END)
    run = started(session, drawn, items=[1, 2]).run.id
    session.runs.wake(runs_of(session, "quote")[0].run.id)
    assert worked(session, run).output == [40, 40]


def test_after_a_failure_the_others_finish_their_action_and_a_resubmit_repeats_only_what_failed(session, web):
    gate = threading.Barrier(4)
    echo(web, lambda number: (gate.wait(PATIENCE), time.sleep({3: 0}.get(number, 0.3))), failing=(2, 3))
    after = inner("after", "log", message="{{ item }}")
    report = started(session, fan(web, "POST", "get > after", [after], parallel=4), items=[1, 2, 3, 4, 5, 6])
    assert (report.status, asked(web), lines(report)) == ("failed", [1, 2, 3, 4], [])
    assert (report.variables_in_scope["item"], len(session.failed.page())) == (2, 1)
    echo(web)
    session.failed.resubmit(report.event.id)
    assert worked(session, report.run.id).output == [1, 2, 3, 4, 5, 6]
    assert asked(web) == [1, 2, 2, 3, 3, 4, 5, 6]


def test_declaring_done_repeats_no_other_rounds_failed_step(session, web):
    echo(web, Gauge(3), failing=(1, 3))
    report = started(session, fan(web, "POST"), items=[1, 2, 3])
    for item in (1, 3):
        assert report.variables_in_scope["item"] == item
        session.failed.declare_done(report.event.id, result={"body": -item})
        report = worked(session, report.run.id)
    assert (report.output, asked(web)) == ([-1, 2, -3], [1, 2, 3])


def test_declaring_done_in_a_called_run_repeats_no_other_rounds_call(session, web):
    echo(web, Gauge(2), failing=(1, 2))
    pay = node("pay", "http", method="POST", url=web.url + "/{{ input.n }}")
    session.flows.publish(flow("start > pay", pay, name="pay"))
    call = inner("call", "call", flow="pay", input={"n": "{{ item }}"})
    report = started(session, flow("start > each:body > call, each > end", each(), call, END), items=[1, 2])
    for _ in range(2):
        session.failed.declare_done(report.event.id)
        report = worked(session, report.run.id)
    assert (report.output, asked(web)) == ([1, 2], [1, 2])


@only_sqlite
@pytest.mark.parametrize("moves", range(1, 8))
@pytest.mark.parametrize("failing", [(1, 2, 3), (1,), (1, 3)])
def test_a_round_that_ends_just_as_its_loop_fails_goes_on_after_a_repair(session, monkeypatch, failing, moves):
    """A commit can fall between a round's last step and the move that tells its loop."""
    clock = SimpleNamespace(monotonic=itertools.count(0, BATCH_SECONDS / (moves + 0.5)).__next__)
    monkeypatch.setattr("loomwire_engine.runtime.parallel.time", clock)
    divide = node("divide", "set", values={"q": f"{{{{ 1 / (0 if input.n in {list(failing)} else 1) }}}}"})
    session.flows.publish(flow("start > divide", divide, name="pay"), pool="later")
    call = inner("call", "call", flow="pay", input={"n": "{{ item }}"})
    run = started(session, flow("start > each:body > call, each > end", each(), call, END), items=[1, 2, 3]).run.id
    for _ in failing:
        Worker(session.store, pools=["later"]).work(once=True)  # so that the rounds get their answers together
        session.failed.declare_done(worked(session, run).event.id)
    worked(session, run)
    Worker(session.store, pools=["later"]).work(once=True)
    assert worked(session, run).output == [1, 2, 3]


def test_the_loops_error_port_takes_the_earliest_failure_and_withdraws_what_was_asked(session, web):
    echo(web, lambda number: time.sleep(0.3 * (number == 1)), failing=(1, 2))
    nodes = (
        inner("pick", "if", when="item > 0"),
        inner("ask", "approval", title="May I?"),
        say("caught", "{{ error.data.body }}"),
    )
    get = inner("get", "http", method="POST", url=web.url + "/{{ item }}")
    paths = "start > each:body > pick:true > get, pick:false > ask, each:error > caught"
    report = started(session, flow(paths, each(), get, *nodes), items=[0, 1, 2])
    assert (report.status, lines(report)) == ("succeeded", ["1"])
    assert [approval.status for approval in session.approvals.page(settled=True)] == ["withdrawn"]


DIVIDING = (node("n", "set", values={"n": 6}), inner("calc", "set", values={"q": "{{ n / item }}"}), END)


@pytest.mark.parametrize(
    ("repair", "output"),
    [
        ({"variables": {"item": 1}}, [3, 6, 2]),
        ({"variables": {"item": 1, "n": 12}}, [3, 12, 4]),
        ({"flow": 1}, [3, 0, 2]),
    ],
)
def test_a_resubmit_changes_the_failed_round_and_those_after_it(session, repair, output):
    def drawn(calc=DIVIDING[1]):
        return flow("start > n > each:body > calc, each > end", each(collect="q", parallel=2), DIVIDING[0], calc, END)

    report = started(session, drawn(), items=[2, 0, 3])
    mended = drawn(inner("calc", "set", values={"q": "{{ n / item if item != 0 else 0 }}"}))
    session.failed.resubmit(report.event.id, **{"flow": mended} if "flow" in repair else repair)
    assert worked(session, report.run.id).output == output


def test_the_limits_count_for_the_whole_run_and_can_be_raised(session):
    def drawn(**limits):
        return flow("start > each:body > a, each > end", each(), say("a", inside="each"), END, limits=limits)

    report = started(session, drawn(rounds=5, visits=6), items=list(range(8)))
    for code, limits in (("loop_limit_exceeded", {"visits": 6}), ("visit_limit_exceeded", {})):
        assert report.error.code == code
        session.failed.resubmit(report.event.id, flow=drawn(**limits))
        report = worked(session, report.run.id)
    assert (report.output, len(lines(report))) == (list(range(8)), 8)


def test_a_failure_of_collect_is_the_loops(session):
    drawn = flow("start > each:body > a, each > end", each(collect="1 / item"), say("a", inside="each"), END)
    report = started(session, drawn, items=[1, 0, 0])
    assert (report.error.node, report.error.code) == ("each", "division_by_zero")
    session.failed.resubmit(report.event.id)
    report = worked(session, report.run.id)
    session.failed.declare_done(report.event.id, result=["by hand"])
    assert worked(session, report.run.id).output == ["by hand"]
    assert sql(session.store, "SELECT count(*) FROM rounds") == [(0,)]


def test_a_pause_lets_the_actions_under_way_finish(session, web):
    run = session.runs.start(fan(web, "POST", parallel=2), {"items": [1, 2, 3, 4, 5, 6]})
    echo(web, lambda number: (session.runs.pause(run), time.sleep(0.2)))
    assert (worked(session, run).status, asked(web)) == ("paused", [1, 2])
    echo(web)
    session.runs.resume(run)
    assert worked(session, run).output == asked(web) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("kind", ["http", "approval"])
def test_a_step_of_a_paused_run_moves_one_round(session, web, kind):
    echo(web)
    asking = flow("start > each:body > ask, each > end", each(), inner("ask", "approval", title="Pay?"), END)
    run = session.runs.start(fan(web, "POST") if kind == "http" else asking, {"items": [1, 2, 3, 4]})
    session.runs.pause(run)
    for count in (1, 2, 3):
        session.runs.step(run)
        report = worked(session, run)
        assert (report.status, len(report.steps)) == ("paused", count)
    assert asked(web) == ([1] if kind == "http" else [])
    session.runs.resume(run)
    assert sum(step.last.rounds != () for step in worked(session, run).steps) == 4


def test_what_one_round_learns_to_hide_is_hidden_in_all(session, web):
    web.replies = [lambda handler: Reply(200, b'{"access_token": "token-of-%b"}' % handler.path.encode())(handler)]
    nodes = inner("get", "http", url=web.url + "/{{ item }}", save_as="got"), inner("nap", "delay", for_="1h")
    drawn = flow("start > each:body > get > nap, each > end", each(collect="got.body.access_token"), *nodes, END)
    run = woken(session, started(session, drawn, items=[1, 2]).run.id).run.id
    assert session.runs.show(run).output == [MASK, MASK]
    assert session.runs.reveal(run).output == ["token-of-/1", "token-of-/2"]
    assert b"token-of-" not in readable(session.store)


def generated(seed, parallel):
    """Loops in any mix, whose rounds set variables, wait, and fail. With `parallel` false, the same all in order."""
    random, nodes, paths = Random(seed), [], []

    def loop(name, parent, depth):
        width, item, own = random.choice([1, 2, 3, "all"]), f"{name}_item", f"{name}_own"
        items = [random.randrange(1, 9) * (random.random() > 0.1) for _ in range(random.randrange(5))]
        settings = {"as": item, "collect": own, "save_as": f"{name}_all", "parallel": width if parallel else 1}
        settings |= {"collect_when": f"{item} != 3"} if random.random() < 0.3 else {}
        nodes.append(node(name, "foreach", items=str(items), inside=parent, **settings))
        chain = [node(f"{name}_set", "set", values={own: f"{{{{ [base, loop.index, {item}] }}}}"}, inside=name)]
        if random.random() < 0.6:
            chain.append(node(f"{name}_nap", "delay", for_=f"{{{{ {item} }}}}ms", inside=name))
        if depth < 3 and random.random() < 0.6:
            loop(deeper := f"{name}x", name, depth + 1)
            merged = {own: f"{{{{ {own} + [{deeper}_all] }}}}"}
            chain += [{"id": deeper}, node(f"{name}_add", "set", values=merged, inside=name)]
        chain.append(node(f"{name}_div", "set", values={own: f"{{{{ {own} + [8 // {item}] }}}}"}, inside=name))
        nodes.extend(each for each in chain if "kind" in each)
        paths.append(f"{name}:body > " + " > ".join(each["id"] for each in chain))
        if random.random() < 0.5:
            nodes.append(node(f"{name}_mend", "set", values={own: "{{ [error.code] }}"}, inside=name))
            paths.append(f"{name}_div:error > {name}_mend")
        if random.random() < 0.5:
            nodes.append(node(f"{name}_caught", "set", values={f"{name}_why": "{{ error.code }}"}, inside=parent))
            paths.append(f"{name}:error > {name}_caught")

    loop("l", None, 1)
    base, end = node("base", "set", values={"base": seed}), node("end", "stop", output="{{ l_all }}")
    return flow(", ".join(["start > base > l > end", *paths]), base, end, *nodes, **ROOMY)


@only_sqlite
def test_a_parallel_loop_comes_to_what_the_same_loop_does_in_order(session):
    endings = set()
    for seed in range(60):
        plain, in_order = Walked(generated(seed, False)), Walked(generated(seed, True))
        session.work(run := session.runs.start(generated(seed, True)), wait=True)
        report = session.runs.show(run)
        expected = (plain.state.ending, plain.state.output, plain.code)
        assert (in_order.state.ending, in_order.state.output, in_order.code) == expected, seed
        assert (report.status, report.output, report.error and report.error.code) == expected, seed
        endings.add(report.status)
    assert endings == {"succeeded", "failed"}


def test_an_approved_round_goes_on_while_another_is_in_a_long_action(session, web, person):
    web.replies = [web.hold]
    nodes = (
        inner("pick", "if", when="item == 1"),
        inner("get", "http", url=web.url),
        inner("ask", "approval", title="?"),
    )
    paths = "start > each:body > pick:true > get, pick:false > ask:approved > after"
    run = session.runs.start(flow(paths, each(), *nodes, say("after", inside="each")), {"items": [1, 2]})
    with standing_worker(session.store):
        person("boss", Right.DECIDE).approvals.approve(eventually(session.approvals.page)[0].id)
        eventually(lambda: lines(session.runs.show(run)) == ["after"] and web.holding.is_set())
        session.runs.cancel(run)
        assert web.abandoned.wait(PATIENCE)


def test_a_resubmitted_step_comes_before_the_remaining_rounds(session):
    drawn = flow("start > each:body > a", each(), say("a", "{{ loop.index / item }}", inside="each"))
    report = started(session, drawn, items=[1, 0, 1, 1])
    session.failed.resubmit(report.event.id, variables={"item": 1})
    assert lines(worked(session, report.run.id)) == ["1", "2", "3", "4"]


def test_a_round_that_waited_for_a_slot_keeps_the_next_at_a_distance(session, web):
    echo(web, lambda number: time.sleep(0.8 * (number == 1)))
    run = session.runs.start(fan(web, rate={"rounds": 4, "per": "1s"}), {"items": [1, 2, 3]})
    Worker(session.store, run=run, slots=1).work()
    _, second, third = (step.last.started_at for step in session.runs.show(run).steps if step.last.node == "get")
    assert (third - second).total_seconds() >= 0.24
