"""`loomwire api`, and the APIs that are kept for the palette."""

import json
from threading import Event

import pytest

from loomwire_engine.openapi.library import add_api, known_apis
from loomwire_i18n import Refusal, set_language
from tests.described import WHOLE, description_text, parameter
from tests.engine.cli.conftest import loomwire
from tests.servers.web import Reply, closed_port, redirect, web_service

__all__ = ["loomwire"]

PATHS = {
    "/pets/{id}": {
        "get": {"operationId": "getPet", "summary": "Find a pet.", "parameters": [parameter("id", "path", WHOLE)]}
    },
    "/old": {"get": {"deprecated": True, "summary": "Gone"}},
}


@pytest.fixture
def shop(tmp_path):
    (path := tmp_path / "shop.json").write_text(description_text(PATHS, servers=[{"url": "/v1"}]))
    return path


def test_operations_are_listed_and_one_becomes_a_node_that_runs_without_its_description(loomwire, shop):
    assert loomwire.text("api shop.json").splitlines() == [
        "Id       Request         Purpose",
        "getPet   GET /pets/{id}  Find a pet",
        "get_old  GET /old        (deprecated) Gone",
    ]
    assert "Did you mean “getPet”?" in loomwire.text("api shop.json getpets", exits=2)
    made = json.loads(loomwire.text("api shop.json getPet"))
    shop.unlink()
    loomwire.save("start > getPet", made)
    assert [each["message"] for each in loomwire("validate main.flow.json", exits=1)["findings"]] == [
        "“params.id”: A value is required."
    ]
    made["config"]["params"]["id"] = "{{ 3 + 4 }}"
    loomwire.save("start > getPet", made)
    with web_service() as service:
        settings = {"type": "http", "url": f"{service.url}/v1", "auth": "bearer", "token": "example-token"}
        loomwire("connections add shop --stdin", stdin=json.dumps(settings).encode())
        loomwire("run main.flow.json")
    assert [(each.path, each.headers["Authorization"]) for each in service.requests] == [
        ("/v1/pets/7", "Bearer example-token")
    ]


def test_a_description_is_fetched_and_its_server_is_where_it_came_from(loomwire, shop):
    with web_service() as service:
        service.replies = [redirect(302, "/docs/shop.json"), Reply(body=shop.read_bytes()), Reply(404)]
        assert loomwire(f"api {service.url}/it --connection") == {"type": "http", "url": f"{service.url}/v1"}
        said = loomwire.text(f"api {service.url}/it?key=example-key", exits=2)
    assert ("404" in said, "example-key" in said) == (True, False)
    with closed_port() as port:
        assert loomwire(f"api http://127.0.0.1:{port}/", exits=2)["error"]["code"] == "api_not_fetched"


def test_a_shipped_description_speaks_the_users_language(loomwire):
    set_language("de")
    assert loomwire("api slack postMessage")["label"] == "Nachricht senden"


def test_an_added_api_is_kept_replaced_and_removed(shop):
    add_api(str(shop), Event()).remember_connection("live")
    shop.write_text(description_text({"/new": {"get": {}}} | PATHS))
    add_api(str(shop), Event())
    shop.unlink()
    assert [each.title for each in known_apis()] == ["GitHub", "Google Sheets", "Shop API", "Slack", "Telegram"]
    kept = known_apis()[2]
    assert (len(kept.listing()), kept.operation("getPet")["path"], kept.connection) == (3, "/pets/{id}", "live")
    kept.remove()
    assert len(known_apis()) == 4
    with pytest.raises(Refusal, match="Add the API again"):
        kept.operation("getPet")
