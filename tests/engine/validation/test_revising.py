"""A report that follows edits says what a new one would."""

from hypothesis import given, settings
from hypothesis import strategies as st

from loomwire_engine.flow import Join, Limits, Wire, WireKey
from loomwire_engine.validation import Validator
from tests.flows import flow, node, say
from tests.generated import flows


def edited(before, random):
    nodes, wires = list(before.nodes), list(before.wires)
    place, other = random.randrange(len(nodes)), random.choice(nodes)
    fields = [
        {"at": (random.random(), 0.0)},
        {"label": f"Label {random.random()}"},
        {"join": random.choice(list(Join))},
        {"parent": other.parent},
        {"kind": other.kind, "config": other.config},
        {"config": other.config},
        {"config": {"message": random.choice(["{{ n }}", "{{ lost }}", "{{ input.a }}", "{{"])}},
        {"id": other.id},
        {"lable": "An unknown key"},
    ]
    match random.choice(["node"] * 4 + ["wire"] * 5 + ["cut", "limits"]):
        case "node":
            nodes[place] = nodes[place].model_copy(update=random.choice(fields))
        case "wire":
            port = random.choice(["next", "next", "next", "body", "error", "true", "approved"])
            extra = {"prot": port} if random.random() < 0.1 else {}
            wires.append(Wire(source=nodes[place].id, port=port, target=other.id, **extra))
        case "cut" if wires:
            wires.remove(random.choice(wires))
        case "limits":
            return before.model_copy(update={"limits": Limits(rounds=random.choice([0, 5]))})
    return before.model_copy(update={"nodes": tuple(nodes), "wires": tuple(wires)})


def facts(report):
    structure = report.structure
    visible = {name: report.variables.visible(name) for name in structure.nodes}
    shapes = {name: report.shapes_seen_by(name) for name in structure.nodes}
    return list(report.findings), dict(structure.nodes), list(structure.wires), structure.outline, visible, shapes


@given(flows(), st.randoms(use_true_random=True))
@settings(max_examples=120)
def test_a_revised_report_equals_a_new_one_and_leaves_the_old_one_alone(draft, random):
    report = Validator().check(draft)
    for _ in range(10):
        draft, old, old_facts = edited(draft, random), report, facts(report)
        report = old.revised(draft)
        assert facts(report) == facts(Validator().check(draft))
        assert facts(old) == old_facts


@given(flows(), st.randoms(use_true_random=True))
@settings(max_examples=40)
def test_reports_that_are_worked_out_in_turns_equal_new_ones(draft, random):
    reports, begun = [Validator().check(draft)], []
    for _ in range(6):
        draft = edited(draft, random)
        begun += [reports[-1].steps(), reports[-1].judge_change(draft)]
        for steps in random.choices(begun, k=30):
            next(steps, None)
        reports.append(reports[-1].revised(draft))
    for report in random.sample(reports, len(reports)):
        assert facts(report) == facts(Validator().check(report.structure.flow))


def test_a_new_wire_does_not_lead_anywhere_in_the_report_before_it():
    before = flow("start > a, start > b", say("a"), say("b"))
    old = Validator().check(before)
    new = old.revised(before.model_copy(update={"wires": (*before.wires, Wire(source="a", target="b"))}))
    back = WireKey("b", "next", "a")
    assert (old.structure.refuse_wire(back), new.structure.refuse_wire(back).code) == (None, "wire_backward")


def test_a_misspelled_input_is_found_where_no_other_variable_is_read():
    start = node("start", "trigger", inputs=[{"name": "city"}])
    findings = Validator().check(flow("start > a", start, say("a", "{{ input.cyty }}"))).findings
    assert [finding.code for finding in findings] == ["variable_unknown"]


def test_the_cycle_shown_is_a_shortest_one():
    drawn = flow("start > a > b > c > d > e, a > x > e", *map(say, "abcdex"))
    assert Validator().check(drawn).structure.cycle_closed_by(WireKey("e", "next", "a")) == ["a", "x", "e"]
