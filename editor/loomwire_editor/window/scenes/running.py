"""The scenes of runs, and of the Inbox that they fill."""

from collections.abc import Iterator

from PySide6.QtWidgets import QRadioButton

from loomwire_editor.window.context import View
from loomwire_editor.window.scenes.driver import Driver
from loomwire_editor.window.scenes.samples import RUNS
from loomwire_resources import examples


def _follow(user: Driver, sample: str) -> None:
    user.open(sample)
    user.page.live.follow(RUNS.index(sample) + 1)
    user.until(lambda: user.page.live.report)
    user.trigger("go_ledger")


def _show_run(user: Driver, sample: str) -> None:
    user.show_view(View.RUNS)
    user.shell.show_run(RUNS.index(sample) + 1)


def _show_data(user: Driver, node: str) -> None:
    user.trigger("go_data")
    user.canvas.reveal(node)
    user.rest()
    user.until(lambda: not user.shell.design.panels.data.browser.busy)


def running(user: Driver) -> Iterator[str]:
    user.open("invoices")
    user.open_dialog("do_run")
    yield "run-input"
    _follow(user, "invoices")
    user.find("open_inbox")
    yield "running"
    _show_data(user, "big")
    user.find("data_mode").findChildren(QRadioButton)[1].click()
    user.until(lambda: not user.shell.design.panels.data.browser.busy)
    yield "data-table"


def runs(user: Driver) -> Iterator[str]:
    _show_run(user, "many")
    user.open_dialog("raise_limit")
    yield "raise-limit"
    _show_run(user, "stock")
    yield "run-failed"
    _show_run(user, "invoices")
    yield "runs"


def inbox(user: Driver) -> Iterator[str]:
    view = user.show_view(View.INBOX)
    with user.session() as session:
        asked = {each.flow: each for each in session.approvals.page()}
        failed = {each.flow: each for each in session.failed.page()}
    view.go_to(asked["invoices"])
    user.find("approve")
    yield "inbox"
    user.open_dialog("approve")
    yield "grant"
    view.go_to(asked["refund"])
    user.find("approval_table")
    yield "inbox-fields"
    view.go_to(failed["stock"])
    user.find("resubmit")
    yield "failed"
    for opener in ("change", "declare_done", "discard"):
        if user.wants(scene := f"failed-{opener}"):
            user.open_dialog(opener)
            yield scene
    user.find("inbox_tabs").setCurrentIndex(2)
    yield "notices"


def several_in_inbox(user: Driver) -> Iterator[str]:
    view = user.show_view(View.INBOX)
    user.open_dialog("reject")
    yield "grant-to-reject"
    for place, tab in enumerate((view.approvals, view.failed, view.notices)):
        user.find("inbox_tabs").setCurrentIndex(place)
        user.rest()
        tab.list.selectAll()
        yield f"inbox-several-{place + 1}"


def outlooks(user: Driver) -> Iterator[str]:
    """What the bar over the canvas and the panels say about runs that stand differently."""
    for sample, node in (("stock", "share"), ("tickets", "new"), ("rounds", "share"), ("reminder", "tell")):
        if user.wants(scene := f"run-{sample}"):
            _follow(user, sample)
            _show_data(user, node)
            yield scene
        if user.wants(scene := f"stored-{sample}"):
            _show_run(user, sample)
            yield scene
            user.show_view(View.DESIGN)
    _follow(user, "invoices")
    user.open_dialog("cancel_run")
    yield "cancel-run"


def starting(user: Driver) -> Iterator[str]:
    for sample in ("leave", "restock"):
        if user.wants(scene := f"start-{sample}"):
            user.open(sample)
            user.open_dialog("do_run")
            yield scene


def access(user: Driver) -> Iterator[str]:
    """It stops at the question, so nothing of this flow runs."""
    user.open("reach")
    user.open_dialog("do_publish")
    yield "trust-all"


def demo_set_up(user: Driver) -> Iterator[str]:
    """It stops at the question, so no demo server starts."""
    user.use_store()
    for name in ("expenses", "order-status"):
        if user.wants(scene := f"demo-{name}"):
            user.window.files.open(examples()[name])
            user.open_dialog("do_run")
            yield scene


def each_item(user: Driver) -> Iterator[str]:
    view = user.show_view(View.INBOX)
    for place, tab in ((0, view.approvals), (2, view.notices)):
        user.find("inbox_tabs").setCurrentIndex(place)
        user.rest()
        for row in range(len(tab.list.cards)):
            if user.wants(scene := f"inbox-{place + 1}-item-{row + 1}"):
                tab.list.go_to(row)
                yield scene
