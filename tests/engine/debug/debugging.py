"""Ways to start and finish a debugger in tests."""

from loomwire_engine.debug import Debugger, StopReason, goals
from loomwire_engine.debug.debugger import checked_program
from loomwire_engine.kinds.base import Decision, Verdict
from tests.flows import flow, node, say
from tests.generated import START


def debugging(a_flow, **given):
    return Debugger.start(checked_program(a_flow), given, "flow", START)


def verdict_at(visit):
    return Verdict.APPROVED if visit % 2 else Verdict.REJECTED


def finish(debugger):
    """Gives how many approvals had to be decided."""
    asked = 0
    while debugger.run(goals.end()) is StopReason.QUESTION:
        debugger.answer(Decision(START, verdict_at(debugger.moment.visits), "ada"))
        asked += 1
    return asked


def where(debugger):
    return debugger.moment.node, debugger.moment.rounds


def lines(debugger):
    return [entry.log.text for _, entry in debugger.timeline.entries() if entry.log]


def pricing(url="http://127.0.0.1/price", total="{{ total + reply.body }}", **request):
    """Asks the price of each of the input's `items`, and adds them up."""
    return flow(
        "start > zero > each > done, each:body > get > add",
        node("zero", "set", values={"total": 0}),
        node("each", "foreach", items="input.items"),
        node("get", "http", inside="each", url=url, query={"item": "{{ item }}"}, save_as="reply", **request),
        node("add", "set", inside="each", values={"total": total}),
        say("done", "total {{ total }}"),
    )
