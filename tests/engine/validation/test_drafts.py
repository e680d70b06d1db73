"""Whatever a draft holds, validation answers in words; and what it lets through, the walker can walk."""

from hypothesis import given, settings
from hypothesis import strategies as st

from loomwire_engine.kinds import KINDS
from loomwire_engine.validation import Validator
from loomwire_engine.values import dump_json
from loomwire_engine.walk import Program, begin, step
from tests.flows import flow
from tests.generated import START

TEXTS = ["", "x", "5m", "local", "{{ input }}", "{{ input.n }}", "{{ input.big }}", "{{ input.absent }}", "{{", "\0"]
JUNK = [None, True, 0, -1, 1.5, 10**30, [], {}, [None], [[]], [{}], {"": None}, {"x": {"y": "{{ 1 }}"}}, *TEXTS]
JUNK += [[text] for text in TEXTS] + [{"x": text} for text in TEXTS]
NEEDED = {
    "set": {"values": {}},
    "if": {"when": True},
    "switch": {"cases": [{"port": "one", "when": True}]},
    "foreach": {"items": "[1]"},
    "fault": {"code": "x"},
    "log": {"message": "x"},
    "approval": {"title": "x"},
    "notify": {"title": "x"},
    "http": {"url": "http://localhost"},
    "command": {"server": "local", "argv": ["x"]},
    "file": {"op": "read", "path": "x"},
    "call": {"flow": "x"},
    "await": {"ticket": "{{ input }}"},
}


def check(draft):
    report = Validator().check(draft)
    assert all(" " in finding.to_json()["message"] for finding in report.findings)
    for read in report.structure.settings.values():
        assert read.config is None or isinstance(read.kind.summary(read.config), str)
    return report


def test_any_value_in_any_setting():
    for name, kind in KINDS.items():
        for field in kind.fields:
            for value in JUNK:
                made = {"id": "a", "kind": name, "config": NEEDED.get(name, {}) | {field.name: value}}
                draft = flow("" if name == "trigger" else "start > a", made)
                if not check(draft).has_errors and name != "trigger":
                    program = Program(draft)
                    state = step(program, begin(program, {"n": 2, "big": 10**40}, {}), START).state
                    assert dump_json(step(program, state, START).state.variables)


@given(st.randoms(use_true_random=True))
@settings(max_examples=300)
def test_any_nodes_in_any_loops_with_any_wires(random):
    names, kinds = "abcdef", ["trigger", "repeat", "repeat", "if", "approval", "break", "stop", "note", "odd"]
    nodes = [
        {"id": name, "kind": kind, "in": random.choice([None] * 6 + [*names]), "config": NEEDED.get(kind, {})}
        for name, kind in zip(names + "a", random.choices(kinds, k=random.randint(5, 7)), strict=False)
    ]
    ends, ports = ["start", *names], ["next", "next", "body", "true", "approved", "error"]
    wires = [f"{random.choice(ends)}:{random.choice(ports)} > {random.choice(ends)}" for _ in range(14)]
    report = check(flow(", ".join(wires), *nodes))
    assert len(report.structure.wires) + sum(each.wire is not None for each in report.structure.errors) == len(wires)
