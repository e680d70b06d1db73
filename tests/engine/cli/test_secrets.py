import keyring
from keyring.backends import null

from loomwire_engine.effects.secrets import read_secret


def test_with_no_working_keyring_the_command_names_the_file(loomwire, tmp_path, monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", null.Keyring())
    file = tmp_path / "home" / "secrets.json"
    assert str(file) in loomwire.text("secrets set KEY", stdin=b"first\n")
    assert loomwire("secrets set KEY", stdin=b"second\n") == {"name": "KEY", "file": str(file)}
    assert read_secret("KEY") == "second"
    loomwire("secrets remove KEY")
    assert (loomwire("secrets list"), "second" in file.read_text()) == ([], False)
