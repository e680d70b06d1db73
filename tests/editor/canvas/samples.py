"""Flows with places, and ways to read a canvas back."""

from tests.flows import flow, node, say

START = node("start", "trigger", at=[0, 0])


def chain():
    """start > a > b, and `loose` below them."""
    return flow("start > a > b", START, say("a", at=[300, 0]), say("b", at=[700, 0]), say("loose", at=[300, 300]))


def looped():
    """start > each > after, with `inner` in the loop and `loose` below it."""
    return flow(
        "start > each:body > inner, each > after",
        START,
        node("each", "repeat", times="3", at=[300, 0], size=[500, 300]),
        say("inner", inside="each", at=[60, 70]),
        say("after", at=[860, 0]),
        say("loose", at=[0, 500]),
    )


def broken_draft():
    return flow(
        "start > a > a, a > ghost, a:nope > odd:body > held, start > a, a > start, a > memo, x:body > y",
        say("a"),
        say("a", "its twin"),
        node("odd", "teleport"),
        say("held", inside="odd"),
        say("lost", inside="nowhere"),
        node("x", "repeat", inside="y", size=[-5, 0]),
        node("y", "foreach", inside="x", at=[-900, -900]),
        node("memo", "note", text=7),
        node("cases", "switch", cases="none"),
    )


def wires(canvas):
    """Spelled as in `flow`."""
    keys = (wire.key for wire in canvas.document.flow.wires)
    return [f"{source}{'' if port == 'next' else f':{port}'} > {target}" for source, port, target in keys]


def steps(canvas):
    history = canvas.document.history
    return [history.text(step) for step in range(history.index())]


def refusal(canvas):
    return canvas.bubble.finding.code if canvas.bubble.isVisible() else None


def selected(canvas):
    return set(canvas.document.selection.nodes)
