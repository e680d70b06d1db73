import base64
import time

import pytest

from loomwire_engine.runtime import Session
from loomwire_engine.store import keys
from loomwire_engine.store.statuses import Right, RunStatus
from loomwire_engine.values import dump_json
from loomwire_engine.values.hidden import MASK
from tests.engine.kinds.acting import findings_of
from tests.engine.runtime.working import started, worked
from tests.flows import flow, node
from tests.servers.web import Reply, closed_port, redirect, web_service
from tests.stores import only_sqlite, readable, refused

KEY = "example-key-4471"


def get(session, url, input=None, **settings):
    send = node("get", "http", connection="shop", url=url, save_as="got", retry={"attempts": 1}, **settings)
    return started(session, flow("start > get", send), **input or {})


def connect(session, web, path="/v1", **settings):
    return session.connections.save("shop", {"type": "http", "url": web.url + path, **settings})


@only_sqlite
@pytest.mark.parametrize(
    ("base", "settings", "path", "header"),
    [
        ("/v1/", {}, "/v1/orders?a=1", None),
        ("/v1?v=2", {"auth": "bearer", "token": f"Bearer {KEY}\n"}, "/v1/orders?v=2&a=1", f"Bearer {KEY}"),
        ("", {"auth": "basic", "user": KEY}, "/orders?a=1", "Basic " + base64.b64encode(f"{KEY}:".encode()).decode()),
        ("", {"auth": "header", "key_name": "Authorization", "key": KEY}, "/orders?a=1", KEY),
        ("", {"auth": "query", "key_name": "key", "key": KEY}, f"/orders?a=1&key={KEY}", None),
        ("/bot{key}", {"auth": "path", "key": f"7:{KEY}"}, f"/bot7:{KEY}/orders?a=1", None),
        (f"/v1?v=2&api_key={KEY}", {}, f"/v1/orders?v=2&api_key={KEY}&a=1", None),
        ("", {"headers": {"Authorization": f"Token {KEY}", "X-Shop-Auth": KEY}}, "/orders?a=1", f"Token {KEY}"),
        ("", {"auth": "header", "name": "Authorization", "token": KEY}, "/orders?a=1", KEY),
        ("", {"auth": "basic", "username": "a", "password": "b"}, "/orders?a=1", "Basic YTpi"),
    ],
)
def test_the_credential_is_sent_and_never_stored_or_shown(session, web, base, settings, path, header):
    web.replies = [lambda handler: Reply(200, dump_json([handler.path, str(handler.headers)]).encode())(handler)]
    connect(session, web, base, **settings)
    report = get(session, "/orders", query={"a": 1})
    (request,) = web.requests
    assert (report.status, request.path, request.headers["Authorization"]) == (RunStatus.SUCCEEDED, path, header)
    shown = dump_json([report.to_json(), [each.to_json() for each in session.connections.all()]]).encode()
    for spelling in (KEY.encode(), base64.b64encode(f"{KEY}:".encode())):
        assert spelling not in shown + readable(session.store)


@only_sqlite
def test_a_credential_goes_to_no_other_origin(session, web):
    connect(session, web, auth="header", key_name="X-Key", key=KEY)
    with web_service() as other:
        host, own = other.url.removeprefix("http://"), web.url.removeprefix("http://")
        for url in (
            other.url,
            f"//{host}",
            f"https://{own}",
            f"http://{own}@{host}/",
            f" HTTP://{host}",
            f"ftp://{own}",
        ):
            assert get(session, "{{ input.url }}", {"url": url}).error.code == "request_invalid", url
        assert get(session, "/", headers={"host": host}).error.code == "request_invalid"
        assert web.requests == []
        for url in (f"@{host}/", f".{host}", f"\\\\{host}", f"{web.url}/v2"):
            get(session, "{{ input.url }}", {"url": url})
        assert (len(web.requests), other.requests) == (4, [])
        web.replies = [redirect(302, other.url)]
        get(session, "/")
        assert "X-Key" not in other.requests[0].headers


@only_sqlite
def test_a_key_in_the_query_follows_a_redirect_until_that_leaves_the_service(session, web):
    connect(session, web, auth="query", key_name="k", key=KEY)
    with web_service() as other:
        web.replies, other.replies = [redirect(302, "/b"), redirect(302, other.url), Reply()], [redirect(302, web.url)]
        get(session, "/a")
        assert [each.path for each in web.requests + other.requests] == [f"/v1/a?k={KEY}", f"/b?k={KEY}", "/", "/"]


@only_sqlite
def test_a_node_may_leave_the_whole_address_to_its_connection(session, web):
    connect(session, web, "/hooks/{key}", auth="path", key="T1/B2/" + KEY)
    started(session, flow("start > post", node("post", "http", connection="shop", method="POST", json={})))
    assert web.requests[0].path == f"/hooks/T1/B2/{KEY}"
    assert findings_of("http", url="/orders") == [("config_invalid", "url")]
    assert findings_of("http", connection="{{ input.name }}", url="/") == [("config_invalid", "connection")]


def test_a_missing_connection_fails_the_step_until_it_is_added(session, web):
    report = get(session, "/orders")
    assert report.error.code == "connection_unknown"
    connect(session, web, auth="bearer", token=KEY)
    session.failed.resubmit(session.failed.page()[0].id)
    assert worked(session, report.run.id).status is RunStatus.SUCCEEDED
    session.connections.remove("shop")
    with refused("connection_unknown"):
        session.connections.remove("shop")


@only_sqlite
@pytest.mark.parametrize(
    ("settings", "blamed"),
    [
        ({"type": "htp"}, "type"),
        ({"url": None}, "url"),
        ({"url": "shop.example"}, "url"),
        ({"url": f"https://ada:{KEY}@shop.example"}, "url"),
        ({"token": KEY}, "token"),
        ({"auth": "bearer"}, "token"),
        ({"auth": "bearer", "tokn": KEY}, "tokn"),
        ({"auth": "bearer", "token": f"{KEY}\nX: 1"}, "token"),
        ({"auth": "bearer", "token": MASK}, "token"),
        ({"auth": "path", "key": KEY}, "url"),
        ({"auth": "oauth2", "grant": "client_credentials", "client_id": "a", "client_secret": KEY}, "token_url"),
        ({"auth": "oauth2", "preset": "google", "client_id": "a"}, "scopes"),
    ],
)
def test_wrong_settings_are_refused_by_name(session, settings, blamed):
    with refused("connection_invalid") as caught:
        session.connections.save("shop", {"type": "http", "url": "https://shop.example"} | settings)
    assert caught.value.setting == blamed
    assert KEY not in str(caught.value.reason)
    assert session.connections.all() == []


@only_sqlite
def test_saving_what_was_listed_keeps_the_secret(session, web):
    saved = connect(session, web, auth="bearer", token=KEY)
    session.connections.save("shop", {"type": "http", **saved.settings, "headers": {"X-Version": "2"}})
    get(session, "/")
    assert [web.requests[0].headers[name] for name in ("Authorization", "X-Version")] == [f"Bearer {KEY}", "2"]


@only_sqlite
def test_one_header_is_changed_and_a_secret_one_kept(session, web):
    saved = connect(session, web, f"?sig={KEY}", headers={"X-Key": KEY, "X-Version": "1"})
    assert saved.settings == {"url": f"{web.url}?sig={MASK}", "headers": {"X-Key": MASK, "X-Version": "1"}}
    connect(session, web, f"?sig={MASK}", headers={"X-Key": MASK, "X-Version": "2"})
    get(session, "/")
    (request,) = web.requests
    assert (request.path, request.headers["X-Key"], request.headers["X-Version"]) == (f"/?sig={KEY}", KEY, "2")
    with refused("connection_invalid"):
        connect(session, web, headers={"X-Other-Key": MASK})


@only_sqlite
def test_only_an_admin_changes_one(session, web, person):
    connect(session, web)
    author = person("bo", Right.EDIT, Right.RUN)
    assert author.connections.test("shop").code == "connection_answers"
    for act in (lambda: connect(author, web), lambda: author.connections.remove("shop")):
        with refused("right_missing"):
            act()
    with refused("right_missing"):
        person("cy", Right.DECIDE).connections.open("shop")


@only_sqlite
def test_a_test_tells_a_refusal_from_a_missing_page(session, web):
    connect(session, web, auth="bearer", token=KEY)
    web.replies = [Reply(404), Reply(401)]
    assert session.connections.test("shop").code == "connection_reached"
    with refused("connection_turned_away"):
        session.connections.test("shop")
    with closed_port() as port:
        session.connections.save("shop", {"type": "http", "url": f"http://127.0.0.1:{port}"})
        with refused("connection_unreachable"):
            session.connections.test("shop")


def test_a_worker_without_the_key_leaves_the_run_for_one_that_has_it(session, web, monkeypatch):
    connect(session, web, auth="bearer", token=KEY)
    run = session.runs.start(flow("start > get", node("get", "http", connection="shop", url="/")))
    with monkeypatch.context() as patch, Session() as elsewhere:
        patch.setattr(keys.vault, "fetch", lambda name: None)
        patch.delenv(keys.VARIABLE, raising=False)
        assert (worked(elsewhere, run).status, web.requests) == (RunStatus.WAITING, [])
    assert worked(session, run).status is RunStatus.SUCCEEDED


def test_rounds_under_way_are_finished_before_the_run_is_left_for_the_key(session, web, monkeypatch):
    connect(session, web, auth="bearer", token=KEY)
    web.replies = [lambda handler: (time.sleep(0.3 * (handler.path == "/2")), Reply()(handler))]
    loop = flow(
        "start > each:body > post > get",
        node("each", "foreach", items="[1, 2, 3]", parallel="all"),
        node("post", "http", inside="each", method="POST", url=web.url + "/{{ item }}"),
        node("get", "http", inside="each", connection="shop", url="/{{ item }}"),
    )
    run = session.runs.start(loop)
    with monkeypatch.context() as patch, Session() as elsewhere:
        patch.setattr(keys.vault, "fetch", lambda name: None)
        patch.delenv(keys.VARIABLE, raising=False)
        assert worked(elsewhere, run).status is RunStatus.WAITING
    assert worked(session, run).status is RunStatus.SUCCEEDED
    assert sorted(each.path for each in web.requests) == ["/1", "/2", "/3", "/v1/1", "/v1/2", "/v1/3"]


@only_sqlite
def test_a_request_that_has_no_room_for_its_key_is_known_not_to_have_been_sent(session, web):
    connect(session, web, auth="query", key_name="k", key=KEY * 20)
    report = get(session, "/a?x=" + "a" * 65_400, method="POST")
    assert (report.run.failure.code, web.requests) == ("service_unavailable", [])
