import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.backends import fail

from loomwire_engine.effects.secrets import read_secret
from tests.editor.seat import opens_windows

pytestmark = opens_windows


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.held = {}

    def get_password(self, service, name):
        return self.held.get(name)

    def set_password(self, service, name, value):
        self.held[name] = value

    def delete_password(self, service, name):
        del self.held[name]


@pytest.fixture
def use_keyring(monkeypatch):
    return lambda backend: monkeypatch.setattr(keyring.core, "_keyring_backend", backend)


def test_a_server_is_added_changed_and_removed(open_page, session):
    user = open_page("Servers")
    user.click("add_server")
    user.type("web-1\tweb.example\tssh\r")
    user.until_read("The server’s “port”")
    user.fill("port", "2222")
    user.keys("Return")
    user.until(lambda: user.rows() == [("web-1", "web.example", "2222", "")])
    user.click("add_server")
    user.type("web-1\tother.example\r")
    assert "is taken" in user.reads()
    user.keys("Esc")
    user.click("edit_server")
    user.fill("user", "deploy")
    user.keys("Return")
    user.until(lambda: user.rows() == [("web-1", "web.example", "2222", "deploy")])
    user.click("remove_server")
    user.press("Remove")
    user.until(lambda: user.rows() == [])
    assert session.servers.all() == {}


def test_a_secret_is_set_and_never_shown(open_page, use_keyring):
    use_keyring(backend := MemoryKeyring())
    user = open_page("Secrets")
    user.click("add_secret")
    user.type("API_KEY\thunter2")
    assert "hunter2" not in user.find("value").displayText()
    user.keys("Return")
    user.until(lambda: user.rows() == [("API_KEY", "{{ secrets.API_KEY }}", "LOOMWIRE_SECRET_API_KEY")])
    assert read_secret("API_KEY") == "hunter2"
    assert "secrets.json" not in user.reads()
    user.click("edit_secret")
    assert user.find("value").text() == ""
    user.keys("Esc")
    user.click("remove_secret")
    user.press("Remove")
    user.until(lambda: user.rows() == [])
    assert backend.held == {}


def test_with_no_keyring_it_names_the_private_file(open_page, use_keyring, tmp_path):
    use_keyring(fail.Keyring())
    user = open_page("Secrets")
    user.click("add_secret")
    user.type("API_KEY\thunter2\r")
    user.until_read(str(tmp_path / "home" / "secrets.json"))
    assert read_secret("API_KEY") == "hunter2"
    user.click("remove_secret")
    user.press("Remove")
    user.until(lambda: "secrets.json" not in user.reads())
