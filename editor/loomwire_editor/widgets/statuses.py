"""How a status looks: a shape of its own, so that the colour only helps."""

from datetime import datetime, timedelta

from PySide6.QtGui import QIcon

from loomwire_editor.widgets.icons import Glyph, glyph_icon
from loomwire_engine.store.statuses import RoundPhase, RunStatus
from loomwire_engine.walk import StepStatus
from loomwire_i18n import format_duration, tr

# A step and a run that share a word are one key here.
GLYPHS: dict[RunStatus | StepStatus, Glyph] = {
    RunStatus.QUEUED: ("tray-full", "muted"),
    RunStatus.RUNNING: ("play-circle-outline", "accent"),
    RunStatus.WAITING: ("clock-outline", "warning"),
    RunStatus.PAUSED: ("pause-circle-outline", "warning"),
    RunStatus.SUCCEEDED: ("check-circle", "success"),
    RunStatus.FAULTED: ("alert", "warning"),
    RunStatus.FAILED: ("close-circle", "danger"),
    RunStatus.CANCELLED: ("cancel", "muted"),
    StepStatus.DONE: ("check-circle", "success"),
    StepStatus.SKIPPED: ("debug-step-over", "muted"),
}
PHASE_GLYPHS: dict[RoundPhase, Glyph] = {
    RoundPhase.DONE: GLYPHS[StepStatus.DONE],
    RoundPhase.RUNNING: GLYPHS[RunStatus.RUNNING],
    RoundPhase.WAITING: GLYPHS[RunStatus.WAITING],
    RoundPhase.FAILED: GLYPHS[RunStatus.FAILED],
}


def phase_count(phase: RoundPhase, count: int) -> str:
    return {
        RoundPhase.DONE: tr("canvas.loop.done", total=count),
        RoundPhase.RUNNING: tr("canvas.loop.running", total=count),
        RoundPhase.WAITING: tr("canvas.loop.waiting", total=count),
        RoundPhase.FAILED: tr("canvas.loop.failed", total=count),
    }[phase]


def phase_command(phase: RoundPhase) -> str:
    return {
        RoundPhase.DONE: tr("canvas.action.round_done"),
        RoundPhase.RUNNING: tr("canvas.action.round_running"),
        RoundPhase.WAITING: tr("canvas.action.round_waiting"),
        RoundPhase.FAILED: tr("canvas.action.round_failed"),
    }[phase]


def status_icon(status: RunStatus | StepStatus) -> QIcon:
    return glyph_icon(GLYPHS[status])


def time_taken(start: datetime, end: datetime | None) -> str:
    """A duration as text, rounded more the longer it is."""
    if end is None:
        return ""
    seconds = max((end - start).total_seconds(), 0)
    if seconds < 10:
        return tr("runs.milliseconds", time=round(seconds * 1000))
    unit = next(size for least, size in ((86_400, 3600), (3600, 60), (0, 1)) if seconds >= least)
    return format_duration(timedelta(seconds=round(seconds / unit) * unit))
