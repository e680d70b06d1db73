import pytest

from loomwire_editor.preferences import Key
from loomwire_editor.settings.store import StoreLogin
from loomwire_engine.runtime import Session
from loomwire_engine.store.address import without_passwords
from loomwire_engine.values.folders import data_folder
from tests.editor.seat import opens_windows
from tests.flows import flow, say
from tests.servers.postgres import shared_cluster

pytestmark = opens_windows


def test_it_moves_to_another_store_and_account_and_saves_no_password(open_page, tmp_path):
    with Session(other := tmp_path / "team.db") as admin:
        admin.users.add("ann", "open sesame")
    user = open_page("Store")
    user.client.start_worker = lambda: None
    before = user.client.store_name
    user.fill("location", f'"{other}" ')
    user.fill("account", "ann")
    user.fill("password", "wrong")
    user.keys("Return")
    user.until_read("There is no account ann with that password.")
    assert (user.client.store_name, user.client.preferences.text(Key.STORE)) == (before, "")
    user.fill("password", "open sesame")
    user.click("connect")
    user.until_read(f"Connected to {other} as ann.")
    saved = (data_folder() / "window.ini").read_text()
    assert "team.db" in saved
    assert "sesame" not in saved


@pytest.mark.parametrize(("location", "complaint"), [("mysql://db/x", "must be the path"), ("{text}", "is damaged")])
def test_a_bad_location_is_refused_and_the_store_in_use_stays(open_page, tmp_path, location, complaint):
    (text := tmp_path / "notes.txt").write_text("some notes " * 100)
    user = open_page("Store")
    user.fill("location", location.format(text=text))
    user.click("connect")
    user.until_read(complaint)
    assert user.client.is_open


@pytest.mark.parametrize(
    "login",
    [
        StoreLogin("postgresql://ann:p%40ss@db/flows?sslmode=require", "", "", ""),
        StoreLogin("postgresql://ann@db/flows?sslmode=require", "p@ss", "", ""),
        StoreLogin("postgresql://ann@db/flows?password=p%40ss&sslmode=require", "", "", ""),
    ],
)
def test_a_database_password_is_used_but_not_saved(login):
    assert "p%40ss" in login.address
    assert without_passwords(login.address) == "postgresql://ann@db/flows?sslmode=require"


def test_an_empty_shared_store_is_set_up_and_gets_no_worker_unasked(open_page, request):
    with shared_cluster(request.config).database() as location:
        user = open_page("Store")
        user.fill("location", location)
        user.fill("account", "ada")
        user.fill("password", "open sesame")
        user.click("connect")
        user.until_read("Make or upgrade the store’s tables?")
        user.press("Upgrade")
        user.until_read("as ada.")
        assert (user.client.shared, user.client.worker.running) == (True, False)
        user.click("back_up")
        assert "pg_dump" in user.reads()
        user.client.shut_down()


def test_back_up_and_then_remove_old_runs(open_page, session, tmp_path):
    session.work(run := session.runs.start(flow("start > a", say("a"))))
    user = open_page("Store")
    user.click("back_up")
    user.name_file(copy := tmp_path / "copy.db")
    user.until_read("The store is copied")
    user.click("prune")
    user.fill("days", "0")
    user.click("confirm")
    user.until_read("Removed 1 run")
    with Session(copy) as copied:
        assert ([each.id for each in copied.runs.page()], session.runs.page()) == ([run], [])
