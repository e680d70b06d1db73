"""Flows that call each other."""

from tests.flows import flow, node, say

QUOTE = flow(
    "start > pick:known > answer, pick:slow > nap > answer, pick:broken > bug > answer, pick:default > no",
    node(
        "pick",
        "switch",
        cases=[{"port": port, "when": f"input.symbol == '{port}'"} for port in ("known", "slow", "broken")],
    ),
    node("nap", "delay", for_="1h"),
    say("bug", "{{ input.absent }}"),
    node("answer", "stop", output={"price": 40}),
    node("no", "fault", code="no_such_symbol", message="Never heard of it", data={"symbol": "{{ input.symbol }}"}),
    name="quote",
)
HANDLERS = (say("ok", "{{ got.price }}"), *(say(port, port + " {{ error.code }}") for port in ("fault", "error")))


def call(mode="sync", **settings):
    return node("call", "call", **{"flow": "quote", "input": "{{ input }}", "mode": mode} | settings)


def caller(mode, *, handling=False, timeout=None, name="caller", **settings):
    """Calls `quote`, and says `on` as soon as it goes on. In the mode `deferred` it then awaits the call."""
    path, nodes, last = "start > call > on", [say("on")], "call"
    if mode == "deferred":
        path, last = path + " > collect", "collect"
        nodes.append(node("collect", "await", ticket="{{ ticket }}", timeout=timeout, save_as="got"))
    if handling:
        path += f" > ok, {last}:fault > fault, {last}:error > error"
        nodes += HANDLERS
    settings = {"save_as": "got" if mode == "sync" else "ticket"} | settings
    return flow(path, call(mode, **settings), *nodes, name=name)


def runs_of(session, name):
    """Their reports, oldest first."""
    return [session.runs.show(run.id) for run in reversed(session.runs.page(flow=name))]


def events(session):
    return [(event.flow, event.failure.code) for event in session.failed.page()]


def notices(session):
    return [(notice.flow, notice.title) for notice in session.notices.page()]
