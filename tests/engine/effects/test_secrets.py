import json
import subprocess
import sys
from decimal import Decimal
from urllib.parse import quote, quote_plus

import keyring
import pytest
from hypothesis import given
from hypothesis import strategies as st
from keyring.backends import fail

from loomwire_engine.effects.blanking import MASK, Blanker, blank_outcome
from loomwire_engine.effects.secrets import read_secret, remove_secret, write_secret
from loomwire_engine.kinds.base import Failure, Result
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


def test_a_machine_with_no_keyring_says_what_to_do():
    assert refusal_of(read_secret, "KEY").code == "value_missing"
    assert "LOOMWIRE_SECRET_KEY" in str(refusal_of(write_secret, "KEY", "x"))
    assert refusal_of(remove_secret, "KEY").code == "keyring_unavailable"


def test_names_and_values_are_checked():
    assert refusal_of(write_secret, "my-key", "x").code == refusal_of(remove_secret, "").code == "secret_name_invalid"
    assert refusal_of(write_secret, "KEY", "\n").code == "secret_empty"


@given(st.text(max_size=12).map("S{}Z".format))
def test_every_spelling_is_blanked(secret):
    escaped = json.dumps(secret)[1:-1]
    spellings = [secret, quote(secret), quote_plus(secret), quote(quote(secret)), escaped, escaped.replace("/", "\\/")]
    assert [Blanker([secret]).text(f"<{spelling}>") for spelling in spellings] == [f"<{MASK}>"] * len(spellings)


def test_keys_numbers_and_nested_reasons_are_blanked():
    secrets = ["stat", "4711", "long-stat\n"]
    result = Result({"status": 200, "body": {"stat": [4711, Decimal("1.5"), "long-stat"]}})
    assert blank_outcome(result, secrets).value == {"status": 200, "body": {MASK: [MASK, Decimal("1.5"), MASK]}}
    failure = Failure.error(Reason("request_invalid", detail=Reason("url_invalid", url="4711")))
    assert blank_outcome(failure, secrets).reason.values["detail"] == Reason("url_invalid", url=MASK)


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
    assert Blanker([address]).text(echo) == expected
