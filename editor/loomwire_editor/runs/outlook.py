"""One sentence on where a run stands, and what it waits for."""

from typing import TYPE_CHECKING

from loomwire_editor.runs.follower import RunFollower
from loomwire_editor.widgets.line import short_name
from loomwire_editor.widgets.statuses import time_taken
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.walk import WaitKind
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport


def lacks_worker(follower: RunFollower) -> bool:
    """On a shared store others may be at work, so only a run that nobody has taken counts."""
    hub, report = follower.hub, follower.report
    if report is None or hub.worker.running or report.status.has_ended:
        return False
    if hub.shared:
        return report.status is RunStatus.QUEUED and not report.held_back
    return report.status is not RunStatus.PAUSED or report.wake_at is not None


def can_wake(report: "RunReport") -> bool:
    pending = report.state and report.state.pending
    timed = report.trouble or (pending and pending.wait in (WaitKind.TIME, WaitKind.ATTEMPT))
    return report.status is RunStatus.WAITING and bool(timed)


def outlook(follower: RunFollower) -> str:
    report, history = follower.report, follower.history
    if follower.trouble or report is None or history is None:
        return str(follower.trouble or "")
    if report.trouble:
        return str(report.trouble)
    if report.status.has_ended:
        if error := report.error:
            said = str(error.reason) or error.code
            return (
                tr("runs.outlook.error", node=short_name(history.title(error.node)), error=said) if error.node else said
            )
        taken = time_taken(report.run.started_at, report.run.ended_at)
        return tr("runs.outlook.ended", count=len(history.visits), time=taken)
    node = short_name(history.title((report.state and report.state.node) or ""))
    if report.status is RunStatus.PAUSED:
        return tr("runs.outlook.at", node=node)
    if report.held_back:
        return tr("run.in_line")
    if report.pausing:
        return tr("runs.outlook.pausing")
    if report.status is RunStatus.WAITING and (sentence := _waiting(follower, report, node)):
        return sentence
    return tr("runs.outlook.at", node=node) if report.status is RunStatus.RUNNING else tr("runs.outlook.queued")


def _waiting(follower: RunFollower, report: "RunReport", node: str) -> str | None:
    pending, asked = report.state.pending if report.state else None, follower.approval
    if report.awaited:
        return tr("run.awaiting", run=report.awaited.run, flow=report.awaited.flow)
    if asked:
        return (
            None
            if asked.settled_at
            else tr("runs.outlook.approval", title=short_name(asked.title), deadline=asked.deadline)
        )
    if pending is None or report.wake_at is None or not can_wake(report):
        return tr("runs.outlook.at", node=node)
    if pending.wait is WaitKind.ATTEMPT:
        step = follower.history.step(pending.visit) if follower.history else None
        retry = tr("runs.outlook.retry", node=node, attempt=pending.attempt + 1, at=report.wake_at)
        return f"{retry} {step.remark}" if step else retry
    return tr("runs.outlook.time", node=node, at=report.wake_at)
