import pytest

from loomwire_engine.effects.servers import SshServer, check_server_name, parse_server
from loomwire_i18n import Refusal


def test_empty_settings_are_left_to_openssh():
    server = parse_server({"host": "::1", "port": "2222", "user": "", "identity_file": "~/my key", "known_hosts": None})
    assert server == SshServer(host="::1", port=2222, identity_file="~/my key")
    assert parse_server(server.model_dump()) == server


@pytest.mark.parametrize(
    "wrong",
    [
        {"host": ""},
        {"host": "-V"},
        {"host": "ann@web"},
        {"host": "web:22"},
        {"port": 0},
        {"user": "a b"},
        {"identity_file": "relative"},
        {"known_hosts": '/a" "/b'},
        {"password": "x"},
    ],
)
def test_a_wrong_setting_is_named(wrong):
    with pytest.raises(Refusal) as refusal:
        parse_server({"host": "web", **wrong})
    assert [refusal.value.reason.values["field"]] == list(wrong)


@pytest.mark.parametrize(("name", "code"), [("Local", "server_name_reserved"), ("a b", "server_name_invalid")])
def test_names(name, code):
    check_server_name("web-1.eu")
    with pytest.raises(Refusal) as refusal:
        check_server_name(name)
    assert refusal.value.reason.code == code
