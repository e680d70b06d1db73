import stat
import sys

from loomwire_engine import Session
from tests.editor.seat import opens_windows
from tests.flows import flow, say

pytestmark = opens_windows


def hide_something(session):
    session.work(session.runs.start(flow("start > a", say("a")), {"password": "example-pass-41d7"}))
    return session.keys.all()[0].id


def test_a_backup_mentions_the_key_which_is_exported_to_a_private_file(open_page, session, tmp_path):
    key = hide_something(session)
    user = open_page("Store")
    user.click("back_up")
    user.name_file(tmp_path / "copy.db")
    user.until_read("also need the key")
    user.click("keys")
    user.until(lambda: user.dialog.table.rows)
    assert (user.dialog.table.rows[key][2], user.find("give_up_key").isEnabled()) == ("On this machine", False)
    user.click("export_keys")
    user.name_file(file := tmp_path / "store.key")
    user.until_read("Keep that file private")
    assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600
    assert file.read_text().strip() == session.keys.export()
    user = open_page("Audit log")
    assert user.rows()[0][2:] == ("Exported the store’s key", f"Keys: {key}")


def test_a_key_from_elsewhere_is_given_up_after_a_question_and_imported_when_found(open_page, tmp_path, monkeypatch):
    user = open_page("Store")
    with Session() as here, monkeypatch.context() as patch:
        patch.setenv("LOOMWIRE_HOME", str(tmp_path / "other"))
        with Session(here.store.path) as elsewhere:
            key = hide_something(elsewhere)
            (tmp_path / "store.key").write_text(elsewhere.keys.export())
    (tmp_path / "wrong.key").write_bytes(b"\xff\x00")
    user.click("keys")
    table = user.dialog.table
    user.until(lambda: table.rows)
    user.click("give_up_key")
    assert table.rows[key][2] == "Not on this machine"
    user.press("Give up")
    user.until(lambda: table.rows[key][2] == "Given up")
    for name, said in (("wrong.key", "is not valid"), ("store.key", f"now has the key {key}")):
        user.click("import_keys")
        user.name_file(tmp_path / name)
        user.until_read(said)
    assert table.rows[key][2] == "On this machine"
