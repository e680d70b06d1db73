from loomwire_engine.store.statuses import PAGE
from tests.editor.seat import opens_windows
from tests.flows import flow, node

pytestmark = opens_windows


def notify(session, count):
    each = node("each", "repeat", times=count)
    tell = node("tell", "notify", title="Booked {{ loop.index }}", message="<i>all</i> of it", inside="each")
    session.work(session.runs.start(flow("start > each:body > tell", each, tell)))


def test_the_inbox_opens_on_what_waits_and_delete_dismisses(session, open_inbox):
    notify(session, 2)
    user = open_inbox()
    tabs = user.window.tabs
    assert tabs.tabText(tabs.currentIndex()) == "Notices  2"
    assert "<i>all</i> of it" in user.reads()
    older = session.notices.page()[1]
    user.keys("Del")
    user.until(lambda: tabs.tabText(tabs.currentIndex()) == "Notices  1")
    assert session.notices.page() == [older]


def test_dismiss_all_takes_every_page_but_spares_what_has_just_come(session, open_inbox):
    notify(session, PAGE + 5)
    user = open_inbox()
    notify(session, 1)
    user.click("dismiss_all")
    user.until(lambda: len(user.window.notices.list.cards) == 1)
    assert len(session.notices.page()) == 1


def test_another_store_empties_the_inbox_and_a_broken_one_says_why(session, open_inbox, tmp_path):
    notify(session, 1)
    user = open_inbox()
    (broken := tmp_path / "broken.db").write_text("not a database " * 100)
    user.client.restart(str(broken))
    user.until_read("is damaged")
    assert user.window.notices.list.cards == []
