"""What a step costs in a flow's memory of very many keys and items, beside one of a thousand of each."""

from contextlib import ExitStack
from functools import partial
from itertools import count
from random import Random

from loomwire_engine.kinds.base.memory import digest_of
from loomwire_engine.store import blobs, memory, runs, tables
from tests.benchmarks import work
from tests.benchmarks.measuring import PASSES, Row, duration, median, timed
from tests.flows import flow, node
from tests.servers.postgres import postgres_cluster

FEW, MANY = 1000, {"SQLite": 1_000_000, "PostgreSQL": 200_000}  # the server takes far longer to fill
STEPS, LIST, NEW_IN_LIST, LOADED_AT_ONCE = 100, 100, 10, 100_000
MOST = 2


def _loop(name, **settings):
    step = node("memory", "memory", inside="each", save_as="got", **settings)
    each = node("each", "foreach", items="input.rows", collect="got", save_as="all")
    return flow("start > each:body > memory", each, step, name=name)


def _run(session, a_flow, rows):
    """The cost of each round, and their results."""
    run = session.runs.start(a_flow, {"rows": rows})
    cost = timed(partial(session.work, run), len(rows))
    return cost, work.finished(session, run, len(rows) + 2)["all"]


def _fill(session, name, size):
    """Items come through real runs. Keys would take a commit each, and are put in."""
    lists = [list(range(start, min(start + LOADED_AT_ONCE, size))) for start in range(0, size, LOADED_AT_ONCE)]
    for each in lists:
        _run(session, _loop(name, op="unseen", key="seen", items="item"), [each])
    with session.store.write() as connection:
        owner = next(each for each in memory.owners(connection) if each.flow == name)
        row = {"memory": memory.find(connection, owner).id, "value": '{"value":[1]}', "used_at": runs.now(connection)}
        for some in blobs.batched(map(str, range(size))):
            rows = [row | {"name": key, "digest": digest_of(key)} for key in some]
            connection.execute(tables.memory_keys.insert().returning(tables.memory_keys.c.id), rows)  # as one statement


def _costs(session, name, size):
    _fill(session, name, size)
    chance, fresh = Random(1), count(size)

    def keyed(op):
        cost, results = _run(session, _loop(name, op=op, key="{{ item }}"), chance.sample(range(size), STEPS))
        assert min(results) >= 1 + (op == "add")
        return cost

    def polled(**keep):
        lists = [
            [*chance.sample(range(size), LIST - NEW_IN_LIST), *(next(fresh) for _ in range(NEW_IN_LIST))]
            for _ in range(STEPS)
        ]
        cost, results = _run(session, _loop(name, op="unseen", key="seen", items="item", **keep), lists)
        assert results == [each[-NEW_IN_LIST:] for each in lists]
        return cost

    pieces = {
        "`get`": partial(keyed, "get"),
        "`add`": partial(keyed, "add"),
        "`unseen`": polled,
        "`unseen` with `keep`": partial(polled, keep="30d"),
    }
    return {title: median([piece() for _ in range(PASSES)]) for title, piece in pieces.items()}


def _row(database):
    """For the kind of step that slows down most."""
    with ExitStack() as stack:
        url = None
        if database == "PostgreSQL":
            url = stack.enter_context(stack.enter_context(postgres_cluster()).database())
        session = stack.enter_context(work.new_session(url))
        costs = [_costs(session, f"memory-{size}", size) for size in (FEW, MANY[database])]
    # A server's own work shows only on the clock.
    few, many = ({kind: cost.wall if url else cost.cpu for kind, cost in each.items()} for each in costs)
    worst = max(few, key=lambda kind: many[kind] / few[kind])
    title = f"A memory step among {MANY[database]:,} keys and items, on {database} (the worst: {worst})"
    peer = f"Among {FEW:,}: {duration(few[worst])}"
    return Row(title, duration(many[worst]), peer, many[worst] / few[worst], at_most=MOST)


def rows():
    return map(_row, MANY)
