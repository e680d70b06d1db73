"""Getting about the drawing by keyboard."""

from functools import partial
from math import hypot

from loomwire_editor.canvas.overlays.picker import Choice
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document import geometry
from loomwire_editor.document.edits import Socket
from loomwire_engine.flow import Point
from loomwire_i18n import tr


def select_all(stage: Stage) -> None:
    stage.select(stage.plan.nodes.keys() - stage.plan.hidden)


def step(stage: Stage, direction: Point, *, adding: bool = False) -> None:
    """To the nearest node that way. With nothing selected, to the one nearest the middle of the view."""
    plan, selection = stage.plan, stage.document.selection.nodes
    others = [name for name in plan.regions.order if name not in plan.hidden and name not in selection]

    def head(name: str) -> Point:
        point = stage.flow_scene.socket_point(Socket(name, None))
        return point.x(), point.y()

    if selection:
        x, y = max(map(head, sorted(selection)), key=lambda at: at[0] * direction[0] + at[1] * direction[1])
        costs = {name: cost for name in others if (cost := _cost((x, y), head(name), direction)) is not None}
    else:
        middle = stage.visible_rect().center()
        x, y = middle.x() - geometry.CARD_WIDTH / 2, middle.y()
        costs = {name: hypot(head(name)[0] - x, head(name)[1] - y) for name in others}
    if costs:
        nearest = min(costs, key=costs.__getitem__)
        stage.select({nearest} | (selection if adding else set()))
        stage.bring_into_view(stage.flow_scene.nodes[nearest].frame())


def _cost(start: Point, end: Point, direction: Point) -> float | None:
    dx, dy = end[0] - start[0], end[1] - start[1]
    ahead, aside = dx * direction[0] + dy * direction[1], abs(dx * direction[1] + dy * direction[0])
    return ahead + 2 * aside if ahead > 0 else None


def find_node(stage: Stage) -> None:
    sheet = stage.sheet
    choices = [
        Choice(sheet.title(name), sheet.summary(name) or name, sheet.plan.nodes[name].kind, take, name)
        for name in sheet.plan.regions.order
        for take in [partial(stage.reveal, name)]
    ]
    stage.ask(tr("canvas.picker.find"), choices)
