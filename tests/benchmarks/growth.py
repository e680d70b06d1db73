"""What ten times the rounds of a loop cost, in CPU time and in the store."""

import hashlib
import json
from itertools import count

from tests.benchmarks import work
from tests.benchmarks.measuring import PASSES, Row, duration, megabytes, timed
from tests.flows import flow, node
from tests.servers.web import Reply, web_service

PAGE_ROWS, MOST = 50, 12


def some_rows(start, length):
    """Digests do not compress away."""
    return [{"id": n, "name": hashlib.sha256(b"%d" % n).hexdigest()} for n in range(start, start + length)]


def loop(*body, **settings):
    return flow(
        "start > empty > each:body > " + " > ".join(each["id"] for each in body),
        work.assign("empty", rows=[]),
        node("each", "foreach", items="input.rows", **settings),
        *body,
        limits={"rounds": 10_000, "visits": 50_000},
    )


def _adding(expression):
    return work.assign("add", "each", rows=f"{{{{ {expression} }}}}")


GET = node("get", "http", inside="each", url="{{ input.url }}", save_as="got")
NAP = node("nap", "delay", inside="each", for_="0.001s")
READ = node("read", "file", inside="each", path=work.SMALL_FILE)
ASK = node("ask", "approval", inside="each", title="{{ item.name }}")
COLLECTING = {"collect": "item.id", "save_as": "rows"}
# The flow, its smaller number of rounds, and the rows that each round adds.
LOOPS = {
    "rounds with an effect": (loop(READ, **COLLECTING), 1000, 1),
    "parallel rounds with an effect": (loop(READ, parallel="all", **COLLECTING), 1000, 1),
    "parallel rounds with an approval": (loop(ASK, parallel="all", **COLLECTING), 1000, 1),
    "rounds that add to a list": (loop(_adding("rows + [item]")), 1000, 1),
    "pages added to a list, with a wait after each": (loop(GET, _adding("rows + got.body"), NAP), 100, PAGE_ROWS),
}


def _pages():
    numbers = count()

    def reply(handler):
        page = json.dumps(some_rows(next(numbers) * PAGE_ROWS, PAGE_ROWS)).encode()
        Reply(200, page, {"Content-Type": "application/json"})(handler)

    return reply


def run_loop(a_flow, rounds, reply):
    """The CPU time of one run, the bytes that it adds to a new store, and its variables."""

    def see_through():
        if "ask" in (each.id for each in a_flow.nodes):
            session.work(run)
            work.approve(session, rounds)
        session.work(run, wait=True)

    with work.new_session() as session, web_service() as web:
        web.replies, before = [reply], work.used_bytes(session.store)
        given, path = {"rows": some_rows(0, rounds), "url": web.url}, session.store.path.with_name("loop.flow.json")
        run = session.runs.start(a_flow, given, path=path)
        cost = timed(see_through)
        report = session.runs.show(run)
        assert report.status == "succeeded", report.error
        return cost.cpu, work.used_bytes(session.store) - before, report.variables


def _costs(a_flow, rounds, added):
    seconds, size, variables = run_loop(a_flow, rounds, _pages())
    assert len(variables["rows"]) == rounds * added
    return seconds, size


def rows():
    """Each ratio is the larger of that of the times and that of the sizes."""
    for title, (a_flow, few, added) in LOOPS.items():
        few_time, few_size = sorted(_costs(a_flow, few, added) for _ in range(PASSES))[PASSES // 2]
        time, size = _costs(a_flow, few * 10, added)
        ours, peer = f"{duration(time)}, {megabytes(size)}", f"{few:,}: {duration(few_time)}, {megabytes(few_size)}"
        yield Row(f"{few * 10:,} {title}", ours, peer, max(time / few_time, size / few_size), at_most=MOST)
