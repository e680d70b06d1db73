"""How long the debugger takes to reach any step of a long run, beside how long the run took."""

import random
import time
from decimal import Decimal

from loomwire_engine.debug import Debugger, StopReason, goals
from loomwire_engine.debug.debugger import checked_program
from loomwire_engine.debug.progress import progress_at
from loomwire_engine.kinds.base import Result
from tests.benchmarks.measuring import Row, duration
from tests.flows import flow, node, say

ROWS, JUMPS = 10_000, 300


def long_flow():
    """Ten steps a row: a request, a branch, a log line, a list that grows, and sums."""
    sums = [node(f"sum{n}", "set", inside="each", values={"total": "{{ total + row.amount }}"}) for n in range(6)]
    return flow(
        "start > zero > each, each:body > get > big:true > note > keep > " + " > ".join(each["id"] for each in sums),
        node("zero", "set", values={"total": 0, "seen": []}),
        node("each", "foreach", items="input.rows", as_="row", collect="total", save_as="totals"),
        node("get", "http", inside="each", url="http://127.0.0.1/{{ row.id }}", save_as="reply"),
        node("big", "if", inside="each", when="row.amount >= 0"),
        say("note", "Row {{ row.id }} is {{ row.name }}", inside="each"),
        node("keep", "set", inside="each", values={"seen": "{{ seen + [row.id] }}"}),
        *sums,
        limits={"rounds": ROWS, "visits": 200_000},
    )


def long_run():
    rows = [{"id": n, "name": f"Customer {n}", "amount": Decimal(n) / 100} for n in range(ROWS)]
    debugger = Debugger.start(checked_program(long_flow()), {"rows": rows}, "long")
    debugger.answers.pins["get"] = [Result({"status": 200, "body": {"ok": True}})]
    assert debugger.run(goals.end()) is StopReason.END
    assert debugger.moment.visits > 100_000
    return debugger


def seconds_to_show(debugger, position):
    started = time.process_time()
    debugger.go_to(position)
    assert debugger.state.visits == debugger.moment.visits
    progress_at(debugger.timeline, position)
    return time.process_time() - started


def rows():
    started = time.process_time()
    debugger = long_run()
    running = time.process_time() - started
    slowest = max(seconds_to_show(debugger, at) for at in random.Random(1).sample(range(debugger.timeline.end), JUMPS))
    title = f"The slowest of {JUMPS} jumps of the debugger, in a run of 100,000 steps"
    yield Row(title, duration(slowest), f"The whole run: {duration(running)}", running / slowest, at_least=100)
