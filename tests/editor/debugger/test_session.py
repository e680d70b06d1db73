"""Debugging in the real window, by keyboard and mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from loomwire_editor.canvas.node_items import NodePart
from loomwire_engine.runtime import Session
from tests.editor.debugger.tester import Debugging
from tests.flows import flow, laxly_stored, node, say


def summing(items="[1, 2, 3]", **top):
    return flow(
        "start > zero > each > done, each:body > add > note",
        node("zero", "set", values={"total": 0, "order": {"id": "A", "lines": [1, 2]}}),
        node("each", "foreach", items=items),
        node("add", "set", inside="each", values={"total": "{{ total + item }}"}),
        say("note", "so far {{ total }}", inside="each"),
        node("done", "stop", output="{{ total + order.lines | sum }}"),
        **top,
    )


def test_the_keys_of_an_ide_move_the_run(bench):
    user, tester = bench(summing())
    for keys, place in [
        ("F5", "“start”"),
        ("F11", "“zero”"),
        ("F10", "“each”"),
        ("F10", "“done”"),
        ("F7", "“note” (round 3)"),
        ("Ctrl+Shift+F5", "“start”"),
        ("F11 F11 F11", "“add” (round 1)"),
        ("Ctrl+F11", "“add” (round 2)"),
        ("Shift+F11", "“done”"),
    ]:
        user.keys(*keys.split())
        tester.waits_for(f"Paused before {place}")
    user.keys("F5")
    tester.waits_for("Succeeded")
    user.keys("Shift+F5")
    assert (tester.standing, user.canvas.state.decorations) == (None, None)
    with Session() as session:
        assert session.runs.page() == []


def test_a_breakpoint_with_a_condition_the_stack_and_a_watch(bench):
    user, tester = bench(summing())
    user.select("note")
    user.keys("Shift+F9")
    user.fill("condition", "total >")
    user.click("confirm")
    assert user.find("trouble").text()
    user.fill("condition", "total > 2")
    user.click("confirm")
    user.click("do_debug")
    tester.waits_for("Paused before “note” (round 2)")
    assert user.canvas.state.markers.breakpoints == {"note": "total > 2"}
    assert [row[:2] for row in user.find("debug_stack").rows[:2]] == [("note", ""), ("each", "round 2 of 3")]
    assert [name for name, row in tester.rows("debug_variables").items() if row.toolTip(0)] == ["total"]
    for watch in ("total * 10", "nothing + 1"):
        user.fill("new_watch", watch)
        user.keys("Return")
    user.keys("F5")
    tester.waits_for("Paused before “note” (round 3)")
    assert tester.values("watches") == {"total * 10": "60", "nothing + 1": "There is no value at nothing."}
    user.keys("F9")
    assert user.canvas.state.markers.breakpoints == {}


def test_the_ways_to_an_earlier_step(bench):
    user, tester = bench(summing())
    user.keys("F5", "F5")
    tester.waits_for("Succeeded")
    tester.pick_variable("total")
    user.click("do_where_set")
    assert (tester.standing, user.document.selection.nodes) == ("Paused before “add” (round 3)", {"add"})
    loop = user.canvas.flow_scene.nodes["each"]
    user.hand.click(user.canvas.mapFromScene(loop.mapToScene(loop.buttons()[NodePart.ROUND_BEFORE].center())))
    assert tester.standing == "Paused before “add” (round 2)"
    user.settle()
    tester.pick_row("debug_stack", "each")
    user.fill("round", "1")
    user.keys("Return")
    assert tester.standing == "Paused before “add” (round 1)"
    QTest.keyClick(user.find("timeline_slider"), Qt.Key.Key_Home)
    assert tester.standing == "Paused before “start”"
    user.shell.design.show_panel(timeline := user.shell.design.panels.timeline)
    tester.pick("timeline", said := timeline.model().index(6, 5))
    assert (said.data(), tester.standing) == ("so far 3", "Paused before “note” (round 2)")
    assert timeline.model().index(6, 4).data() == ""  # the next item is set by the loop, not by this node


def test_changing_part_of_a_variable_in_the_past_gives_another_end(bench):
    user, tester = bench(summing())
    user.keys("F5", "F5")
    tester.waits_for("Succeeded")
    user.keys("F7", "F7")
    tree, order = user.find("debug_variables"), tester.rows("debug_variables")["order"]
    order.setExpanded(True)
    order.child(1).setExpanded(True)
    tester.pick("debug_variables", tree.indexFromItem(order.child(1).child(0)))
    user.keys("F2")
    user.type("100")
    user.keys("Return", "F5")
    tester.waits_for("Succeeded")
    assert tester.values("debug_variables")["(Output)"] == "108"


def test_a_long_run_can_be_paused_and_outlives_the_views(bench):
    loop = node("long", "repeat", times="100000")
    limits = {"rounds": 100_000, "visits": 200_000}
    user, tester = bench(flow("start > long:body > note", loop, say("note", inside="long"), limits=limits))
    user.keys("F5", "F5", "F6")
    user.until(lambda: tester.standing.startswith("Paused before “note” (round"))
    standing, shell = tester.standing, user.shell
    user.window.rebuild_soon()
    user.until(lambda: user.shell is not shell)
    panels = user.shell.design.panels
    assert tester.standing == standing
    assert [panels.isTabVisible(panels.indexOf(each)) for each in (panels.ledger, panels.timeline)] == [False, True]


def test_a_stored_run_whose_file_is_gone_opens_as_a_new_flow(visit):
    with Session() as session:
        session.work(session.runs.start(summing("[1, 'x']", name="lost")))
    user = visit()
    user.until(lambda: user.window.context.client.inbox_count)
    user.keys("Ctrl+3")
    user.until(lambda: "Open in the debugger" in Debugging(user).buttons)
    user.press("Open in the debugger")
    user.until(lambda: "Failed: “add” (round 2)" in user.reads())
    assert user.document.path is None


def test_a_stored_run_with_ignored_keys_opens(visit):
    with Session() as session, laxly_stored("start > add", say("add", "{{ 1 / 0 }}")) as old:
        session.work(session.runs.start(old))
    user = visit()
    user.until(lambda: user.window.context.client.inbox_count)
    user.keys("Ctrl+3")
    user.until(lambda: "Open in the debugger" in Debugging(user).buttons)
    user.press("Open in the debugger")
    user.until(lambda: "Failed: “add”" in user.reads())
    assert {each.code for each in user.document.report.findings} == {"key_unknown", "config_invalid"}


def test_a_click_on_a_corner_sets_a_breakpoint_which_an_undo_brings_back(bench):
    user, _ = bench(summing())
    session, hand = user.shell.design.page.debugging, user.hand
    corners = {name: user.canvas.node_rect(name).topLeft() for name in ("zero", "each")}
    hand.click(corners["zero"])
    hand.double_click(corners["each"])
    assert session.breakpoints == {"zero": "", "each": ""}
    hand.click(corners["each"])
    user.select("zero")
    user.keys("Delete")
    assert session.breakpoints == {}
    user.keys("Ctrl+Z")
    assert session.breakpoints == {"zero": ""}


def test_a_long_label_leaves_room_for_the_sentence(bench):
    user, tester = bench(flow("start > a", node("a", "approval", label="Ask\n" + "x" * 500, title="Pay?")))
    user.keys("F5", "F5")
    tester.waits_for(f"“Ask {'x' * 56}…” asks for an answer")
