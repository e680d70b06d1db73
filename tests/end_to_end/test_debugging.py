"""A stored run fails in round 37, and a tester takes it from there to a fixed flow, a test and a finished run."""

from loomwire_engine.cli.app import main
from loomwire_engine.flow import save_flow
from loomwire_engine.runtime import Session
from loomwire_engine.store.statuses import RunStatus
from tests.editor.debugger.tester import Debugging
from tests.flows import flow, node, say
from tests.servers.web import Reply, web_service


def orders(url):
    return flow(
        "start > zero > each > done, each:body > get > price > add",
        node("zero", "set", values={"total": 0}),
        node("each", "repeat", times="40"),
        node("get", "http", inside="each", label="Get the order", url=url + "/{{ loop.index }}", save_as="reply"),
        node("price", "set", inside="each", label="Take the price", values={"price": "{{ reply.body.price }}"}),
        node("add", "set", inside="each", label="Add it up", values={"total": "{{ total + price }}"}),
        say("done", "The total is {{ total }}"),
    )


def test_from_a_failure_in_round_37_to_a_finished_run(visit, tmp_path):
    with web_service() as web:
        web.replies = [*[Reply(body=b'{"price": 2}')] * 36, Reply(body=b'{"price": "5"}'), Reply(body=b'{"price": 1}')]
        save_flow(orders(web.url), file := tmp_path / "orders.flow.json")
        with Session() as session:
            session.work(run := session.runs.start(file))
            assert session.runs.show(run).status is RunStatus.FAILED
        user = visit()
        tester = Debugging(user)

        user.shell.show_run(run)
        user.until(lambda: user.sees("debug_run") and user.find("debug_run").isEnabled())
        user.click("debug_run")
        tester.waits_for("Failed: “Add it up” (round 37)")
        assert user.canvas.state.decorations.rounds == {"each": (37, 40)}
        assert tester.values("debug_variables")["price"] == '"5"'

        user.keys("F7", "F7")
        assert tester.standing == "Paused before “Take the price” (round 37)"
        assert tester.values("debug_variables")["price"] == "2"

        user.hand.click(user.canvas.node_rect("price").center())
        user.settle()
        user.fill("values.price", "{{ reply.body.price | number }}")
        user.keys("Ctrl+S")
        user.click("apply_changes")
        tester.waits_for("Paused before “Take the price” (round 37)")
        user.keys("F10", "F10")
        assert tester.values("debug_variables")["total"] == "77"

        user.click("do_save_case")
        tester.save_case()
        user.until(lambda: tester.cases == {"Debugged run": "Passed"})
        assert main(["test", str(tmp_path)]) == 0
        assert len(web.requests) == 37

        user.keys("Ctrl+3")
        user.until(lambda: "Resubmit with changes…" in tester.buttons)
        user.press("Resubmit with changes…")
        user.choose("flow", "Open tab: orders")
        user.menu(user.dialog.pick, "price")  # the run still holds the text that the old flow put there
        user.menu("type:price", "Number")
        user.click("confirm")
        with Session() as session:
            user.until(lambda: session.runs.show(run).status is RunStatus.SUCCEEDED)
            assert [line.text for line in session.runs.show(run).log] == ["The total is 80"]
        assert [request.path for request in web.requests] == [f"/{number}" for number in range(1, 41)]
