"""Stored runs that are repaired at random, against their replays: every step must be the one that the worker made."""

import re
from collections import Counter, defaultdict
from copy import deepcopy
from datetime import timedelta
from random import Random

import pytest

from loomwire_engine.debug import replay
from loomwire_engine.debug.progress import progress_at
from loomwire_engine.debug.replay import Replay
from loomwire_engine.flow import parse_flow
from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.runtime import Session, executor
from loomwire_engine.store.statuses import Right
from loomwire_engine.validation import Validator
from loomwire_engine.values import FileValue, dump_json
from loomwire_engine.values.hidden import NOTHING
from loomwire_engine.walk import WaitKind, step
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
                each["config"][key] = re.sub(r"1 / \(n % [^)]*\)", "n", value)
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

    def __init__(self, session, other, monkeypatch):
        self.session, self.other, self.seen = session, other, Counter()
        self.steps, self.random, self.documents, self.paused = defaultdict(list), Random(), {}, []
        monkeypatch.setattr(executor, "step", self._step)
        monkeypatch.setattr(executor, "perform", lambda effect, around: answer(self.random))

    def _step(self, program, state, now, given=None):
        made = step(program, state, now, given)
        steps, new = self.steps[state.run["id"]], gist(made.state, made.entries, made.request)
        if not (made.request and steps[-1:] == [new]):  # an effect that was put off is asked for again
            steps.append(new)
        if getattr(made.request, "kind", "") == "http" and self.random.random() < 0.2:
            self.other.runs.pause(state.run["id"])
            self.paused.append(state.run["id"])
            self.seen["pause"] += 1
        return made

    def play(self, seed):
        random, session = Random(seed), self.session
        self.random, self.documents = random, {name: drawn(random, name) for name in ("called", "main")}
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
        for approval in session.approvals.page():
            moved = True
            self.random.choice([session.approvals.approve, session.approvals.reject])(approval.id)
        for run in self.steps:
            report = session.runs.show(run)
            pending = not report.status.has_ended and report.state.pending
            if pending and pending.wait in (WaitKind.TIME, WaitKind.ATTEMPT):
                moved = True
                session.runs.wake(run)
        for event in session.failed.page():
            moved = True
            self._repair(event)
        return moved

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
            assert bit_by_bit.follow(self.session.runs.record(run, bit_by_bit.run)).caveat is None
            assert walked(bit_by_bit.timeline) == steps
            for position in debugger.timeline.rests:
                progress_at(debugger.timeline, position)


def walked(timeline):
    moments = ((at, moment) for at, moment in enumerate(timeline.moments) if at and not moment.edited)
    return [gist(timeline.state_at(at), moment.entries, moment.request) for at, moment in moments]


@pytest.fixture
def workshop(session, monkeypatch):
    monkeypatch.setenv("LOOMWIRE_SECRET_KEY", "hunter2-key")
    session.users.grant("ada", Right.DECIDE, Right.DECIDE_OWN)
    with Session() as other:
        yield Workshop(session, other, monkeypatch)


def test_a_run_replays_step_for_step_whatever_was_done_to_it(workshop, location):
    for seed in range(40 if location.endswith(".db") else 6):
        print("seed", seed)  # shown if it fails
        workshop.play(seed)
    if location.endswith(".db"):
        assert {"again", "variables", "input", "done", "flow", "called", "pause"} <= workshop.seen.keys()
        assert workshop.seen["visit_limit_exceeded"]
