import os
import signal
import socket
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QObject
from shiboken6 import delete

from loomwire_editor.preferences import Key
from loomwire_editor.store_client import client as client_module
from loomwire_editor.store_client import worker_process
from loomwire_editor.store_client.worker_badge import WorkerBadge
from loomwire_engine.runtime import Session
from tests.editor.desk import PATIENCE_MS
from tests.editor.runs.samples import GREETING, bills, invoices
from tests.flows import flow, node


@pytest.fixture(autouse=True)
def _forked_worker():
    """Not here: the window launches it as it does for a user."""


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)


def test_work_runs_in_order_on_another_thread_and_is_answered_on_this_one(idle_client, until):
    heard = []
    for number in range(3):
        idle_client.request(
            lambda session, number=number: (number, threading.current_thread() is threading.main_thread()),
            lambda result: heard.append((*result, threading.current_thread() is threading.main_thread())),
        )
    until(lambda: len(heard) == 3)
    assert heard == [(number, False, True) for number in range(3)]


def test_an_owner_that_is_gone_hears_nothing(idle_client, until):
    heard, owner = [], QObject()
    idle_client.request(lambda session: "for the owner", heard.append, owner=owner)
    idle_client.request(lambda session: "for anyone", heard.append)
    delete(owner)
    until(lambda: heard)
    assert heard == ["for anyone"]


def test_a_refusal_that_nobody_takes_is_shown(idle_client, show):
    user = show(badge := WorkerBadge(idle_client))
    idle_client.request(lambda session: session.runs.cancel(7), owner=badge)
    user.until(lambda: user.dialog)
    assert "no run 7" in user.reads()


def test_it_counts_the_inbox_the_timers_and_the_triggers_and_announces_only_new_notices(make_client, session, until):
    telling = flow("start > tell", node("tell", "notify", title="{{ input }}"))
    session.work(session.runs.start(telling, "old"))
    client, notices = make_client(), []
    client.start_worker = lambda: None
    client.notice_arrived.connect(notices.append)
    client.start()
    until(lambda: client.inbox_count == 1)
    session.runs.start(invoices(), bills(5000))
    session.runs.start(telling, "new")
    session.work()
    session.flows.publish(flow("", node("start", "trigger", on="schedule", cron="0 9 1 1 *"), name="yearly"))
    client.refresh()
    until(lambda: client.triggers)
    assert (client.inbox_count, client.timers, client.triggers) == (3, 1, 1)
    assert [notice.title for notice in notices] == ["new"]


def test_a_store_that_will_not_open_is_explained_and_tried_again(make_client, show, tmp_path, monkeypatch):
    monkeypatch.setattr(client_module, "_SECONDS_BETWEEN_TRIES", 0)
    (tmp_path / "store.db").write_text("not a database, " * 100)
    client = make_client()
    user = show(badge := WorkerBadge(client))
    client.start()
    user.until(lambda: client.trouble)
    assert (badge.text(), user.dialog, client.worker.running) == ("No store", None, False)
    user.click(badge)
    assert "store.db" in user.reads()
    (tmp_path / "store.db").unlink()
    user.until(lambda: badge.text() == "Worker on")


def test_a_restart_takes_the_store_and_the_account_of_the_preferences(idle_client, tmp_path, until):
    other = tmp_path / "other.db"
    with Session(other) as session:
        session.users.add("ana", "correct horse")
    idle_client.preferences.set(Key.STORE, str(other))
    idle_client.preferences.set(Key.ACCOUNT, "ana")
    idle_client.restart(password="wrong")
    until(lambda: idle_client.trouble)
    assert idle_client.trouble.code == "login_failed"
    idle_client.restart(password="correct horse")
    until(lambda: idle_client.is_open)
    assert (idle_client.account, idle_client.store_name, idle_client.trouble) == ("ana", str(other), None)


def test_the_badge_stops_and_starts_a_worker_that_comes_back_when_killed(client, show, session):
    user = show(badge := WorkerBadge(client))
    user.click(badge)
    user.press("Stop the worker")
    assert badge.text() == "Worker off"
    user.click(badge)
    user.press("Start the worker")
    os.kill(killed := client.worker.pid, signal.SIGTERM)
    user.until(lambda: client.worker.pid not in (None, killed))
    run = session.runs.start(GREETING)
    user.until(lambda: session.runs.show(run).status == "succeeded")


def test_a_worker_that_cannot_start_says_why(idle_client, until, monkeypatch):
    monkeypatch.setattr(worker_process, "_MOST_RESTARTS", 0)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        idle_client.preferences.set(Key.LISTEN, port)
        idle_client.start_worker()
        until(lambda: idle_client.worker.trouble)
    assert port in str(idle_client.worker.trouble)
    assert not idle_client.worker.running


_WINDOW = """
import sys
from PySide6.QtWidgets import QApplication
app = QApplication([])
import loomwire_editor.runs.live_run, loomwire_editor.runs.view, loomwire_editor.store_client.worker_badge
from loomwire_editor.preferences import Preferences
client = loomwire_editor.store_client.client.StoreClient(Preferences())
print("sqlalchemy" in sys.modules, flush=True)
client.start()
app.exec()
"""


def test_the_store_is_loaded_late_and_the_worker_ends_with_a_killed_window(tmp_path, until):
    log = tmp_path / "home" / "worker.log"
    with subprocess.Popen([sys.executable, "-c", _WINDOW], stdout=subprocess.PIPE, text=True) as window:
        try:
            assert window.stdout.readline() == "False\n"
            until(lambda: log.exists() and "store.db" in log.read_text())
        finally:
            window.kill()
    until(lambda: "stopped" in log.read_text())
