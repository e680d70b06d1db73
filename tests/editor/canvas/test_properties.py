"""What holds for any flow and any row of edits."""

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from shiboken6 import delete

from loomwire_editor.canvas.layout import tidy
from loomwire_editor.canvas.scene import FlowScene
from loomwire_editor.document.document import Document
from loomwire_editor.inspector.config_writer import with_node
from loomwire_engine.flow import Wire, dump_flow, parse_flow
from loomwire_engine.kinds import KINDS
from loomwire_engine.validation import validate
from tests.editor.canvas.samples import broken_draft, chain, looped
from tests.flows import flow, node

places = st.integers(0, 1000)
points = st.builds(QPoint, st.integers(20, 1400), st.integers(20, 780))


def nth(things, place):
    things = list(things)
    return things[place % len(things)]


@st.composite
def flows(draw):
    nodes, loops = [], [None]
    for number in range(draw(st.integers(2, 6))):
        kind = draw(st.sampled_from(["log", "if", "repeat", "stop"]))
        nodes.append(node(f"n{number}", kind, inside=draw(st.sampled_from(loops))))
        loops += [f"n{number}"] if kind == "repeat" else []
    ports = [f"{each['id']}:{port}" for each in nodes for port in KINDS[each["kind"]].ports]
    wire = st.tuples(st.sampled_from(["start", *ports]), st.sampled_from([each["id"] for each in nodes]))
    return tidy(flow(", ".join(map(" > ".join, draw(st.lists(wire, max_size=8)))), *nodes))


def test_the_canvas_allows_a_wire_exactly_when_validation_accepts_it(draw):
    @given(flows(), places, places, st.booleans())
    @settings(max_examples=150)
    def check(before, source, target, backward):
        canvas, hand = draw(before)
        canvas.fit()
        arrangement = canvas.arrangement
        name, port = nth(
            ((name, port) for name in arrangement.nodes for port in arrangement.settings[name].ports), source
        )
        wire = Wire(source=name, port=port, target=nth((name for name in arrangement.nodes if name != "start"), target))
        ends = [hand.port(name, port), hand.input(wire.target)]
        hand.drag(*(ends[::-1] if backward else ends))

        after = before.model_copy(update={"wires": (*before.wires, wire)})
        errors = [sum(finding.wire == wire.key for finding in validate(each)) for each in (before, after)]
        assert canvas.document.flow.wires == (before.wires if errors[1] > errors[0] else after.wires)
        canvas.close()

    check()


class Editing(RuleBasedStateMachine):
    def __init__(self, draw):
        super().__init__()
        self.draw, self.canvas = draw, None

    @initialize(start=st.sampled_from([chain, looped, broken_draft]))
    def open(self, start):
        QGuiApplication.clipboard().clear()
        self.canvas, self.hand = self.draw(start())
        self.document = self.canvas.document
        self.saved, self.errors_at_first = dump_flow(self.document.flow), self.document.report.structure.errors

    def shown(self):
        return sorted(self.canvas.arrangement.nodes.keys() - self.canvas.arrangement.hidden)

    @rule(kind=st.sampled_from(list(KINDS)), point=points)
    def drop(self, kind, point):
        self.hand.drop(kind, point)

    @rule(kind=st.sampled_from(list(KINDS)))
    def add(self, kind):
        self.canvas.add_node(kind)

    @rule(place=places, point=points)
    def move(self, place, point):
        if self.shown():
            self.hand.drag(self.hand.head(nth(self.shown(), place)), point)

    @rule(start=places, end=places)
    def wire(self, start, end):
        if sockets := [socket for name in self.shown() for socket in self.canvas.state.sockets(name)]:
            self.hand.drag(self.hand.port(*nth(sockets, start)), self.hand.head(nth(self.shown(), end)))
            self.answer(end)

    @rule(start=points, end=points)
    def drag_anywhere(self, start, end):
        self.hand.drag(start, end)
        self.answer(0)

    @rule(
        place=st.none() | places,
        keys=st.sampled_from(
            "Del Ctrl+D Ctrl+X Ctrl+C Ctrl+V Ctrl+G Ctrl+Shift+G Ctrl+A M W Shift+W C T N Tab ] Shift+Up".split()  # noqa: SIM905
        ),
        choice=places,
    )
    def press(self, place, keys, choice):
        if place is not None and self.canvas.arrangement.nodes:
            self.canvas.reveal(nth(sorted(self.canvas.arrangement.nodes), place))
        self.hand.keys(keys)
        self.answer(choice)

    def answer(self, choice):
        if self.canvas.picker.isVisible():
            self.hand.keys(*["Down"] * (choice % 9), "Return" if self.canvas.picker.matches else "Esc")

    @rule(place=places, fields=st.sampled_from([{"label": "Other"}, {"config": {"message": "{{ lost }}"}}]))
    def configure(self, place, fields):
        if self.shown():
            self.document.edit("configure", with_node(self.document.flow, nth(self.shown(), place), **fields))

    @rule()
    def undo(self):
        self.document.history.undo()

    @rule()
    def redo(self):
        self.document.history.redo()

    @invariant()
    def the_scene_matches_the_document(self):
        scene, fresh = self.canvas.flow_scene, FlowScene(Document(self.document.flow))
        fresh.set_collapsed(self.canvas.arrangement.collapsed)
        assert picture_of(scene) == picture_of(fresh)
        assert len(scene.items()) == len(fresh.items())
        delete(fresh)

    @invariant()
    def what_looks_inside_a_loop_is_inside_it(self):
        items, regions = self.canvas.flow_scene.nodes, self.document.report.structure.regions
        for loop in self.canvas.arrangement.loops - self.canvas.arrangement.hidden:
            for name in set(self.shown()) - {loop, *regions.around(loop)}:
                region, card = items[loop].frame(), items[name].frame()
                assert region.contains(card) if regions.holds(loop, name) else not region.intersects(card)

    @invariant()
    def the_findings_are_those_of_the_saved_file(self):
        assert self.document.report.findings == validate(parse_flow(dump_flow(self.document.flow), "saved"))

    @invariant()
    def no_edit_breaks_a_sound_structure(self):
        if not self.errors_at_first:
            assert {error.code for error in self.document.report.structure.errors} <= {"trigger_missing"}

    def teardown(self):
        if self.canvas:
            self.document.history.setIndex(0)
            assert dump_flow(self.document.flow) == self.saved
            self.canvas.close()


def picture_of(scene):
    nodes = {
        name: (type(item), item.frame(), item.isVisible(), item.zValue(), item.opacity())
        for name, item in scene.nodes.items()
    }
    wires = {
        key: (
            item.mapToScene(item.path.pointAtPercent(0)),
            item.path.currentPosition(),
            item.isVisible(),
            item.zValue(),
        )
        for key, item in scene.wiring.items.items()
    }
    return nodes, wires, scene.state.wired, scene.state.turns, scene.state.findings, scene.state.arrangement.flow


def test_random_edits_undos_and_redos(draw):
    run_state_machine_as_test(lambda: Editing(draw), settings=settings(max_examples=30, stateful_step_count=25))
