"""Stored runs that are repaired at random, against their replays: every step must be the one that the worker made."""

import json
import re
from collections import Counter, defaultdict
from copy import deepcopy
from datetime import timedelta
from random import Random

import pytest

from loomwire_engine.debug import goals, replay
from loomwire_engine.debug.preview import PreviewPoint, scope_at
from loomwire_engine.debug.progress import progress_at
from loomwire_engine.debug.replay import Replay
from loomwire_engine.debug.timeline import variables_of
from loomwire_engine.flow import parse_flow
from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.runtime import Session, executor, parallel
from loomwire_engine.runtime import steps as step_runner
from loomwire_engine.store.statuses import Right
from loomwire_engine.validation import Validator
from loomwire_engine.values import FileValue, dump_json
from loomwire_engine.values.hidden import NOTHING
from loomwire_engine.walk import RunEnding, WaitKind, step
from loomwire_i18n import Reason, Refusal, set_language
from tests.flows import node
from tests.generated import random_document

FAILS = "1 / (n % 3)"
GET = {"url": "http://127.0.0.1/{{ n }}", "save_as": "reply", "retry": {"attempts": 2, "delay": "1h"}}
# Each can stand where a `log` does.
STAND_INS = [
    ("log", {"message": "{{ now }} {{ error.message | default('none') }} {{ input.word }}"}),
    ("log", {"message": "{{ " + FAILS + " }}"}),
    ("log", {"message": "{{ reply.body }}"}),
    ("set", {"values": {"at": "{{ now }}", "why": "{{ error.message | default('none') }}"}}),
    ("set", {"values": {"kept": "{{ input.word }}-{{ n }}-kept"}, "sensitive": True}),
    ("http", GET | {"query": {"at": "{{ now }}", "why": "{{ error.message | default('none') }}"}}),
    ("http", GET | {"headers": {"X-Key": "{{ secrets.KEY }}"}, "query": {"share": "{{ " + FAILS + " }}"}}),
    ("http", GET | {"sensitive": True}),
    ("http", GET),
    ("log", {"message": "{{ now }} {{ input.word }}"}),
    ("delay", {"for": "{{ " + FAILS + " | abs | round }}h"}),
]
CALL = ("call", {"flow": "called", "input": {"word": "{{ input.word }}"}, "save_as": "back"})


def drawn(random, name):
    made = random_document(random, random.randint(3, 7), waits=True) | {"name": name}
    made["limits"]["visits"] = random.choice([200] * 6 + [random.randint(3, 12)])
    made["nodes"] += [node("early", "log", message="early"), node("late", "log", message="late")]
    made["wires"].insert(0, {"from": "init", "port": "next", "to": "early"})
    made["wires"].append({"from": "init", "port": "next", "to": "late"})
    for each in made["nodes"]:
        if each["kind"] == "log" or (each["kind"] == "set" and each["id"] != "init" and random.random() < 0.3):
            for stand_in in random.choices(STAND_INS + [CALL] * 3 * (name != "called"), k=3):
                if try_change(made, each, *stand_in):
                    break
        elif each["kind"] in ("foreach", "repeat") and random.random() < 0.5:
            each["config"] = each["config"] | {"collect": f"[now, {FAILS}]", "save_as": "got"}
        if "until" in each["config"] and random.random() < 0.5:
            each["config"] = each["config"] | {"until": f"{FAILS} > 0 or loop.index > 1"}
    for each in [each for each in made["nodes"] if each["kind"] in ("http", "foreach") and random.random() < 0.3]:
        caught = f"{each['id']}_caught"
        made["nodes"].append(node(caught, "log", inside=each.get("in"), message="{{ error.message }}"))
        made["wires"].append({"from": each["id"], "port": "error", "to": caught})
    return made if is_valid(made) else drawn(random, name)


def drawn_parallel(random, name):
    """Most of its For each loops are parallel, and each of those counts in a variable of its own."""
    made = drawn(random, name)
    made["limits"]["visits"] = random.choice([400] * 5 + [random.randint(6, 25)])
    for loop in [each["id"] for each in made["nodes"] if each["kind"] == "foreach" and random.random() < 0.8]:
        changed = with_parallel(random, made, loop)
        made = changed if is_valid(changed) else made
    is_parallel = any("parallel" in each["config"] for each in made["nodes"])
    return made if is_parallel or name == "called" else drawn_parallel(random, name)


def with_parallel(random, document, loop):
    made, own = deepcopy(document), f"own_{loop}"
    nodes = {each["id"]: each for each in made["nodes"]}

    def renamed(config):
        return json.loads(re.sub(r"\b(n|reply|got|answer|back)\b", rf"\1_{loop}", json.dumps(config)))

    def is_inside(each):
        return "in" in each and (each["in"] == loop or is_inside(nodes[each["in"]]))

    for each in filter(is_inside, nodes.values()):
        each["config"] = renamed(each["config"])
        if each["kind"] == "break" and each["in"] == loop:
            each.update(kind="approval", config={"title": "{{ now }}"})
    config = nodes[loop]["config"]
    config |= renamed({key: config[key] for key in ("collect",) if key in config})
    config |= {"parallel": random.choice([2, 3, "all"]), "items": random.choice([config["items"], "[1, 2, 3, 4]"])}
    if random.random() < 0.2:
        config |= {"rate": {"rounds": 500, "per": "1s"}, "parallel": random.choice([1, 2])}
    made["nodes"].append(node(own, "set", inside=loop, values={f"n_{loop}": "{{ loop.index + input.word | length }}"}))
    for wire in made["wires"]:
        if (wire["from"], wire["port"]) == (loop, "body"):
            wire.update({"from": own, "port": "next"})
    made["wires"].append({"from": loop, "port": "body", "to": own})
    return made


def is_valid(document):
    return not Validator().check(parse_flow(dump_json(document), "drawn")).has_errors


def try_change(document, a_node, kind, config):
    """`error` and `reply` cannot be read everywhere."""
    before = a_node.copy()
    a_node.update(kind=kind, config=config)
    if not (valid := is_valid(document)):
        a_node.update(before)
    return valid


def corrected(random, document):
    made = deepcopy(document)
    made["limits"]["visits"] += random.choice([0, 1, 5])
    for each in made["nodes"]:
        for key, value in each["config"].items():
            if isinstance(value, str) and random.random() < 0.5:
                each["config"][key] = re.sub(r"1 / \((n\w*) % [^)]*\)", r"\1", value)
    sources = {wire["from"] for wire in made["wires"]}
    leaves = [each for each in made["nodes"] if each["kind"] in ("log", "set") and each["id"] not in sources]
    leaf = random.choice(leaves) if leaves else None
    if leaf and random.random() < 0.5:
        made["nodes"].remove(leaf)
        made["wires"] = [wire for wire in made["wires"] if wire["to"] != leaf["id"]]
    elif leaf:
        name = f"added{random.getrandbits(30)}"
        made["nodes"].append(node(name, "log", inside=leaf.get("in"), message="{{ now }}"))
        made["wires"].append({"from": leaf["id"], "port": "next", "to": name})
    return made


def answer(random):
    bodies = [
        "plain",
        "long " * 3000,
        {"access_token": f"token-{random.getrandbits(60)}", "echo": "hunter2-key"},
        FileValue.of([random.randbytes(50)], "scan.pdf"),
    ]
    if random.random() < 0.6:
        hidden = NOTHING.with_secrets(["hunter2-key"])
        return Result({"status": 200, "body": random.choice(bodies)}, hidden=hidden)
    wait = random.choice([None, timedelta(minutes=1), timedelta(days=400)])
    code = random.choice(["outcome_unknown", "outcome_unknown", "file_unreadable"])
    return Failure.error(Reason(code, detail="cut", file="scan.pdf"), {"body": random.choice(bodies)}, wait)


def gist(state, entries, request):
    steps = [(each.visit, each.attempt, each.node, each.rounds, each.status, each.port, each.log) for each in entries]
    loops = [(loop.round, loop.item, loop.collected) for loop in state.loops]
    error = state.error and state.error.shown(as_worded=True)
    return state.visits, state.variables, state.input, loops, error, state.ending, state.output, steps, request


class Workshop:
    """Works runs with answers, pauses and repairs by chance, and notes each step that a worker makes."""

    draw = staticmethod(drawn)

    def __init__(self, session, other, monkeypatch):
        self.session, self.other, self.seen = session, other, Counter()
        self.steps, self.random, self.documents, self.paused = defaultdict(list), Random(), {}, []
        monkeypatch.setattr(step_runner, "step", self._step)
        for module in (executor, parallel):
            monkeypatch.setattr(module, "perform", lambda effect, around: answer(self.random))

    def _step(self, program, state, now, given=None):
        made = step(program, state, now, given)
        taken, new = self.steps[state.run["id"]], gist(made.state, made.entries, made.request)
        if not (made.request and taken[-1:] == [new]):  # an effect that was put off is asked for again
            taken.append(new)
        if getattr(made.request, "kind", "") == "http" and self.random.random() < 0.2:
            self.other.runs.pause(state.run["id"])
            self.paused.append(state.run["id"])
            self.seen["pause"] += 1
        return made

    def play(self, seed):
        random, session = Random(seed), self.session
        self.random, self.documents = random, {name: self.draw(random, name) for name in ("called", "main")}
        self.steps.clear()
        session.flows.publish(self._flow(self.documents["called"]))
        run, followed = session.runs.start(self._flow(self.documents["main"]), {"word": "first"}), {}
        for _ in range(14):
            set_language(random.choice(["en", "de", "ja"]))
            session.work()
            self._compare(followed)
            if not self._move_on():
                break
            self._compare(followed)
        for each in [run, *self.steps]:
            if not session.runs.show(each).status.has_ended:
                session.runs.cancel(each)
        self.paused.clear()
        session.failed.discard(*[event.id for event in session.failed.page()])

    def _flow(self, document):
        return parse_flow(dump_json(document), document["name"])

    def _move_on(self):
        session, moved = self.session, bool(self.paused)
        while self.paused:
            session.runs.resume(self.paused.pop())
        for approval in self._to_decide(session.approvals.page()):
            moved = True
            self.random.choice([session.approvals.approve, session.approvals.reject])(approval.id)
        for run in self.steps:
            report = session.runs.show(run)
            states = () if report.status.has_ended else (report.state, *(each.state for each in report.rounds))
            if any(each.pending and each.pending.wait in (WaitKind.TIME, WaitKind.ATTEMPT) for each in states):
                moved = True
                session.runs.wake(run)
        for event in session.failed.page():
            moved = True
            self._repair(event)
        return moved

    def _to_decide(self, approvals):
        return approvals

    def _repair(self, event):
        random, failed = self.random, self.session.failed
        how = random.choice(["again", "variables", "input", "done", "flow", "flow"])
        name = event.failure.causes[-1].flow if event.failure.causes else "main"
        try:
            if how == "done":
                failed.declare_done(event.id, result=random.choice([None, {"body": "long " * 3000}]))
            elif how == "flow":
                document = corrected(random, self.documents[name])
                failed.resubmit(event.id, flow=self._flow(document))
                self.documents[name] = document
            else:
                changes = {"variables": {"n": random.choice([0, 2, 3, 4, 9])}, "input": {"input.word": "second"}}
                failed.resubmit(event.id, variables=changes.get(how))
        except Refusal:
            return
        self.seen.update([how, name, event.failure.code])

    def _compare(self, followed):
        set_language("fr")
        for run, steps in self.steps.items():
            record = self.session.runs.record(run)
            debugger, caveat = replay(record)
            assert caveat is None
            pending = record.state.pending
            if pending and pending.wait is WaitKind.ATTEMPT and pending.attempt and steps[-1][-1]:
                steps = steps[:-1]  # a later attempt that was put off has not begun
            assert walked(debugger.timeline) == steps
            if run not in followed:
                followed[run] = Replay(record)
            bit_by_bit = followed[run]
            bit_by_bit.follow(self.session.runs.record(run, bit_by_bit.run))
            assert bit_by_bit.result().caveat is None
            assert walked(bit_by_bit.result().debugger.timeline) == steps
            for position in debugger.timeline.rests:
                progress_at(debugger.timeline, position)


class ParallelWorkshop(Workshop):
    """Here the order of the steps depends on timing, so each is known by its node and its rounds."""

    draw = staticmethod(drawn_parallel)

    def play(self, seed):
        self.before = defaultdict(dict)
        super().play(seed)

    def _step(self, program, state, now, given=None):
        made = super()._step(program, state, now, given)
        if made.state.visits > state.visits:
            self.before[state.run["id"]][state.node, state.rounds] = made.state.visits, seen_from(program, state)
        return made

    def _to_decide(self, approvals):
        return [each for at, each in enumerate(approvals) if not at or self.random.random() < 0.5]

    def _compare(self, followed):
        set_language("fr")
        for run in self.steps:
            record, before = self.session.runs.record(run), self.before[run]
            debugger, caveat = replay(record)
            assert caveat is None
            timeline = debugger.timeline
            ending = next((each.ending for each in (record.state, *record.rounds) if each.ending), None)
            assert (timeline.last.ending, timeline.last.output) == (ending, record.state.output)
            if record.state.failure:
                assert debugger.state.failure.code == record.state.failure.code

            shown = {}
            for number, (at, name) in enumerate(timeline.visits(), 1):
                state = timeline.state_at(at)
                assert timeline.state_at(at + 1).visits == number
                shown[name, state.rounds] = seen_from(timeline.program_at(at), state)
            assert shown == {place: before[place][1] for place in shown}
            stored = Counter(map(outcome_of, record.entries))
            made = Counter(outcome_of(entry) for _, entry in timeline.entries())
            assert made <= stored
            if not any(entry.failure or entry.port is None for entry in record.entries) and not record.state.failure:
                assert (shown.keys(), made) == (before.keys(), stored)
            if len(record.restarts) < 2 and not any(each.failure and each.port for each in record.entries):
                assert shown.keys() == before.keys() or not record.state.failure

            if run in followed:
                followed[run].follow(self.session.runs.record(run, followed[run].run))
            bit_by_bit = followed.setdefault(run, Replay(record))
            for visit, (variables, *_) in before.values() if len(record.restarts) < 2 else ():
                scope = scope_at(bit_by_bit, PreviewPoint(visit)).true
                if any(entry.visit == visit for entry in record.entries):
                    assert {name: scope[name] for name in variables} == variables
            again, caveat = bit_by_bit.result()
            assert (Counter(outcome_of(entry) for _, entry in again.timeline.entries()), caveat) == (made, None)
            self._go_on_from_somewhere(debugger)
            self.seen.update({"moot": len(before) - len(shown), "open": len(record.rounds)})
            self.seen["repaired rounds"] += sum(len(each.rounds) for each in record.restarts)

    def _go_on_from_somewhere(self, debugger):
        timeline = debugger.timeline
        for position in timeline.rests:
            progress_at(timeline, position)
        debugger.go_to(Random(timeline.end).choice(timeline.rests))
        if debugger.state.ending in (None, RunEnding.FAILED):
            debugger.set_variable("unread", 1)
            debugger.run(goals.end())
            assert not debugger.state.is_forked


def seen_from(program, state):
    return variables_of(program, state), state.input, state.error and state.error.shown(as_worded=True)


def outcome_of(entry):
    return entry.node, entry.rounds, entry.attempt, entry.status, entry.port, entry.log


def walked(timeline):
    moments = ((at, moment) for at, moment in enumerate(timeline.moments) if at and not moment.edited)
    return [gist(timeline.state_at(at), moment.entries, moment.request) for at, moment in moments]


@pytest.fixture
def workshop(request, session, monkeypatch):
    monkeypatch.setenv("LOOMWIRE_SECRET_KEY", "hunter2-key")
    session.users.grant("ada", Right.DECIDE, Right.DECIDE_OWN)
    with Session() as other:
        yield getattr(request, "param", Workshop)(session, other, monkeypatch)


def test_a_run_replays_step_for_step_whatever_was_done_to_it(workshop, location):
    for seed in range(40 if location.endswith(".db") else 6):
        print("seed", seed)  # shown if it fails
        workshop.play(seed)
    if location.endswith(".db"):
        assert {"again", "variables", "input", "done", "flow", "called", "pause"} <= workshop.seen.keys()
        assert workshop.seen["visit_limit_exceeded"]


@pytest.mark.parametrize("workshop", [ParallelWorkshop], indirect=True)
def test_a_parallel_run_replays_in_the_order_of_its_items_whatever_was_done_to_it(workshop, location):
    for seed in range(18 if location.endswith(".db") else 3):
        print("seed", seed)
        workshop.play(seed)
    if location.endswith(".db"):
        assert {"variables", "done", "flow", "open", "repaired rounds"} <= (+workshop.seen).keys()
