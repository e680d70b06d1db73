import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx2
import pytest

from loomwire_editor.examples.copies import copy_example
from loomwire_editor.examples.demo import documents
from loomwire_editor.examples.demo_server import DemoServer, demo_folder, is_free
from loomwire_editor.examples.demo_setup import MANAGER, SECRET, DemoNeeds, follow_ports
from loomwire_editor.preferences import Key
from loomwire_engine.effects.secrets import read_secret
from loomwire_engine.flow import load_flow
from loomwire_engine.runtime import Session
from loomwire_engine.store import approval_mails
from loomwire_engine.store.database import Store
from loomwire_engine.store.schema import upgrade
from loomwire_i18n import Refusal
from loomwire_resources import examples
from tests.flows import flow, node
from tests.servers.postgres import shared_cluster
from tests.servers.systemd import until

ALL_NEEDS = DemoNeeds.of(map(load_flow, examples().values()))


@pytest.fixture
def server(tmp_path):
    with closing(DemoServer(tmp_path)) as server:
        yield server


@pytest.fixture
def client(server):
    with httpx2.Client(base_url=server.start().url, trust_env=False) as client:
        yield client


def addresses(session):
    return {each.name: each.address for each in session.connections.all()}


def test_a_second_server_shares_the_first_and_takes_over_its_ports(server, tmp_path):
    with closing(DemoServer(tmp_path)) as second:
        ports = server.start()
        assert second.start() == ports
        second.stand_by()
        server.close()
        until(lambda: not is_free(ports.smtp))
        assert httpx2.get(f"{ports.url}/orders/A-1041", trust_env=False).json()["total"] == 420


@pytest.mark.parametrize("left", ["", "7", "{}", '[["a", 1]]', "[[1]]", "[[99999, -1]]"])
def test_damaged_ports_are_replaced(server, left):
    demo_folder().mkdir(parents=True)
    (demo_folder() / "ports.json").write_text(left)
    assert not any(map(is_free, server.start()))


def test_it_says_why_it_cannot_start(tmp_path):
    (file := tmp_path / "file").touch()
    with closing(DemoServer(file)) as server, pytest.raises(Refusal, match="could not be started"):
        server.start()


def test_what_is_the_users_own_is_kept_also_when_the_ports_change(server, tmp_path):
    with Session() as session:
        session.connections.save("demo-model", {"type": "model", "url": "http://127.0.0.1:1/v1", "model": "mine"})
        session.secrets.set(SECRET, "mine")
        session.users.add(MANAGER, "a long password")
        added = ALL_NEEDS.provide(session, old := server.start())
        assert added == DemoNeeds(("demo-api", "demo-mail", "demo-books"))
        assert (read_secret(SECRET), session.users.get(MANAGER).rights) == ("mine", ())

        mail = next(each.settings for each in session.connections.all() if each.name == "demo-mail")
        session.connections.save("demo-mail", {"type": "mail", **mail, "smtp_port": 1025})
        before = addresses(session)
        server.close()
        with socket.create_server(("127.0.0.1", old.http)), closing(DemoServer(tmp_path)) as moved:
            follow_ports(session, new := moved.start())
        assert new.url != old.url
        assert addresses(session) == before | {"demo-api": new.url}


def test_the_manager_gets_no_link_to_an_approval_of_the_users_own(server):
    with Session() as session:
        ALL_NEEDS.provide(session, server.start())
        ask = node("ask", "approval", title="Pay the rent?", mail="demo-mail")
        session.work(session.runs.start(flow("start > ask", node("start", "trigger"), ask, name="rent"), {}))
        with session.store.read() as connection:
            assert not approval_mails.any_due(connection)


def test_whoever_is_not_the_manager_is_told_so_and_not_to_get_a_right(server):
    with Session() as session:
        ALL_NEEDS.provide(session, server.start())
        ask = node("ask", "approval", title="Pay?", deciders=[MANAGER])
        session.work(session.runs.start(flow("start > ask", node("start", "trigger"), ask, name="pay"), {}))
        with pytest.raises(Refusal, match=MANAGER):
            session.approvals.approve(1)


def test_no_address_of_this_computer_goes_into_mails_to_real_people(server):
    with Session() as session:
        ALL_NEEDS.provide(session, server.start())
        assert ALL_NEEDS.of_worker(session) == DemoNeeds(secret=True, manager=True)
        session.users.set_email(session.account, "ada@example.org")
        assert ALL_NEEDS.of_worker(session) == DemoNeeds(secret=True)


def test_a_teams_store_is_left_alone(request, tmp_path, monkeypatch, visit):
    with shared_cluster(request.config).database() as location:
        with closing(Store(location)) as store:
            upgrade(store, "ada", "open sesame")
        for name, value in {"DB": location, "USER": "ada", "PASSWORD": "open sesame"}.items():
            monkeypatch.setenv(f"LOOMWIRE_{name}", value)
        command = [sys.executable, "-m", "loomwire_editor", "demo", tmp_path / "copies"]
        assert "a team shares" in subprocess.run(command, capture_output=True, text=True, timeout=60).stderr
        user = visit()
        user.click("example:expenses")
        user.until(lambda: user.dialog and "a team shares" in user.reads())
        user.window.close_unasked()
        with Session() as session:
            assert (addresses(session), [each.name for each in session.users.all()]) == ({}, ["ada"])
            assert not any(ALL_NEEDS.of_worker(session))
    assert not (tmp_path / "copies").exists()
    assert not demo_folder().exists()


def test_the_database_lies_in_the_data_folder_whatever_that_is_called(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOMWIRE_HOME", str(tmp_path / "Zoë 100%41 #1"))
    with closing(DemoServer(tmp_path)) as server, Session() as session:
        ALL_NEEDS.provide(session, server.start())
        session.work(session.runs.start(copy_example(examples()["expenses"], tmp_path), {"limit": 9999}))
    assert (demo_folder() / "books.db").stat().st_size > 0


@pytest.mark.parametrize(("limit", "served"), [("AT_ONCE", 3), ("PER_SECOND", 2)])
def test_downloads_past_a_limit_are_put_off(monkeypatch, request, limit, served):
    monkeypatch.setattr(documents, limit, served)
    monkeypatch.setattr(documents, "_DOWNLOAD_SECONDS", 0.6)
    with ThreadPoolExecutor(5) as pool:
        answers = list(pool.map(request.getfixturevalue("client").get, ["/documents/1"] * 5))
    assert sorted(each.status_code for each in answers) == [200] * served + [429] * (5 - served)


def test_another_site_can_neither_read_nor_send_and_a_ticket_stays_text(client):
    assert client.get("/", headers={"Host": "shop.example"}).status_code == 400
    for page in ("/helpdesk", "/webhook"):
        assert client.post(page, data={"text": "x"}, headers={"Origin": "https://shop.example"}).status_code == 403
    assert "&lt;b&gt;" in client.post("/helpdesk", data={"text": "<b>"}, follow_redirects=True).text
    assert len(client.get("/tickets").json()["tickets"]) == 13


def test_the_stand_in_says_what_it_is_and_makes_nothing_up(client):
    question = {"messages": [{"role": "user", "content": "What is the sum?"}]}
    assert "stand-in" in client.post("/v1/chat/completions", json=question).json()["choices"][0]["message"]["content"]
    question["response_format"] = {"json_schema": {"schema": {"properties": {"sum": {"type": "number"}}}}}
    assert client.post("/v1/chat/completions", json=question).status_code == 400


def test_the_window_adds_nothing_unasked_asks_again_at_run_and_keeps_the_workers_port(visit):
    user = visit()
    preferences = user.window.context.preferences
    preferences.set(Key.LISTEN, "127.0.0.1:4711")
    user.click("example:expenses")
    user.until(lambda: user.dialog)
    assert all(name in user.reads() for name in ("demo-mail", "demo-books", MANAGER, "http://127.0.0.1:4711"))
    user.press("Later")
    user.rest()
    with Session() as session:
        assert (addresses(session), preferences.text(Key.PUBLIC_URL), demo_folder().exists()) == ({}, "", False)
        user.window.context.client.worker.stop()
        user.press("Run")
        user.until(lambda: user.dialog)
        user.press("Set it up")
        user.until(lambda: user.sees("start_run"))
        assert addresses(session).keys() == {"demo-mail", "demo-books"}
    assert [preferences.text(key) for key in (Key.LISTEN, Key.PUBLIC_URL)] == [
        "127.0.0.1:4711",
        "http://127.0.0.1:4711",
    ]
