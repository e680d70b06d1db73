"""Wrapping, unwrapping, and moving nodes between loops with no pointer."""

from functools import partial

from loomwire_editor.canvas.actions.adding import kind_choice
from loomwire_editor.canvas.overlays.picker import Choice
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document import edits, wrapping
from loomwire_editor.document.placement import shift_into
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Loop
from loomwire_engine.validation import Finding
from loomwire_i18n import Refusal, tr


def wrap(stage: Stage) -> None:
    loops = [name for name, kind in KINDS.items() if isinstance(kind, Loop)]
    choices = [kind_choice(kind, partial(_wrap, stage, stage.selected, kind)) for kind in loops]
    stage.ask(tr("canvas.picker.wrap"), choices)


def _wrap(stage: Stage, names: list[str], kind: str) -> None:
    try:
        stage.attempt(tr("canvas.edit.wrap"), wrapping.wrap(stage.plan, names, kind))
    except Refusal as refusal:
        stage.refuse(Finding(refusal.reason))


def unwrap(stage: Stage) -> None:
    stage.attempt(tr("canvas.action.unwrap"), wrapping.unwrap(stage.plan, *stage.selected))


def collapse(stage: Stage) -> None:
    stage.toggle_collapsed(stage.plan.loops.intersection(stage.selected))


def move_into(stage: Stage) -> None:
    plan, names = stage.plan, stage.selected
    homes, carried = {plan.regions.parents[name] for name in names}, set(plan.with_contents(names))
    choices = [
        Choice(stage.sheet.title(loop), stage.sheet.summary(loop) or loop, plan.nodes[loop].kind, take, loop)
        for loop in plan.regions.order
        if loop in plan.loops and loop not in carried and {loop} != homes
        for take in [partial(_move, stage, names, loop)]
    ]
    if home := next((home for home in homes if home), None):
        outside = partial(_move, stage, names, None)
        choices.append(Choice(tr("canvas.picker.top"), tr("canvas.picker.top_detail"), plan.nodes[home].kind, outside))
    stage.ask(tr("canvas.picker.move_into"), choices)


def _move(stage: Stage, names: list[str], loop: str | None) -> None:
    plan = stage.plan
    into = {plan.regions.parents[name]: loop for name in names}
    flow = edits.move_nodes(plan, names, shift_into(plan, names, loop), into)
    if stage.attempt(tr("canvas.edit.move", count=len(names)), edits.Edited(flow, names)):
        stage.reveal(names[0])
        stage.select(names)
