from datetime import timedelta

import pytest

from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Failure
from loomwire_i18n import Reason, Refusal
from tests.engine.kinds.acting import Given, config_of, effect_of, findings_of

HTTP = KINDS["http"]
URL = "https://shop.test"


def test_the_request_has_its_templates_filled_in():
    effect = effect_of(
        "http",
        {"n": 1, "none": None},
        method="post",
        url=URL,
        json={"n": "{{ input.n }}"},
        headers={"X-N": "{{ input.n }}", "X-None": "{{ input.none }}"},
        timeout="90s",
    )
    assert effect.request == {
        "method": "POST",
        "url": URL,
        "query": {},
        "headers": {"X-N": "1"},
        "json": {"n": 1},
        "accept": [],
        "timeout": "1m30s",
    }


@pytest.mark.parametrize(
    ("template", "data", "expected"),
    [
        ("{{ input }}/a", "https://shop.test/v1", "https://shop.test/v1/a"),
        (URL + "/{{ input }}", "a/b?c=d#é", URL + "/a%2Fb%3Fc%3Dd%23%C3%A9"),
        (URL + "/a?next=/{{ input }}", "..", URL + "/a?next=/.."),
        (URL + "/a{{ input }}/", "", URL + "/a/"),
    ],
)
def test_only_an_opening_expression_is_taken_as_it_is(template, data, expected):
    assert effect_of("http", data, url=template).request["url"] == expected


@pytest.mark.parametrize("data", ["..", ".", "", None])
@pytest.mark.parametrize("rest", ["", "/orders", "?all=1"])
def test_data_cannot_lead_to_another_path(data, rest):
    with pytest.raises(Refusal) as refusal:
        effect_of("http", data, url=URL + "/users/{{ input }}" + rest)
    assert refusal.value.reason.code == "request_invalid"


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({"url": URL, "headers": {"X-Key": "{{ secrets.KEY }}"}}, []),
        ({"url": "shop.test"}, [("config_invalid", "url")]),
        ({"url": URL, "headers": {"X Key": "1"}}, [("config_invalid", "headers", "X Key")]),
        ({"url": URL, "json": {}, "body": ""}, [("config_invalid", "body")]),
        ({"url": URL, "accept": [99]}, [("config_invalid", "accept", 0)]),
    ],
)
def test_findings(config, expected):
    assert findings_of("http", **config) == expected


@pytest.mark.parametrize(("method", "pause"), [("GET", timedelta(minutes=1)), ("POST", None), ("PATCH", None)])
def test_what_may_have_been_done_is_repeated_only_if_that_is_safe(method, pause):
    failure = Failure.error(Reason("service_error"))
    assert HTTP.pause_before_retry(config_of("http", url=URL, method=method), Given(), failure, 1) == pause


@pytest.mark.parametrize(
    ("draft", "unused"), [({}, ["json", "form", "body"]), ({"method": "POST"}, []), ({"json": 1}, ["form", "body"])]
)
def test_the_inspector_offers_one_body(draft, unused):
    assert HTTP.unused_fields(draft) == unused


@pytest.mark.parametrize("field", ["query", "headers", "form"])
def test_one_expression_may_give_all_entries(field):
    config = {"url": URL, field: "{{ input }}"}
    assert findings_of("http", **config) == []
    assert effect_of("http", {"n": 1, "none": None}, **config).request[field] == {"n": "1"}
    assert findings_of("http", url=URL, **{field: "n=1"}) == [("config_invalid", field)]
    with pytest.raises(Refusal, match=field):
        effect_of("http", [1], **config)


def test_a_header_from_data_needs_a_proper_name():
    with pytest.raises(Refusal, match="Content-Type"):
        effect_of("http", {"two words": "x"}, url=URL, headers="{{ input }}")
