"""How long it takes to check a flow's cases with mutants, beside running the cases once for each mutant."""

from functools import partial

from loomwire_engine.debug.cases.model import Case
from loomwire_engine.debug.cases.running import run_cases
from loomwire_engine.debug.mutation.checking import check_cases
from tests.benchmarks.measuring import Row, duration, timed
from tests.flows import flow, node, say


def chain(stages):
    """One long way, on which each stage decides, asks, adds to one total and logs it. With five cases."""
    nodes, paths, last = [node("zero", "set", values={"total": 0})], ["start > zero"], "zero"
    for n in range(stages):
        nodes += [
            node(f"if{n}", "if", when=f"input.n > {n}"),
            node(f"get{n}", "http", url=f"http://127.0.0.1/{n}", save_as="got"),
            node(f"add{n}", "set", values={"total": "{{ total + got.body * 2 }}"}),
            say(f"log{n}", "at {{ total }}"),
        ]
        paths += [f"{last} > if{n}:true > get{n} > add{n} > log{n}", f"if{n}:false > log{n}"]
        last = f"log{n}"
    mocks = {f"get{n}": [{"result": {"body": 3}}] for n in range(stages)}
    logs = {n: [f"at {6 * min(at + 1, n)}" for at in range(stages)] for n in (0, 1, stages // 2, stages - 1, stages)}
    cases = [Case(name=str(n), input={"n": n}, mocks=mocks, expect={"log": log}) for n, log in logs.items()]
    return cases, flow(", ".join(paths), *nodes), "chain"


def rows():
    suite, results = chain(75), []
    assert not run_cases(*suite).failed
    once = timed(partial(run_cases, *suite)).cpu
    seconds = timed(lambda: results.append(check_cases(*suite))).cpu
    mutants = results[0].total
    title, whole = f"Checking five cases with {mutants} mutants of {len(suite[1].nodes)} nodes", once * mutants
    yield Row(title, duration(seconds), f"All cases for each mutant: {duration(whole)}", whole / seconds)
