from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.flows import flow, node, say

GREETING = flow("start > hello", say("hello"))


def invoices(**top):
    return flow(
        "start > each:body > big:true > ask:approved > book, big:false > book",
        node("start", "trigger", inputs=[{"name": "invoices", "type": "list"}]),
        node("each", "foreach", items="input.invoices", as_="invoice"),
        node("big", "if", when="invoice.total > 1000", inside="each"),
        node("ask", "approval", title="Pay {{ invoice.id }}?", timeout="2d", on_expiry="skip", inside="each"),
        say("book", "Booked {{ invoice.id }}", inside="each"),
        **top,
    )


def bills(*totals):
    return {"invoices": [{"id": f"A-{place}", "total": total} for place, total in enumerate(totals, 1)]}


def catch_up(user, follower):
    """Until it has seen the store as it is now."""
    for _ in range(3):  # a look may be under way, and each answer may ask one more question
        answered = []
        follower.client.refresh()
        follower.client.request(lambda session: None, answered.append)
        user.until(answered.__len__)


def click_row(user, view, row):
    index = view.model().index(row, 0)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())
    user.settle()


def rows_of(item):
    return [(item.child(place).text(0), item.child(place).text(1)) for place in range(item.childCount())]
