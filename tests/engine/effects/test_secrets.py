import json
import os
import subprocess
import sys
from decimal import Decimal
from urllib.parse import quote, quote_plus

import keyring
import pytest
from hypothesis import given
from hypothesis import strategies as st
from keyring.backends import fail, null

from loomwire_engine.effects.secrets import read_secret, remove_secret, write_secret
from loomwire_engine.kinds.base import Failure
from loomwire_engine.values import vault
from loomwire_engine.values.hidden import MASK, NOTHING
from loomwire_i18n import Reason, Refusal


class Memory(fail.Keyring):
    def __init__(self):
        self.kept = {}

    def get_password(self, service, name):
        return self.kept.get((service, name))

    def set_password(self, service, name, value):
        self.kept[service, name] = value

    def delete_password(self, service, name):
        del self.kept[service, name]


@pytest.fixture(autouse=True)
def _no_keyring(monkeypatch):
    """Keeps the tests from the user's own."""
    monkeypatch.setattr(keyring.core, "_keyring_backend", fail.Keyring())


def refusal_of(call, *arguments):
    with pytest.raises(Refusal) as refusal:
        call(*arguments)
    return refusal.value.reason


def test_the_environment_comes_before_the_keyring(monkeypatch):
    keyring.set_keyring(Memory())
    write_secret("KEY", "kept")
    assert read_secret("KEY") == "kept"
    monkeypatch.setenv("LOOMWIRE_SECRET_KEY", "given")
    assert read_secret("KEY") == "given"
    monkeypatch.setenv("LOOMWIRE_SECRET_KEY", "")
    remove_secret("KEY")
    remove_secret("KEY")
    reason = refusal_of(read_secret, "KEY")
    assert (reason.code, "secrets.KEY" in str(reason), "LOOMWIRE_SECRET_KEY" in str(reason)) == (
        "value_missing",
        True,
        True,
    )


@pytest.mark.parametrize("backend", [fail.Keyring, null.Keyring])
def test_with_no_working_keyring_a_secret_goes_in_a_private_file(backend, tmp_path):
    keyring.set_keyring(backend())
    file = write_secret("KEY", "first")
    assert file == tmp_path / "home" / "secrets.json"
    assert sys.platform == "win32" or file.stat().st_mode & 0o777 == 0o600
    file.chmod(0o644)
    write_secret("key", "é\n\udcff")
    assert sys.platform == "win32" or file.stat().st_mode & 0o777 == 0o600
    assert (read_secret("KEY"), read_secret("key")) == ("first", "é\n\udcff")
    remove_secret("KEY")
    assert (refusal_of(read_secret, "KEY").code, "first" in file.read_text()) == ("value_missing", False)


def test_the_last_value_wins_as_the_keyring_comes_and_goes():
    keyring.set_keyring(memory := Memory())
    assert (write_secret("KEY", "first"), vault.private_file().exists()) == (None, False)
    keyring.set_keyring(fail.Keyring())
    assert refusal_of(remove_secret, "KEY").code == "keyring_unavailable"
    write_secret("KEY", "second")
    keyring.set_keyring(memory)
    assert read_secret("KEY") == "second"
    write_secret("KEY", "third")
    assert (read_secret("KEY"), vault.names_in_file()) == ("third", [])


def test_processes_that_write_at_once_lose_nothing():
    code = "import sys; from loomwire_engine.values.vault import keep; input()\n"
    code += "for n in range(30): keep(f'{sys.argv[1]}:/ {n}', str(n))"
    environment = os.environ | {"PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring"}
    writers = [
        subprocess.Popen([sys.executable, "-c", code, who], env=environment, stdin=subprocess.PIPE) for who in "abc"
    ]
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0] * 3
    assert [vault.fetch(f"{who}:/ {n}") for who in "abc" for n in range(30)] == [str(n) for n in range(30)] * 3


@pytest.mark.parametrize("content", [b'{"KEY": "hidden', b'["hidden"]', b'{"KEY": 1}', b"\xff\xff\xff"])
def test_a_damaged_file_is_named_and_left_as_it_is(content):
    (file := write_secret("KEY", "x")).write_bytes(content)
    for reason in (refusal_of(read_secret, "KEY"), refusal_of(write_secret, "OTHER", "x")):
        assert (str(file) in str(reason), "hidden" in str(reason)) == (True, False)
    assert file.read_bytes() == content


def test_a_data_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "home").touch()
    assert refusal_of(write_secret, "KEY", "x").code == "secrets_file_unusable"


def test_names_and_values_are_checked():
    assert refusal_of(write_secret, "my-key", "x").code == refusal_of(remove_secret, "").code == "secret_name_invalid"
    assert refusal_of(write_secret, "KEY", "\n").code == "secret_empty"


@given(st.text(max_size=12).map("S{}Z".format))
def test_every_spelling_is_blanked(secret):
    escaped = json.dumps(secret)[1:-1]
    spellings = [secret, quote(secret), quote_plus(secret), quote(quote(secret)), escaped, escaped.replace("/", "\\/")]
    assert [NOTHING.with_secrets([secret]).text(f"<{spelling}>") for spelling in spellings] == [f"<{MASK}>"] * len(
        spellings
    )


def test_keys_numbers_and_nested_reasons_are_blanked():
    hidden = NOTHING.with_secrets(["stat", "4711", "long-stat\n"])
    assert hidden.value({"stat": [4711, Decimal("1.5"), "long-stat"]}) == {MASK: [MASK, Decimal("1.5"), MASK]}
    failure = Failure.error(Reason("request_invalid", detail=Reason("url_invalid", url="4711")))
    assert failure.masked(hidden).reason.values["detail"] == Reason("url_invalid", url=MASK)


def test_importing_effects_loads_no_heavy_library():
    code = "import sys, loomwire_engine.effects.secrets; print(sorted({'httpx2', 'keyring'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


@pytest.mark.parametrize(
    ("address", "echo", "expected"),
    [
        ("https://chat.test/hooks/T01/example-token", "No POST /hooks/T01/example-token", f"No POST {MASK}"),
        ("https://chat.test/in?sig=example-signature", "/in?sig=example-signature", MASK),
        ("https://chat.test/in?sig=example-signature", "sig=example-signature", MASK),
        ("https://shop.test/api/v2", "See /api/v2/orders", "See /api/v2/orders"),
    ],
)
def test_the_part_of_a_secret_address_that_a_server_sees_is_blanked(address, echo, expected):
    assert NOTHING.with_secrets([address]).text(echo) == expected
