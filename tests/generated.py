"""Valid flows for property tests. They need no input and no mock, and each ends within 200 visits.

A counter `n` is raised as the run goes, and conditions and failures depend on it, so that rounds differ.
"""

from datetime import UTC, datetime, timedelta
from itertools import permutations, product

from hypothesis import strategies as st

from loomwire_engine.flow import parse_flow
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Decision, Verdict
from loomwire_engine.values import dump_json
from loomwire_engine.walk import WaitKind, answer_by_clock, begin, step
from tests.flows import node

START = datetime(2030, 1, 1, tzinfo=UTC)
MAX_DEPTH = 3

_CONDITIONS = ["true", "n % 2 == 0", "n % 3 == 1", "n > 2", "false", "input.absent > 1"]
_SOMETIMES_FAILS = "1 / (n % 5 - 4)"
_COLLECTING = [
    {},
    {"collect": "[n, loop.index]", "save_as": "got"},
    {"collect": "n", "collect_when": "loop.index != 2", "save_as": "got"},
    {"collect": _SOMETIMES_FAILS, "save_as": "got"},
]
_FOREACH = [
    {"items": "[1, 2]"},
    {"items": "['a', n, 0.5]", "as": "row"},
    {"items": "[[], [1, 2], [3], 'no list'][n % 4]"},
]
_REPEAT = [
    {"times": "2"},
    {"times": "n % 3"},
    {"while": "loop.index <= 2"},
    {"while": "loop.index + n < 4", "max_rounds": 2},
    {"until": "(loop.index + n) % 4 == 0", "max_rounds": 3},
]
_CONFIGS = {
    "set": [{"values": {"n": "{{ n + 1 }}"}}, {"values": {"n": "{{ n + 2 }}", "price": "{{ n * 0.1 }}"}}],
    "log": [{"message": "n is {{ n }}"}, {"message": "{{ " + _SOMETIMES_FAILS + " }}"}],
    "if": [{"when": when} for when in _CONDITIONS],
    "switch": [
        {"cases": [{"port": "one", "when": one}, {"port": "two", "when": two}]}
        for one, two in permutations(_CONDITIONS, 2)
    ],
    "foreach": [own | collecting for own, collecting in product(_FOREACH, _COLLECTING)],
    "repeat": [own | collecting for own, collecting in product(_REPEAT, _COLLECTING)],
    "delay": [{"for": "5m"}],
    "approval": [
        {"title": "Go on at {{ n }}?", "on_expiry": on_expiry, "save_as": "answer"}
        for on_expiry in ("approve", "reject", "skip")
    ],
    "break": [{}],
    "stop": [{"output": "{{ n }}"}],
    "fault": [{"code": "gave_up"}],
}


def _kinds(depth, waits):
    common = ["set", "set", "log", "log", "if", "switch", *["foreach", "repeat"] * (depth < MAX_DEPTH)]
    return common * 2 + ["delay", "approval"] * waits + (["break"] if depth else ["stop", "fault"])


def _fill(random, made, entry, size, waits, depth=0):
    """Wires each new node of a region from the region's `entry` or from nodes before it, so none points back."""
    outlets = [entry] * 3
    for _ in range(size):
        name, kind = f"n{len(made['nodes'])}", random.choice(_kinds(depth, waits))
        config = random.choice(_CONFIGS[kind])
        join = random.choice([None, None, None, "all"])
        made["nodes"].append(node(name, kind, inside=entry[0] if depth else None, join=join, **config))
        [count] = random.choices([0, 1, 2, 3], [1, 12, 8, 3])  # with none it is unreachable
        sources = dict.fromkeys(random.choices(outlets, k=count))
        made["wires"] += [{"from": source, "port": port, "to": name} for source, port in sources]
        ports = [port for port in KINDS[kind].ports_for(config) if port != "body"]
        outlets += [(name, port) for port in ports for _ in range(1 if port == "error" else 2)]
        if "body" in KINDS[kind].ports:
            _fill(random, made, (name, "body"), random.randint(1, 5 - depth), waits, depth + 1)


@st.composite
def documents(draw, waits=True):
    """A flow file's JSON, with branches, fan-outs, joins, nested loops, `break`, error ports and waits."""
    # One seed, not a draw for each choice: Hypothesis favours first choices, and few of those runs reach a loop.
    return random_document(draw(st.randoms(use_true_random=True)), draw(st.integers(2, 9)), waits)


def random_document(random, size, waits):
    made = {
        "format": 1,
        "limits": {"visits": random.choice([200] * 9 + [12])},
        "nodes": [node("start", "trigger"), node("init", "set", values={"n": random.randint(0, 3)})],
        "wires": [{"from": "start", "port": "next", "to": "init"}],
    }
    _fill(random, made, ("init", "next"), size, waits)
    random.shuffle(made["nodes"])
    random.shuffle(made["wires"])
    return made


def flows(waits=True):
    return documents(waits).map(lambda document: parse_flow(dump_json(document), "generated"))


def verdict_at(visit):
    """What the imagined person says to the approval of this visit. None lets it expire."""
    return (Verdict.APPROVED, Verdict.REJECTED, None)[visit % 3]


def transitions(program, given=None, between=lambda state: state):
    """Walks to the end on a virtual clock. Each state goes through `between` before the next step."""
    state, now = begin(program, given or {}, {"id": "1", "flow": "test", "started_at": START.isoformat()}), START
    while not state.ending:
        answer = None
        if pending := state.pending:
            verdict = verdict_at(pending.visit) if pending.wait is WaitKind.DECISION else None
            now = now + timedelta(seconds=1) if verdict else pending.until
            answer = Decision(now, verdict, "ada") if verdict else answer_by_clock(pending, now)
        transition = step(program, between(state), now, answer)
        state = transition.state
        yield transition
