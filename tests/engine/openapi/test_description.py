"""Reading descriptions as they are really written."""

import random
from decimal import Decimal

import pytest

from loomwire_engine.flow import Node
from loomwire_engine.kinds.base.operations import operation_node
from loomwire_engine.openapi.description import ApiDescription
from loomwire_engine.openapi.syntax import parse_description
from loomwire_engine.validation import parse_config
from loomwire_engine.values import dump_json, parse_json
from loomwire_i18n import Refusal
from loomwire_resources import api_description
from tests.described import FLAG, TEXT, WHOLE, config_for, content, described, description_text, parameter, ref

HEAD = "openapi: 3.0.3\ninfo: {title: Shop}\n"


def ids(description):
    return {(each.method, each.path): each.id for each in description.listing()}


def test_yaml_is_read_as_version_1_2():
    text = (
        "on: [no, on, 2030-01-31, 1:30, 007, 0x1F, 1_000, =, .inf, '5', !!str 6]\n200: [19.99, 1e3, ~, True]\nnull: 1"
    )
    assert parse_description(text.encode()) == {
        "on": ["no", "on", "2030-01-31", "1:30", "007", "0x1F", "1_000", "=", ".inf", "5", "6"],
        "200": [Decimal("19.99"), 1000, None, True],
        "null": 1,
    }


def test_yaml_merges_and_own_keys_win():
    assert parse_description(b"a: &a {x: 1, y: 1}\nb: {y: 2, <<: [*a, {z: 3, x: 0}]}")["b"] == {"x": 1, "y": 2, "z": 3}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [HEAD + "paths:\r\n  /a:\r\n    get: {summary: Größe}", description_text({"/a": {"get": {"summary": "Größe"}}})],
)
def test_a_file_as_windows_saves_it(text, encoding):
    assert ApiDescription(text.encode(encoding), "it").listing()[0].summary == "Größe"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "The content is empty"),
        ("<!DOCTYPE html>\n<html><a href=x>a: b: c</a>", "web page"),
        ("a: 1", "no “openapi”"),
        ('swagger: "1.2"', "version is 1.2"),
        (HEAD + "paths: {}", "no operation"),
        (HEAD + "paths: {/a: {$ref: a.yaml}}", "a.yaml"),
        (HEAD + "paths:\n  /a: {get: {}}\n  /a: {put: {}}", "Line 5 repeats the key “/a”"),
        (HEAD + "paths:\n\t/a: 1", "line 4, column 1"),
        (HEAD + "paths: *nowhere", "line 3"),
        (HEAD + "a: \x01", "Line 3"),
        ("a: " + "[\n" * 100_000, "nested"),
        ('{"openapi": "3.0.0", ', "before it is complete"),
    ],
)
def test_what_is_no_description_is_refused_with_its_cause(text, says):
    with pytest.raises(Refusal) as refused:
        ApiDescription(text.encode(), "shop.yaml")
    assert says in str(refused.value.reason)


def test_aliases_are_never_expanded():
    levels = "".join(
        f"  - &s{n} {{allOf: [{f'*s{n - 1}, ' * 9}], enum: [*s{n - 1}], properties: {{a: *s{n - 1}, b: *s{n - 1}}}}}\n"
        for n in range(1, 30)
    )
    body = "{content: {application/json: {schema: *s29}}}"
    paths = "paths: {/a: {post: {requestBody: BODY, responses: {200: BODY}}}}".replace("BODY", body)
    text = f"{HEAD}x:\n  - &s0 {{type: object}}\n{levels}{paths}"
    assert len(dump_json(ApiDescription(text.encode(), "it").operation("post_a"))) < 10_000


def test_ids_are_unique_and_do_not_depend_on_the_order():
    paths = {
        "/pets/{id}": {"get": {}, "put": {"operationId": "save"}, "parameters": [], "x-get": {}, "trace": {}},
        "/pets": {"post": {"operationId": "save"}, "get": {"operationId": 7}},
        "/a-b": {"get": {}},
        "/a_b": {"get": {}, "put": {"operationId": "get_a_b"}},
        "x-note": {"get": {}},
    }
    found = ids(described(paths))
    assert found == ids(described(dict(reversed(paths.items()))))
    assert len(set(found.values())) == 8
    assert [found[each] for each in [("GET", "/pets/{id}"), ("POST", "/pets"), ("GET", "/pets"), ("PUT", "/a_b")]] == [
        *("get_pets_by_id", "save_post_pets", "7", "get_a_b")
    ]


def test_references_are_followed_everywhere():
    components = {
        "pathItems": {
            "one": {
                "parameters": [parameter("id", "path", WHOLE), parameter("Tenant", "header"), parameter("page")],
                "put": {
                    "parameters": [
                        {"$ref": "#/paths/~1a~0b~1%7Bx%7D/parameters/0", "description": "Mine"},
                        parameter("tenant", "header", required=True),
                        parameter("id"),
                        parameter("stray", "path"),
                    ],
                    "requestBody": {"$ref": "#/components/requestBodies/one"},
                    "responses": {"404": {}, "201": {"$ref": "#/components/requestBodies/two"}},
                },
            }
        },
        "requestBodies": {"one": {"$ref": "#/components/requestBodies/two"}, "two": content(ref("Pet"), required=True)},
        "schemas": {
            "Thing": {"required": ["id"], "properties": {"id": WHOLE | {"readOnly": True}, "parent": ref("Pet")}},
            "Pet": {
                "allOf": [
                    ref("Thing"),
                    {"required": ["name"], "properties": {"name": TEXT, "pin": {"writeOnly": True}}},
                ]
            },
        },
    }
    paths = {
        "/pets/{id}/{part}": {"$ref": "#/components/pathItems/one"},
        "/a~b/{x}": {"parameters": [parameter("page", "query", WHOLE, description="Theirs")]},
    }
    operation = described(paths, components=components).operation("put_pets_by_id_by_part")
    assert operation["params"] == {
        "id": {"in": "path", "type": "integer", "required": True},
        "part": {"in": "path", "required": True},
        "tenant": {"in": "header", "required": True},
        "page": {"in": "query", "type": "integer", "help": "Mine"},
        "query.id": {"name": "id", "in": "query"},
    }
    assert operation["body"]["fields"] == {
        "parent": {"type": "object"},
        "name": {"required": True, "type": "text"},
        "pin": {},
    }
    assert (operation["status"], operation["result"]) == (201, {"id": 0, "parent": {}, "name": ""})


def test_references_that_lead_nowhere_or_elsewhere_are_named():
    loop = {"$ref": "#/components/parameters/loop"}
    operation = {"parameters": [loop], "requestBody": content({"$ref": "http://127.0.0.1:9/pet.json"})}
    description = described({"/a": {"post": operation}}, components={"parameters": {"loop": loop}})
    assert description.operation("post_a")["body"] == {}
    assert description.unread == ["#/components/parameters/loop", "http://127.0.0.1:9/pet.json"]


def test_alternatives_offer_every_field_and_require_the_common_ones():
    card = {"required": ["kind", "number"], "properties": {"kind": {"const": "card"}, "number": TEXT}}
    cash = {"required": ["kind"], "properties": {"kind": {"const": "cash"}, "tip": {"type": ["integer", "null"]}}}
    body = config_for({"requestBody": content({"oneOf": [card, cash, {"type": "null"}]})})["operation"]["body"]
    assert body["fields"] == {
        "kind": {"required": True, "choices": ["card", "cash"]},
        "number": {"type": "text"},
        "tip": {"type": "integer"},
    }


def test_a_node_stays_small_however_much_its_schemas_reach():
    schemas = {f"S{n}": {"properties": {f"f{k}": ref(f"S{(n * 7 + k) % 500}") for k in range(20)}} for n in range(500)}
    config = config_for(
        {"requestBody": content(ref("S1")), "responses": {"200": content(ref("S2"))}}, components={"schemas": schemas}
    )
    assert (len(config["operation"]["body"]["fields"]), len(config["operation"]["result"])) == (20, 20)
    assert len(dump_json(config)) < 8000


def test_a_descriptions_text_is_plain_and_no_template():
    said = "<b>Use</b> {{ secrets.KEY }} and [this](http://x) `<id>`.\x1b\n\nMore."
    operation = {
        "summary": said,
        "parameters": [parameter("a", schema=TEXT | {"default": "{{ secrets.KEY }}"}, required=True)],
    }
    config = config_for(operation, "/{{ x }}")
    assert (config["operation"]["summary"], config["params"]) == ("Use {{ secrets.KEY }} and this <id>", {})
    assert not parse_config(Node(id="it", kind="api", config=config)).uses


def test_a_new_node_starts_with_the_values_that_must_be_sent():
    parameters = [
        parameter("status", schema=TEXT | {"default": "open"}, required=True),
        parameter("limit", schema=WHOLE | {"default": 5}),
        parameter("Shop-Version", "header", TEXT | {"enum": [2]}),
    ]
    assert config_for({"parameters": parameters})["params"] == {"status": "open", "Shop-Version": "2"}


CODE = {"authorizationUrl": "/authorize", "tokenUrl": "https://id.example/token"}
SIGNS_IN = {"auth": "oauth2", "grant": "authorization_code", "authorize_url": "https://shop.example/authorize"}


@pytest.mark.parametrize(
    ("scheme", "settings"),
    [
        ({"type": "http", "scheme": "Bearer"}, {"auth": "bearer"}),
        ({"type": "http", "scheme": "basic"}, {"auth": "basic"}),
        ({"type": "apiKey", "in": "query", "name": "key"}, {"auth": "query", "key_name": "key"}),
        ({"type": "apiKey", "in": "header", "name": "X-Key"}, {"auth": "header", "key_name": "X-Key"}),
        ({"type": "oauth2", "flows": {"implicit": CODE}}, {"auth": "bearer"}),
        (
            {"type": "oauth2", "flows": {"authorizationCode": CODE}},
            SIGNS_IN | {"token_url": CODE["tokenUrl"], "scopes": ["read"]},
        ),
        ({"type": "mutualTLS"}, {}),
    ],
)
def test_a_connection_is_suggested_from_the_security_schemes(scheme, settings):
    servers = [{"url": "https://{host}/v1/", "variables": {"host": {"default": "shop.example"}}}]
    top = {"servers": servers, "security": [{"it": ["read"]}], "components": {"securitySchemes": {"it": scheme}}}
    assert described({"/a": {"get": {}}}, **top).connection() == {"url": "https://shop.example/v1", **settings}


@pytest.mark.parametrize(
    ("top", "address", "url"),
    [
        ({"servers": [{"url": "/v1"}]}, "http://me:pw@shop.example:81/docs/it.json?key=1", "http://shop.example:81/v1"),
        ({"servers": [{"url": "v1"}]}, "https://shop.example/docs/it.json", "https://shop.example/docs/v1"),
        ({"servers": [{"url": "/v1"}]}, "", "/v1"),
        ({}, "https://shop.example/docs/it.json", "https://shop.example"),
        (
            {"version": "2.0", "host": "a.example", "basePath": "/v2", "schemes": ["http", "https"]},
            "",
            "https://a.example/v2",
        ),
        (
            {"version": "2.0", "basePath": "/v2", "schemes": ["https"]},
            "http://shop.example/it",
            "http://shop.example/v2",
        ),
    ],
)
def test_where_the_server_is(top, address, url):
    assert described({"/a": {"get": {}}}, address=address, **top).connection() == {"url": url}


def test_an_operation_with_a_server_of_its_own_gets_another_connection():
    paths = {"/a": {"get": {}, "put": {}, "post": {"servers": [{"url": "https://up.example"}]}}}
    description = described(paths, servers=[{"url": "https://shop.example"}])
    names = [
        operation_node(description.operation(each), description.name).config["connection"]
        for each in ("get_a", "post_a")
    ]
    assert names == ["shop", "shop-up-example"]


@pytest.mark.parametrize(("others", "required"), [(0, False), (3, True)])
def test_a_token_that_nearly_every_operation_declares_is_the_connections(others, required):
    paths = {f"/{n}": {"get": {}} for n in range(others)}
    paths["/a"] = {
        "get": {"parameters": [parameter("token", required=True), parameter("X-Key", "header", required=True)]}
    }
    schemes = {"key": {"type": "apiKey", "in": "header", "name": "x-key"}}
    params = described(paths, security=[{"key": []}], components={"securitySchemes": schemes}).operation("get_a")[
        "params"
    ]
    assert [each.get("required", False) for each in params.values()] == [required, False]


@pytest.mark.parametrize(
    ("fields", "flag"), [({"ok": FLAG}, "ok"), ({"success": {"const": True}}, "success"), ({"success": FLAG}, None)]
)
def test_a_flag_of_success_is_recognised(fields, flag):
    assert config_for({"responses": {"200": content({"properties": fields})}})["operation"].get("success") == flag


def test_no_damage_gives_a_traceback_or_a_node_that_does_not_parse():
    def parts(value):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield value, key
            yield from parts(inner) if isinstance(inner, dict | list) else ()

    chance = random.Random(1)
    texts = [dump_json(parse_description(api_description(name).read_bytes())) for name in ("slack", "telegram")]
    form = [{"name": "f", "in": "formData", "type": "array", "items": TEXT, "collectionFormat": "csv"}]
    operation = {"parameters": form, "consumes": ["a/b"], "responses": {"200": {"schema": TEXT}}, "tags": ["t"]}
    oauth = {"securityDefinitions": {"o": {"type": "oauth2", "flow": "accessCode", **CODE}}, "security": [{"o": ["a"]}]}
    texts.append(description_text({"/a/{b}": {"post": operation}}, "2.0", host="h", schemes=["http"], **oauth))
    read = 0
    for _ in range(200):
        root = parse_json(chance.choice(texts))
        for owner, key in chance.sample(list(parts(root)), 4):
            owner[key] = chance.choice(
                [None, True, 5, "", "http://[", [], [[]], [{}], {}, {"$ref": "#/paths"}, {"": {}}]
            )
        try:
            description = ApiDescription(dump_json(root).encode(), "it")
        except Refusal:
            continue
        description.connection()
        for each in description.listing():
            read += parse_config(operation_node(description.operation(each.id), "it")).config is not None
    assert read > 500
