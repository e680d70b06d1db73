"""What an operation's node sends, and what it refuses to."""

import email
import email.policy
import json
from decimal import Decimal

import pytest

from loomwire_engine.connections.http import HTTP
from loomwire_engine.effects.connections import Connection
from loomwire_engine.flow import Node
from loomwire_engine.kinds import KINDS
from loomwire_engine.openapi.sources import shipped_description
from loomwire_engine.runtime import Session
from loomwire_engine.validation import parse_config
from loomwire_engine.values import FileValue, dump_json
from loomwire_i18n import Refusal
from loomwire_resources import SHIPPED_APIS
from tests.described import FILE, FLAG, TEXT, WHOLE, config_for, content, parameter, shipped_node
from tests.engine.cli.conftest import loomwire
from tests.engine.kinds.acting import act, config_of, effect_of, verdict
from tests.flows import node
from tests.servers.web import Reply, web_service

__all__ = ["loomwire"]

LIST, OBJECT = ["a", "b c", "d,e"], {"r": 1, "g": "x&y"}
FORM = "application/x-www-form-urlencoded"


@pytest.fixture(scope="module")
def _running():
    with web_service() as running:
        yield running


@pytest.fixture
def service(_running):
    _running.requests, _running.replies = [], [Reply()]
    return _running


@pytest.fixture
def send(service, tmp_path):
    def send(config, input=None, settings=None, **more):
        settings = {"url": service.url} if settings is None else settings
        connections = {config["connection"]: Connection(config["connection"], HTTP, HTTP.parse(settings))}
        send.outcome = act("api", tmp_path, input, around={"connections": connections}, **config | more)
        return service.requests[-1]

    return send


@pytest.fixture
def scan(tmp_path):
    (tmp_path / "scan.pdf").write_bytes(bytes(range(256)))
    return FileValue.at(tmp_path / "scan.pdf")


def messages(config, **more):
    return [each.message for each in parse_config(Node(id="it", kind="api", config=config | more)).findings]


def refusal(config, input=None, **more):
    with pytest.raises(Refusal) as refused:
        effect_of("api", input, **config | more)
    return refused.value.reason


def parts(request):
    head = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
    found = email.message_from_bytes(head + request.body, policy=email.policy.HTTP).iter_parts()
    return [
        (each.get_param("name", header="content-disposition"), each.get_filename(), each.get_payload(decode=True))
        for each in found
    ]


@pytest.mark.parametrize(
    ("style", "explode", "value", "sent"),
    [
        (None, None, "a/b ?#%é", "a%2Fb%20%3F%23%25%C3%A9"),
        (None, None, Decimal("1E+3"), "1000"),
        (None, None, False, "false"),
        (None, None, 0, "0"),
        ("simple", False, LIST, "a,b%20c,d%2Ce"),
        ("simple", False, OBJECT, "r,1,g,x%26y"),
        ("simple", True, OBJECT, "r=1,g=x%26y"),
        ("label", False, LIST, ".a,b%20c,d%2Ce"),
        ("label", True, LIST, ".a.b%20c.d%2Ce"),
        ("label", True, OBJECT, ".r=1.g=x%26y"),
        ("matrix", None, 5, ";v=5"),
        ("matrix", False, OBJECT, ";v=r,1,g,x%26y"),
        ("matrix", True, LIST, ";v=a;v=b%20c;v=d%2Ce"),
        ("matrix", True, OBJECT, ";r=1;g=x%26y"),
    ],
)
def test_styles_in_the_path(send, style, explode, value, sent):
    config = config_for({"parameters": [parameter("v", "path", style=style, explode=explode)]}, "/it/{v}/on")
    assert send(config, value, params={"v": "{{ input }}"}).path == f"/it/{sent}/on"


@pytest.mark.parametrize(
    ("declared", "value", "sent"),
    [
        ({}, "a&b=c+", "?v=a%26b%3Dc%2B"),
        ({}, "", "?v="),
        ({}, None, ""),
        ({}, [], ""),
        ({}, LIST, "?v=a&v=b%20c&v=d%2Ce"),
        ({}, OBJECT, "?r=1&g=x%26y"),
        ({"explode": False}, LIST, "?v=a,b%20c,d%2Ce"),
        ({"explode": False}, [], ""),
        ({"explode": False}, OBJECT, "?v=r,1,g,x%26y"),
        ({"style": "spaceDelimited"}, [1, 2], "?v=1%202"),
        ({"style": "pipeDelimited"}, [1, 2], "?v=1%7C2"),
        ({"style": "pipeDelimited", "explode": True}, [1, 2], "?v=1&v=2"),
        ({"style": "deepObject"}, {"a": True, "b": {"c": 2}}, "?v%5Ba%5D=true&v%5Bb%5D%5Bc%5D=2"),
        ({"allowReserved": True}, "a/b:c&d#", "?v=a/b:c%26d%23"),
        (content({}), {"a": 1}, "?v=%7B%22a%22%3A1%7D"),
        ({"schema": {"type": "number"}}, Decimal("17.000100"), "?v=17.000100"),
        ({"schema": TEXT}, [1], "?v=%5B1%5D"),
    ],
)
def test_styles_in_the_query(send, declared, value, sent):
    config = config_for({"parameters": [parameter("v") | declared]})
    assert send(config, value, params={"v": "{{ input }}"}).path == f"/it{sent}"


@pytest.mark.parametrize(
    ("collection", "in_query", "in_form"),
    [
        (None, "1,2", "1%2C2"),
        ("ssv", "1%202", "1+2"),
        ("tsv", "1%092", "1%092"),
        ("pipes", "1%7C2", "1%7C2"),
        ("multi", "1&v=2", "1&f=2"),
    ],
)
def test_collection_formats_of_version_2(send, collection, in_query, in_form):
    declared = {"type": "array", "items": WHOLE, "collectionFormat": collection}
    config = config_for(
        {"parameters": [parameter("v", **declared), parameter("f", "formData", **declared)]}, version="2.0"
    )
    request = send(config, params={"v": [1, 2], "f": [1, 2]})
    assert (request.path, request.body.decode(), request.headers["Content-Type"]) == (
        f"/it?v={in_query}",
        f"f={in_form}",
        FORM,
    )


def test_headers_cookies_and_one_name_in_two_places(send):
    declared = [parameter("id", place) for place in ("query", "path", "header", "cookie")] + [parameter("b", "cookie")]
    config = config_for({"parameters": declared, "responses": {"200": content({})}}, "/it/{id}")
    params = {"id": 1, "query.id": 2, "header.id": [3, 4], "cookie.id": "5; admin=1", "b": 6}
    request = send(config, params=params, query={"more": 7}, headers={"accept": "text/csv"})
    assert (request.path, request.headers["id"], request.headers["Cookie"]) == (
        "/it/1?id=2&more=7",
        "3,4",
        "id=5%3B%20admin=1; b=6",
    )
    assert request.headers.get_all("Accept") == ["text/csv"]
    assert send(config, params=params).headers["Accept"] == "application/json"


@pytest.mark.parametrize(
    ("path", "declared", "value"),
    [
        *(("/it/{v}", {}, value) for value in ("", ".", "..", [], [None])),
        ("/it/{v}:clear", {}, ""),
        ("/it/{v}", {"style": "label"}, "."),
        *(("/it/{+v}", {}, value) for value in ("a/../b", "/a", "a/", "a//b")),
    ],
)
def test_a_path_parameter_never_leads_elsewhere(path, declared, value):
    config = config_for({"parameters": [parameter("v", "path", **declared)]}, path)
    assert refusal(config, value, params={"v": "{{ input }}"}).code == "request_invalid"


def test_a_path_parameter_that_is_declared_to_hold_slashes_keeps_them(send):
    config = config_for({"parameters": [parameter("v", "path", **{"x-multi-segment": True})]}, "/it/{v}#file")
    assert send(config, params={"v": "docs/a b?.md"}).path == "/it/docs/a%20b%3F.md"


def test_an_item_that_would_be_read_as_two_is_refused():
    config = config_for({"parameters": [parameter("v", style="spaceDelimited")]})
    assert refusal(config, params={"v": ["read", "x admin"]}).code == "request_invalid"


ORDER = {
    "required": ["name"],
    "additionalProperties": False,
    "properties": {
        "name": TEXT,
        "price": {"type": "number"},
        "lines": {"type": "array", "items": {"required": ["count"], "properties": {"count": WHOLE}}},
    },
}


def test_a_json_body_is_exact_and_has_the_declared_type(send):
    config = config_for({"requestBody": content(ORDER, "application/vnd.shop+json")})
    request = send(config, body={"name": "{{ input }}", "price": Decimal("19.99")})
    assert (request.body, request.headers["Content-Type"]) == (
        b'{"name":null,"price":19.99}',
        "application/vnd.shop+json",
    )
    assert send(config).body == b""
    assert send(config_for({"requestBody": content({"type": "object"}, required=True)})).body == b"{}"
    assert (
        send(config_for({"parameters": [parameter("it", "body", ORDER)]}, version="2.0"), body={"name": "a"}).body
        == b'{"name":"a"}'
    )


def test_a_form_body(send):
    body = content({"properties": {"tags": {"type": "array"}}}, FORM)
    body["content"][FORM]["encoding"] = {"meta": {"style": "deepObject"}}
    body["content"][FORM]["schema"]["properties"]["meta"] = {"type": "object"}
    request = send(
        config_for({"requestBody": body}), body={"tags": [1, 2], "meta": {"a": 1}, "other": {"b": 2}, "no": None}
    )
    assert request.body == b"tags=1&tags=2&meta%5Ba%5D=1&other=%7B%22b%22%3A2%7D"


def test_files_go_in_a_multipart_form_or_as_the_body(send, scan):
    upload = content({"properties": {"scans": {"type": "array", "items": FILE}, "note": TEXT}}, "multipart/form-data")
    upload["content"] |= content({})["content"]
    request = send(config_for({"requestBody": upload}), scan, body={"scans": ["{{ input }}"] * 2, "note": "é"})
    assert parts(request) == [("scans", "scan.pdf", scan.read())] * 2 + [("note", None, "é".encode())]
    older = config_for({"parameters": [parameter("scan", "formData", type="file")]}, version="2.0")
    assert parts(send(older, scan, params={"scan": "{{ input }}"})) == [("scan", "scan.pdf", scan.read())]
    for media, sent in (("*/*", "application/pdf"), ("image/png", "image/png")):
        request = send(config_for({"requestBody": content(FILE, media)}), scan, body="{{ input }}")
        assert (request.body, request.headers["Content-Type"]) == (scan.read(), sent)
    assert (
        refusal(config_for({"requestBody": content(ORDER)}), scan, body={"name": "{{ input }}"}).code == "type_mismatch"
    )


CHECKED = {
    "parameters": [
        parameter("shop", schema=WHOLE, required=True),
        parameter("state", schema=TEXT | {"enum": ["open", "paid"]}),
    ],
    "requestBody": content(ORDER, required=True),
}


@pytest.mark.parametrize(
    ("given", "found"),
    [
        ({}, []),
        ({"params": "{{ input }}", "body": "{{ input }}"}, []),
        ({"params": {"shop": "7", "state": "{{ input }}"}}, []),
        ({"params": {"shop": None}}, ["“params.shop”: A value is required."]),
        ({"params": {"shpo": 1}}, ["“params.shpo”: This name is not known to this operation, which has “shop”."]),
        ({"params": {"shop": "x"}}, ["“params.shop”: The value must be a whole number."]),
        ({"params": {"shop": 1, "state": "lost"}}, ["“params.state”: The value must be one of: open, paid."]),
        ({"body": None}, ["“body.name”: A value is required."]),
        ({"body": "name"}, ["“body”: The value must be an object."]),
        (
            {"body": {"name": 1, "zzz": 1}},
            ["“body.zzz”: This name is not known to this operation.", "“body.name”: The value must be text."],
        ),
        ({"body": {"name": "a", "lines": [{"more": 1}]}}, ["“body.lines[0].count”: A value is required."]),
    ],
)
def test_validation_names_the_mistake(given, found):
    assert messages(config_for(CHECKED), **{"params": {"shop": 1}, "body": {"name": "a"}} | given) == found


def test_what_comes_from_data_is_checked_before_anything_is_sent():
    config = config_for(CHECKED) | {"params": "{{ input.params }}", "body": "{{ input.body }}"}
    said = [
        str(refusal(config, {"params": params, "body": body}))
        for params, body in (
            ({}, {"name": "a"}),
            ({"shop": 1, "zzz": 1}, {"name": "a"}),
            ({"shop": 1}, {}),
            ({"shop": 1}, "{}"),
        )
    ]
    assert [each.split("”")[0] for each in said] == ["“params.shop", "“params.zzz", "“body.name", "“body"]
    assert "header’s name" in messages(config_for({"parameters": [parameter("a b", "header")]}), params={"a b": 1})[0]
    assert messages(config_for({}), body=1) == ["“body”: This setting is not taken by this operation."]


@pytest.mark.parametrize(
    ("method", "stated", "safe"),
    [("get", None, True), ("put", None, True), ("post", None, False), ("patch", None, False), ("post", True, True)],
)
def test_what_is_safe_to_repeat(method, stated, safe):
    config = config_of("api", **config_for({"x-loomwire-idempotent": stated}, method=method))
    assert KINDS["api"].is_idempotent(config) is safe


def test_a_mock_starts_from_the_described_answer():
    config = config_for(
        {"responses": {"201": content({"properties": {"ok": FLAG, "ids": {"type": "array", "items": WHOLE}}})}}
    )
    sample = KINDS["api"].sample_for(config_of("api", **config))
    assert (sample["status"], sample["body"]) == (201, {"ok": True, "ids": [0]})


def answer(body):
    return Reply(body=json.dumps(body).encode())


def test_failure_inside_a_200_is_a_fault_on_any_page(send, service):
    page = {"ok": True, "channels": [{"id": "C1"}], "response_metadata": {"next_cursor": "more"}}
    service.replies = [answer(page), answer(page | {"response_metadata": {"next_cursor": ""}}), answer(page)]
    service.replies.append(answer({"ok": False, "error": "invalid_cursor"}))
    config = shipped_node("slack", "listChannels")["config"]
    assert send(config).path == "/conversations.list?cursor=more"
    assert len(send.outcome.value["items"]) == 2
    send(config, as_file=True)
    assert (verdict(send.outcome), str(send.outcome.reason)) == ("fault api_refused", "slack refused: invalid_cursor.")


def test_a_mock_that_says_it_failed_takes_the_fault_port(loomwire, tmp_path):
    post = shipped_node("slack", "postMessage", body={"channel": "C1"})
    loomwire.save("start > postMessage:fault > told", post, node("told", "stop", output="{{ error.data.body.error }}"))
    mock = {"result": {"status": 200, "body": {"ok": False, "error": "not_in_channel"}}}
    case = {"name": "refused", "mocks": {"postMessage": [mock]}, "expect": {"output": "not_in_channel"}}
    (tmp_path / "main.test.json").write_text(json.dumps({"format": 1, "flow": "main.flow.json", "cases": [case]}))
    assert "Passed refused" in loomwire.text("test main.test.json")


def test_data_in_a_slack_message_stays_text(send):
    config = shipped_node("slack", "postMessage", body={"channel": "C1", "text": "<@U1> {{ input }}"})["config"]
    assert json.loads(send(config, "<!channel> & Ann's").body)["text"] == "<@U1> &lt;!channel&gt; &amp; Ann's"
    assert (
        json.loads(send(config, "<!here>", body={"channel": "C1", "text": "{{ input | safe }}"}).body)["text"]
        == "<!here>"
    )


def test_data_in_slack_blocks_stays_text(send):
    def blocks(data, markup):
        button = {"type": "button", "url": data, "text": {"type": "plain_text", "text": data}}
        return [{"type": "section", "fields": [{"type": "mrkdwn", "text": f"<@U1> {markup}"}], "accessory": button}]

    config = shipped_node("slack", "postMessage", body={"channel": "C1", "blocks": blocks(*["{{ input }}"] * 2)})
    assert json.loads(send(config["config"], "<!here>").body)["blocks"] == blocks("<!here>", "&lt;!here&gt;")


@pytest.mark.parametrize(
    ("mode", "sent"), [(None, "*<a>_1.5\\*"), ("HTML", "*&lt;a&gt;_1.5\\*"), ("MarkdownV2", r"*<a\>\_1\.5\\*")]
)
def test_data_in_a_telegram_message_stays_text(send, mode, sent):
    body = {"chat_id": 1, "text": "*{{ input }}*"} | ({"parse_mode": mode} if mode else {})
    assert (
        json.loads(send(shipped_node("telegram", "sendMessage", body=body)["config"], "<a>_1.5\\").body)["text"] == sent
    )


def test_a_hidden_value_stays_hidden_once_it_is_escaped(loomwire, service):
    post = shipped_node("slack", "postMessage", body={"channel": "C1", "text": "Use {{ input.pin }}"}, save_as="got")
    service.replies = [answer({"ok": True, "message": {"text": "Use tom&amp;jerry's-4711"}})]
    loomwire.save("start > postMessage", node("start", "trigger", inputs=[{"name": "pin", "sensitive": True}]), post)
    with Session() as session:
        session.connections.save("slack", {"type": "http", "url": service.url})
    run = loomwire("run main.flow.json --set pin=tom&jerry's-4711")
    assert b"tom&amp;jerry's-4711" in service.requests[0].body
    shown = dump_json(loomwire(f"runs show {run['id']} --all"))
    assert ("Use ********" in shown, "jerry" in shown) == (True, False)


def test_telegram_and_sheets_on_a_stand_in(send, service, scan):
    telegram = shipped_description("telegram").connection()
    settings = telegram | {"url": telegram["url"].replace("https://api.telegram.org", service.url), "key": "12:example"}
    config = shipped_node("telegram", "sendDocument", body={"chat_id": -5, "document": "{{ input }}"})["config"]
    request = send(config, scan, settings)
    assert (request.path, parts(request)) == (
        "/bot12:example/sendDocument",
        [("chat_id", None, b"-5"), ("document", "scan.pdf", scan.read())],
    )
    config = shipped_node("sheets", "appendRows", body={"values": [["=1+1", 2]]})["config"]
    request = send(config, params=config["params"] | {"spreadsheetId": "S", "range": "Q1/2!A:B"})
    assert (
        request.path == "/spreadsheets/S/values/Q1%2F2%21A%3AB:append?valueInputOption=RAW&insertDataOption=INSERT_ROWS"
    )


@pytest.mark.parametrize("name", SHIPPED_APIS)
def test_a_shipped_node_lacks_only_what_the_user_must_give(name):
    description = shipped_description(name)
    assert description.title == SHIPPED_APIS[name]
    secret = {"bearer": "token", "path": "key", "oauth2": "client_id"}[description.connection()["auth"]]
    HTTP.parse(description.connection() | {secret: "example"})
    said = [message for each in description.listing() for message in messages(shipped_node(name, each.id)["config"])]
    assert said
    assert all(message.endswith("is required.") for message in said)
