import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from loomwire_editor.inbox.view import InboxView
from loomwire_engine.runtime import Session
from loomwire_engine.store.statuses import PAGE, Right
from tests.editor.seat import opens_windows
from tests.flows import flow, node

pytestmark = opens_windows

LEFT = Qt.MouseButton.LeftButton


def ask(session, *titles, **settings):
    asking = node("ask", "approval", title="{{ input.title }}", timeout="2d", on_expiry="skip")
    asking["config"] |= settings
    runs = [session.runs.start(flow("start > ask", asking, name="pay"), {"title": title}) for title in titles]
    for run in runs:
        session.work(run)
    return runs


def decided(session):
    return {
        each.title: (each.status, each.comment)
        for each in session.approvals.page(2 * PAGE, settled=True)
        if each.settled_at
    }


def titles(user):
    return [card.title for card in user.window.approvals.list.cards]


@pytest.fixture
def decider(session):
    session.users.grant(session.account, Right.DECIDE, Right.DECIDE_OWN)


def test_one_click_grants_the_rights_and_decides_and_the_worker_goes_on(client, session, sit):
    [run] = ask(session, "Pay <b>A-1</b>?", details="1,200 euros")
    user = sit(InboxView(client), client)
    user.until_read("Pay <b>A-1</b>?")
    assert "1,200 euros" in user.reads()
    assert "in 2 days" in user.reads()
    assert "It is skipped" in user.reads()
    user.fill("comment", "Fine")
    user.click("approve")
    user.until(lambda: user.dialog)
    assert decided(session) == {}
    user.press("Grant and approve")
    user.until(lambda: session.runs.show(run).status == "succeeded")
    assert decided(session) == {"Pay <b>A-1</b>?": ("approved", "Fine")}
    assert session.users.audit()[0].details["rights"] == ["decide", "decide_own"]
    user.until_read("Nothing to approve")


def test_no_rights_are_offered_to_someone_who_is_not_asked(session, open_inbox):
    ask(session, "A", deciders=["ann"])
    user = open_inbox()
    user.click("approve")
    user.until_read("may not do this")
    assert user.dialog is None


def test_no_rights_are_offered_without_admin(session, open_inbox):
    ask(session, "A")
    session.users.add("ann", "secret")
    session.users.grant("ann", Right.ADMIN)
    session.users.revoke(session.account, Right.ADMIN)
    user = open_inbox()
    user.fill("comment", "No")
    user.click("reject")
    user.until_read("An admin grants it")
    assert (user.dialog, user.find("comment").text()) == (None, "No")


@pytest.mark.usefixtures("decider")
def test_the_keyboard_alone_decides_one_after_another(session, open_inbox):
    ask(session, "A", "B", "C")
    user = open_inbox()
    user.keys("Down", "Return")
    user.type("Too much")
    user.keys("Tab", "Tab", "Space")
    user.until(lambda: titles(user) == ["C", "A"])
    assert "Rejected: B" in user.reads()
    user.keys("Shift+Tab", "Space")
    user.until(lambda: titles(user) == ["C"])
    assert decided(session) == {"B": ("rejected", "Too much"), "A": ("approved", None)}


@pytest.mark.usefixtures("decider")
def test_a_double_click_decides_only_one(session, open_inbox):
    ask(session, "A", "B")
    user = open_inbox()
    user.click("approve")
    user.until(lambda: titles(user) == ["A"])
    approve = user.find("approve")
    second_click = QMouseEvent(
        QEvent.Type.MouseButtonDblClick, *[QPointF(9, 9)] * 2, LEFT, LEFT, Qt.KeyboardModifier(0)
    )
    QApplication.sendEvent(approve, second_click)
    QTest.mouseRelease(approve, LEFT)
    user.catch_up()
    assert list(decided(session)) == ["B"]


@pytest.mark.usefixtures("decider")
def test_arrivals_disturb_neither_the_selection_nor_the_typing(session, open_inbox):
    ask(session, "A", "B")
    user = open_inbox()
    user.fill("comment", "for B")
    user.click_row(user.window.approvals.list, 1)
    user.fill("comment", "ac")
    user.keys("Left")
    ask(session, *[f"new {number}" for number in range(PAGE - 1)])
    user.catch_up()
    user.type("b")
    user.click("approve")
    user.until(lambda: "A" not in titles(user))
    assert decided(session) == {"A": ("approved", "abc")}
    assert user.find("comment").text() == "for B"


@pytest.mark.usefixtures("decider")
def test_one_that_someone_else_decides_stays_in_view_until_it_is_left(session, open_inbox):
    ask(session, "A", "B")
    user = open_inbox()
    user.fill("comment", "half a thou")
    with Session() as other:
        other.approvals.reject(other.approvals.page()[0].id, "Paid already")
    user.catch_up()
    assert "Paid already" in user.reads()
    assert not user.sees("approve")
    assert user.find("comment").text() == "half a thou"
    user.click_row(user.window.approvals.list, 1)
    user.catch_up()
    assert titles(user) == ["A"]


@pytest.mark.usefixtures("decider")
def test_history_and_the_way_to_the_run(session, open_inbox, qtbot):
    first, _ = ask(session, "A", "B")
    session.approvals.approve(session.approvals.page()[1].id)
    ask(session, "C", timeout="1ms")
    user = open_inbox()
    assert titles(user) == ["B"]
    user.press("With history")
    user.until(lambda: titles(user) == ["C", "B", "A"])
    assert "Skipped, because nobody answered" in user.reads()
    user.click_row(user.window.approvals.list, 2)
    assert f"Approved by {session.account}" in user.reads()
    with qtbot.waitSignal(user.window.run_requested, check_params_cb=first.__eq__):
        user.click("open_run")


def test_someone_who_comes_back_finds_what_waits_now(session, open_inbox):
    [run] = ask(session, "A")
    user = open_inbox()
    user.window.tabs.setCurrentIndex(2)
    session.runs.cancel(run)
    ask(session, "B")
    user.window.tabs.setCurrentIndex(0)
    user.until(lambda: titles(user) == ["B"])
    assert user.sees("approve")


def test_older_ones_are_paged_and_a_scrolled_list_stays_put(session, open_inbox):
    ask(session, *map(str, range(PAGE + 2)))
    user = open_inbox()
    cards = user.window.approvals.list
    assert len(titles(user)) == PAGE
    user.press("Show older ones")
    user.until(lambda: len(titles(user)) == PAGE + 2)
    assert not user.window.approvals.list_pane.more.isVisible()
    user.keys("PgDown", "PgDown")
    on_top = cards.indexAt(cards.rect().topLeft()).data()
    ask(session, "new")
    user.catch_up()
    assert (titles(user)[0], cards.indexAt(cards.rect().topLeft()).data()) == ("new", on_top)


def ask_in_rounds(session, count):
    asking = node("ask", "approval", title="Row {{ item }}", timeout="2d", on_expiry="skip", inside="each")
    loop = node("each", "foreach", items="input.rows", parallel="all")
    session.work(session.runs.start(flow("start > each:body > ask", loop, asking), {"rows": list(range(count))}))


def test_all_that_one_node_asked_are_approved_with_one_comment_and_one_grant(open_inbox, session):
    ask(session, "Another matter")
    ask_in_rounds(session, PAGE + 10)
    user = open_inbox()
    user.until_read(f"Row {PAGE + 9}")
    user.click("select_alike")
    user.until_read(f"{PAGE + 10} selected")
    user.fill("comment", "Checked")
    user.press(f"Approve {PAGE + 10}")
    user.until(lambda: user.dialog)
    user.press("Grant and approve")
    user.until(lambda: titles(user) == ["Another matter"])
    assert decided(session) == {f"Row {row}": ("approved", "Checked") for row in range(PAGE + 10)}
    assert user.window.approvals.comment.text() == ""


def test_none_is_rejected_if_one_is_for_someone_else(open_inbox, session, decider):
    ask(session, "Mine")
    ask(session, "Not mine", deciders=["bob"])
    user = open_inbox()
    user.until_read("Not mine")
    user.click("select_all")
    user.until_read("2 selected")
    user.click("reject")
    user.until_read("Nothing was decided, because of approval 2")
    assert decided(session) == {}


FIELDS = [
    {"name": "amount", "type": "number", "default": 900, "description": "In euros, with tax."},
    {"name": "account", "default": "DE02 1203", "sensitive": True},
    {"name": "reason"},
]


def test_fields_are_corrected_and_outlast_a_look_at_another_approval(decider, session, open_inbox):
    _, run = ask(session, "First", "Second", fields=FIELDS, save_as="said", table=[{"item": "Desk", "price": 389}])
    user = open_inbox()
    user.until_read("In euros, with tax.")
    assert user.find("approval_table").topLevelItem(0).text(1) == "389"
    user.find("input:amount").setFocus()
    user.keys("Ctrl+A")
    user.type("700\t")
    assert user.find("input:account").hasFocus()
    cards = user.window.approvals.list
    user.click_row(cards, 1)
    assert user.find("input:amount").value() == 900
    user.click_row(cards, 0, Qt.KeyboardModifier.ControlModifier)
    user.click("approve")
    user.until_read("You changed the fields of “Second”")
    user.click_row(cards, 0)
    user.click("approve")
    user.until_read("“reason” is required. Its type is “Text”")
    user.type("Too dear")
    user.click("approve")
    user.until(lambda: decided(session) == {"Second": ("approved", None)})
    session.work()
    fields = session.runs.reveal(run).variables["said"]["fields"]
    assert fields == {"amount": 700, "account": "DE02 1203", "reason": "Too dear"}
