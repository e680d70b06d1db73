"""LangGraph's side of the engine's races. It runs in the peers' Python, and imports nothing of Loomwire.

For each line of its input, which names a piece of work, it does that work once and prints the seconds that it took
by the clock and of CPU time. The work is that of `work.py`, and each checkpoint is on the disk before the next step.
"""

import json
import os
import sys
import tempfile
import time
from itertools import count, pairwise
from pathlib import Path
from typing import TypedDict

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt

ROUNDS, RUNS = map(int, sys.argv[1:])
THREADS = count()


class Variables(TypedDict, total=False):
    a: int
    b: int
    c: int
    i: int
    approved: bool


def in_a_row(**steps):
    graph = StateGraph(Variables)
    for name, step in steps.items():
        graph.add_node(name, step)
    for before, after in pairwise([START, *steps]):
        graph.add_edge(before, after)
    return graph


COUNTING = in_a_row(
    s1=lambda state: {"a": state["i"]},
    s2=lambda state: {"b": state["a"] + 1},
    s3=lambda state: {"c": state["b"] + 1},
    s4=lambda state: {"i": state["i"] + 1},
).add_conditional_edges("s4", lambda state: END if state["i"] == ROUNDS else "s1")
ASKING = in_a_row(
    s1=lambda _: {"a": 1},
    ask=lambda _: {"approved": interrupt("ok?")},
    s2=lambda state: {"b": state["a"] + 1},
)


def new_thread():
    return {"configurable": {"thread_id": str(next(THREADS))}, "recursion_limit": 10 * ROUNDS}


def count_up(graph, **options):
    final = graph.invoke({"i": 0}, new_thread(), **options)
    assert final == {"a": ROUNDS - 1, "b": ROUNDS, "c": ROUNDS + 1, "i": ROUNDS}


def pause_and_resume(graph):
    threads = [new_thread() for _ in range(RUNS)]
    for thread in threads:
        assert graph.invoke({}, thread, durability="sync")["__interrupt__"]
    for thread in threads:
        assert graph.invoke(Command(resume=True), thread, durability="sync") == {"a": 1, "approved": True, "b": 2}


def serve(saver):
    saver.setup()
    assert saver.conn.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL, as in Loomwire's store
    in_memory, recorded, asking = COUNTING.compile(), COUNTING.compile(saver), ASKING.compile(saver)
    work = {
        "in memory": lambda: count_up(in_memory),
        "recorded": lambda: count_up(recorded, durability="sync"),
        "paused": lambda: pause_and_resume(asking),
    }
    for line in sys.stdin:
        wall, cpu = time.perf_counter(), time.process_time()
        work[line.strip()]()
        print(json.dumps([time.perf_counter() - wall, time.process_time() - cpu]), flush=True)


if __name__ == "__main__":
    os.environ.update(LANGSMITH_TRACING="false", LANGCHAIN_TRACING_V2="false")  # tracing would slow it, and call out
    with tempfile.TemporaryDirectory() as folder, SqliteSaver.from_conn_string(str(Path(folder, "peer.db"))) as saver:
        serve(saver)
