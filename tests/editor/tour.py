"""A walk through every view and dialog of the window, in any language, for the sweeps and the screenshots."""

from PySide6.QtWidgets import QRadioButton, QTabWidget

from loomwire_editor.document.document import Selection
from loomwire_editor.starting.trust import TrustDialog
from loomwire_editor.translator.languages import NewLanguageDialog
from loomwire_editor.window.context import View
from loomwire_engine.flow import save_flow
from loomwire_engine.kinds import KINDS
from loomwire_engine.runtime import Session
from loomwire_engine.store import workers
from loomwire_engine.store.statuses import RunStatus, WorkerRole
from loomwire_i18n import connection_text
from tests.editor.data.author import Author
from tests.flows import flow, node, say

INVOICES = [{"id": f"A-{1041 + place}", "total": total} for place, total in enumerate((420, 95, 1800, 60))]
FLOWS = {
    "invoices": flow(
        "start > each > done, each:body > big:true > ask:approved > book, big:false > book",
        node("start", "trigger", inputs=[{"name": "invoices", "type": "list", "default": INVOICES}], at=[0, 0]),
        node("each", "foreach", items="input.invoices", as_="invoice", at=[0, 120], size=[830, 250]),
        node("big", "if", label="Large?", inside="each", when="invoice.total > 1000", at=[60, 70]),
        node("ask", "approval", label="Ask finance", inside="each", title="Pay {{ invoice.id }}?", at=[320, 60]),
        say("book", "Booked {{ invoice.id }}", label="Book it", inside="each", at=[590, 160]),
        node("done", "notify", label="Tell me", title="All booked", at=[890, 110]),
    ),
    "stock": flow(
        "start > tell > count > share",
        node("tell", "notify", label="Tell me", title="Counting stock", message="Aisle 4"),
        node("count", "set", label="Count", values={"boxes": 0}),
        node("share", "set", label="Share out", values={"each": "{{ 12 / boxes }}"}),
    ),
    "order": flow(
        "start > get",
        node("start", "trigger", on="webhook"),
        node("get", "http", label="Get stock", url="http://127.0.0.1/stock"),
    ),
    "signed": flow("", node("start", "trigger", on="webhook", auth="github", secret="HOOK_SECRET")),
    "claim": flow(
        "", node("start", "trigger", on="form", public=True, inputs=[{"name": "receipt", "type": "file"}]), name="claim"
    ),
    "post": flow("start > tell", node("start", "trigger", on="mail", connection="post"), say("tell")),
    "refund": flow(
        "start > ask",
        node(
            "ask",
            "approval",
            title="Refund?",
            table=INVOICES,
            fields=[{"name": "amount", "type": "number", "default": 420}],
        ),
    ),
    "tickets": flow(
        "start > new > count",
        node("new", "memory", op="unseen", key="tickets", items="[4711, 4712]", keep="30d", save_as="new"),
        node("count", "memory", op="add", key="handled", value="{{ new | length }}"),
    ),
    "trial": flow(
        "start > get, start > ask",
        node("start", "trigger", on="webhook"),
        node("get", "http", label="Get stock", url="http://127.0.0.1/stock", save_as="stock"),
        node("ask", "approval", label="Ask finance", title="Order more?"),
    ),
    "restock": flow("start > count", node("count", "call", label="Count stock", flow="stock")),
    "many": flow("start > each", node("each", "repeat", times="200")),
    "kinds": flow("", *(node(name, name) for name in KINDS)),
}


def tour(user, folder):
    """Yields the name of each stop, with the window showing it."""
    files = {name: folder / f"{name}.flow.json" for name in FLOWS}
    for name, file in files.items():
        save_flow(FLOWS[name], file)
    user.until(lambda: user.window.context.client.is_open)
    for part in (
        _empty,
        _drawing,
        _data,
        _trying,
        _running,
        _inbox,
        _debugging,
        _calling,
        _reviewing,
        _publishing,
        _settings,
        _translating,
        _closing,
    ):
        for stop in part(user, files):
            user.rest()
            yield stop
            if user.dialog and user.dialog.objectName() != "settings":
                user.dialog.reject()
            user.settle()


def _dialog(user, opener):
    before = user.dialog
    user.until(lambda: user.sees(opener) and user.find(opener).isEnabled())
    user.click(opener)
    user.until(lambda: user.dialog not in (before, None))


def _empty(user, files):
    yield "welcome"
    for view in (View.RUNS, View.INBOX):
        user.shell.show_view(view)
        yield f"{view.name.lower()}-empty"


def _drawing(user, files):
    user.open(files["post"])
    user.canvas.reveal("start")
    yield "mail-trigger"
    user.keys("Ctrl+W")
    user.open(files["signed"])
    user.canvas.reveal("start")
    yield "signed-trigger"
    user.keys("Ctrl+W")
    user.open(files["kinds"])
    for name in KINDS:
        user.canvas.reveal(name)
        yield f"kind-{name}"
    user.canvas.reveal("python")
    _dialog(user, "enlarge:code")
    yield "code-enlarged"
    _dialog(user, "add_api")
    yield "add-api"
    for stop in ("operations", "operation"):
        user.keys("Alt+1")
        user.type("Slack")
        user.keys("Enter")
        if stop == "operation":
            user.click("confirm")
        yield stop
    user.keys("Ctrl+Z", "Ctrl+R")
    yield "errors"
    user.keys("Ctrl+W")
    user.open(files["invoices"])
    yield "design"
    for name, selection in (
        ("wire", Selection(wires=frozenset([FLOWS["invoices"].wires[3].key]))),
        ("several", Selection(frozenset(["big", "ask"]))),
    ):
        user.document.select(selection)
        yield name
    user.canvas.reveal("ask")
    user.keys("Alt+5")
    yield "outline"
    user.keys("Alt+2", "Tab")
    yield "picker"
    user.keys("Esc", "Ctrl+K")
    yield "commands"
    user.keys("Esc")


def _data(user, files):
    author, splitter = Author(user), user.shell.design.panels.parentWidget()
    sizes = splitter.sizes()
    user.open(files["invoices"])
    author.open_panel()
    author.select("big")
    yield "data-shapes"
    user.shell.design.panels.setCurrentIndex(0)
    splitter.setSizes(sizes)


def _trying(user, files):
    splitter = user.shell.design.panels.parentWidget()
    sizes = splitter.sizes()
    user.open(files["trial"])
    user.select("ask")
    user.keys("F4")
    user.until(lambda: user.dialog)
    yield "trial-question"
    user.select("get")
    user.keys("Shift+F4")
    user.until(lambda: user.sees("do_edit_pin"))
    yield "trial"
    _dialog(user, "do_edit_pin")
    yield "pinned-answer"
    user.select("start")
    _dialog(user, "do_wait_for_request")
    yield "wait-for-request"
    user.keys("Ctrl+W")
    user.shell.design.panels.setCurrentIndex(0)
    splitter.setSizes(sizes)


def _running(user, files):
    _dialog(user, "do_run")
    yield "run-input"
    _dialog(user, "do_run")
    user.click("start_run")
    user.until(lambda: user.sees("open_inbox"))
    user.keys("Alt+6")
    yield "running"
    author, splitter = Author(user), user.shell.design.panels.parentWidget()
    sizes = splitter.sizes()
    author.open_panel()
    author.select("big")
    user.click(user.find("data_mode").findChildren(QRadioButton)[1])
    author.wait()
    yield "data-table"
    user.shell.design.show_panel(user.shell.design.panels.ledger)
    splitter.setSizes(sizes)
    with Session() as session:
        failed, limited = (session.runs.start(files[name]) for name in ("stock", "many"))
        user.until(lambda: all(session.runs.show(run).status is RunStatus.FAILED for run in (limited, failed)))
    user.shell.show_run(limited)
    _dialog(user, "raise_limit")
    yield "raise-limit"
    user.shell.show_run(failed)
    yield "run-failed"
    user.shell.show_run(1)
    yield "runs"


def _inbox(user, files):
    user.shell.show_view(View.INBOX)
    user.until(lambda: user.sees("approve"))
    yield "inbox"
    _dialog(user, "approve")
    yield "grant"
    user.find("inbox_tabs").setCurrentIndex(1)
    user.until(lambda: user.sees("resubmit"))
    user.shell.view(View.INBOX).failed.list.go_to(1)
    yield "failed"
    for opener in ("change", "declare_done", "discard"):
        _dialog(user, opener)
        yield f"failed-{opener}"
    user.find("inbox_tabs").setCurrentIndex(2)
    yield "notices"
    with Session() as session:
        session.runs.start(files["refund"])
        user.until(lambda: session.approvals.page()[0].fields)
        user.shell.view(View.INBOX).go_to(session.approvals.page()[0])
    user.until(lambda: user.sees("approval_table"))
    yield "inbox-fields"


def _debugging(user, files):
    user.shell.show_view(View.DESIGN)
    user.canvas.reveal("big")
    user.keys("Alt+2", "Shift+F9")
    yield "breakpoint"
    _dialog(user, "do_debug")
    user.click("start_run")
    session = user.shell.design.page.debugging
    user.until(lambda: session.debugger and not session.busy)
    user.keys("F5")
    user.until(lambda: not session.busy and session.debugger.question)
    yield "debugger"
    panels = user.shell.design.panels
    panels.show_enlarged(panels.timeline)
    yield "timeline"
    _dialog(user, "do_save_case")
    yield "save-as-test"
    _dialog(user, "do_save_case")
    user.until(lambda: user.find("confirm").isEnabled())
    user.click("confirm")
    user.until(lambda: user.sees("cases") and user.find("cases").rows)
    user.keys("Shift+F5")
    yield "tests"
    user.click("check_tests")
    user.until(lambda: user.find("survivors").rows)
    yield "survivors"
    user.click("do_close_survivors")
    for place in range(3):
        _dialog(user, "new_case")
        user.dialog.findChild(QTabWidget).setCurrentIndex(place)
        yield f"case-{place + 1}"


def _calling(user, files):
    user.open(files["restock"])
    user.keys("Alt+2", "F5", "F11", "F11")
    user.until(lambda: user.workspace.current.path == files["stock"])
    yield "debugger-in-call"
    user.keys("Shift+F5")
    user.workspace.close(user.workspace.current)


def _reviewing(user, files):
    user.open(files["invoices"])
    before = user.document.flow
    with Session() as session:
        session.flows.publish(files["invoices"])
    edits = {"big": {"config": {"when": "invoice.total > 10"}}, "done": {"id": "finished"}}
    nodes = tuple(each.model_copy(update=edits.get(each.id, {})) for each in before.nodes)
    wires = tuple(
        each.model_copy(update={"target": "finished"}) if each.target == "done" else each for each in before.wires
    )
    user.document.edit("edit", before.model_copy(update={"nodes": nodes, "wires": wires}))
    user.shell.registry["review"].trigger()
    user.until(lambda: user.sees("change_canvas"))
    yield "changes"
    _dialog(user, "do_publish")
    user.until(lambda: user.sees("change_canvas"))
    user.click("replay")
    user.until(lambda: user.sees("replayed_runs"))
    yield "publish-changes"
    user.document.history.undo()
    user.workspace.current.save()


def _publishing(user, files):
    user.open(files["order"])
    _dialog(user, "do_publish")
    assert isinstance(user.dialog, TrustDialog)
    yield "trust"
    _dialog(user, "do_publish")
    _dialog(user, "trust_flow")
    yield "publish"
    _dialog(user, "do_publish")
    _dialog(user, "confirm")
    yield "published"
    user.open(files["claim"])
    _dialog(user, "do_publish")
    _dialog(user, "confirm")
    yield "published-form"
    user.canvas.reveal("start")
    user.until(lambda: user.sees("copy-form-address"))
    yield "form-trigger"
    user.keys("Ctrl+W")
    with Session() as session:
        facts = workers.WorkerFacts(WorkerRole.SERVICE, "office", 7, ["scans"], "https://office:8443", "1")
        workers.beat(session.store, "far", facts)
        user.until(lambda: user.window.context.client.service.seen.others)
        _dialog(user, "worker_badge")
        yield "workers"
        workers.remove(session.store, "far")


def _settings(user, files):
    with Session() as session:
        run = session.runs.start(files["tickets"])
        user.until(lambda: session.runs.show(run).status.has_ended)
    user.keys("Ctrl+,")
    settings = user.dialog
    for place in range(settings.pages.count()):
        settings.names.setCurrentRow(place)
        yield f"settings-{place + 1}"
        for opener in ("prune", "add_account", "add_connection", "add_server", "add_secret", "versions"):
            if user.sees(opener):
                _dialog(user, opener)
                yield f"settings-{opener}"
        if user.sees("add_connection"):
            for name in ("mail", "database", "model"):
                _dialog(user, "add_connection")
                user.choose("type", connection_text(name, "name"))
                yield f"connection-{name}"
    settings.reject()
    user.settle()


def _translating(user, files):
    user.shell.show_view(View.TRANSLATE)
    yield "translate"
    _dialog(user, "new_language")
    assert isinstance(user.dialog, NewLanguageDialog)
    yield "new-language"


def _closing(user, files):
    user.shell.show_view(View.DESIGN)
    user.keys("Ctrl+Q")
    yield "quit"
    user.canvas.add_node("log")
    user.keys("Ctrl+W")
    yield "unsaved"
