from dataclasses import replace

from PySide6.QtCore import Qt

from loomwire_editor.runs.history import RunHistory, history_of
from loomwire_editor.runs.ledger import LedgerPanel, StepColumn
from loomwire_editor.runs.variables_tree import VariablesTree
from tests.editor.runs.samples import bills, click_row, invoices, rows_of
from tests.flows import flow, node, say

NESTED = flow(
    "start > outer:body > inner:body > tell",
    node("outer", "foreach", items="input", as_="row"),
    node("inner", "foreach", items="row", inside="outer"),
    say("tell", "<b>{{ item }}</b>", inside="inner"),
)


def report_of(session, flow, given):
    session.work(run := session.runs.start(flow, given))
    return session.runs.show(run)


def test_a_history_that_grew_step_by_step_has_the_reports_steps(session):
    run, report, history = session.runs.start(NESTED, [[1, 2], [], [3]]), None, None
    session.runs.pause(run)
    while not (report and report.status.has_ended):
        session.runs.step(run)
        session.work()
        history = history_of(report := session.runs.show(run, report), history)
        assert list(map(history.step, history.visits)) == report.steps
        assert history.view({}) == RunHistory(report).view({})
    assert len(history.visits) == 8


def test_an_inner_loop_counts_the_rounds_of_the_outer_round_shown(session):
    history = RunHistory(report_of(session, NESTED, [[1, 2, 3], [], [4]]))
    decorations, steps, _ = history.view({"outer": 1, "inner": 2})
    assert (decorations.rounds, steps["tell"].remark) == ({"outer": (1, 3), "inner": (2, 3)}, "<b>2</b>")
    assert history.view({"inner": 2})[0].rounds == {"outer": (3, 3), "inner": (1, 1)}
    assert "tell" not in history.view({"outer": 2})[0].statuses


def test_the_ledger_names_the_node_clicked_and_shows_its_data_as_text(session, show, qtbot):
    user = show(ledger := LedgerPanel())
    ledger.show_report(report_of(session, NESTED, [[7]]))
    with qtbot.waitSignal(ledger.node_picked) as picked:
        click_row(user, ledger.table, 3)
    assert picked.args == ["tell"]
    assert rows_of(ledger.values.topLevelItem(0)) == [("item", "7")]
    assert "&lt;b&gt;7" in ledger.table.model().index(3, StepColumn.REMARK).data(Qt.ItemDataRole.ToolTipRole)
    user.keys("Escape")
    assert not ledger.values.isVisible()
    ledger.show_report(None)
    assert ledger.table.model().rowCount() == 0


def test_a_long_ledger_keeps_to_its_end_until_the_reader_scrolls_away(session, show):
    report = report_of(session, NESTED, [[7]])
    last = next(entry for entry in report.entries if entry.node == "tell")
    entries = report.entries + [replace(last, visit=visit, rounds=(1, visit)) for visit in range(5, 20_001)]
    user = show(ledger := LedgerPanel())
    bar = ledger.table.verticalScrollBar()
    for count in (500, 1000):
        ledger.show_report(replace(report, entries=entries[:count]))
        user.settle()
        assert bar.value() == bar.maximum() > count - 50
    bar.setValue(10)
    ledger.show_report(replace(report, entries=entries))
    user.settle()
    assert (bar.value(), ledger.table.model().rowCount()) == (10, 20_000)


def test_variables_include_the_item_of_an_open_loop(session, show):
    show(tree := VariablesTree())
    tree.show_report(report_of(session, invoices(), bills(5000)))
    assert rows_of(tree.invisibleRootItem()) == [
        ("input", "invoices: list of 1 item"),
        ("invoice", 'id: "A-1", total: 5000'),
    ]
