import socket
import urllib.error
import urllib.request
from datetime import timedelta

import httpx2
import pytest

from loomwire_engine.runtime.web.listener import listening
from loomwire_engine.runtime.web.site import Site
from loomwire_engine.store.database import StoreError
from loomwire_i18n import Reason
from tests.engine.runtime.working import together
from tests.engine.triggers.calling import refusal
from tests.engine.triggers.firing import NEEDS_A_NUMBER
from tests.stores import only_sqlite, refused, sql

LIMIT = 10 * 2**20


@pytest.fixture
def url(site):
    with listening("0", Site(site.store)) as found:
        yield found


@pytest.fixture
def post(url):
    def post(token, name="it", key=None, method="POST", **body):
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | ({"Idempotency-Key": key} if key else {})
        return client.request(method, f"{url}/hooks/{name}", headers=headers, **body)

    with httpx2.Client(trust_env=False, verify=False, timeout=60) as client:
        yield post


def test_json_and_forms_start_runs(site, post):
    token = site.publish("webhook", name="café/new order", inputs=NEEDS_A_NUMBER).token
    answers = [post(token, "café/new order", **{how: {"amount": 7}}) for how in ("json", "data")]
    assert [each.status_code for each in answers] == [202, 202]
    assert [each.json() for each in answers] == [{"id": run.id} for run in reversed(site.session.runs.page())]
    assert site.inputs() == [{"amount": 7}] * 2


def test_no_refused_request_starts_a_run(site, post):
    token = site.publish("webhook", inputs=NEEDS_A_NUMBER).token
    other = site.publish("webhook", name="other").token
    site.publish("manual", name="by-hand")
    assert [refusal(post(wrong, json={"amount": 1})) for wrong in (None, "x", other)] == [(401, "hook_token_wrong")] * 3
    assert [refusal(post(token, name)) for name in ("nobody", "by-hand", "", "%00")] == [(404, "hook_unknown")] * 4
    assert refusal(post(token, method="GET")) == (405, "hook_request_wrong")
    assert refusal(post(token, content=b" " * (LIMIT + 1))) == (413, "hook_too_large")
    assert refusal(post(token, content=iter([b" " * LIMIT, b" "]))) == (413, "hook_too_large")
    assert site.notices() == []
    wrong_type = post(token, json={"amount": "7"})
    assert refusal(wrong_type) == refusal(post(token, content=b"{")) == (400, "input_invalid")
    assert "“amount” must be of the type “Number”" in wrong_type.json()["error"]["message"]
    assert (site.count(), site.notices()) == (0, [wrong_type.json()["error"]["message"]])
    assert post(token, content=b'{"amount": 1}'.ljust(LIMIT)).status_code == 202


@only_sqlite
@pytest.mark.parametrize(("right_token", "status"), [(True, 413), (False, 401)])
def test_a_sender_that_writes_all_before_it_reads_gets_its_answer(site, url, right_token, status):
    token = site.publish("webhook").token
    request = urllib.request.Request(
        f"{url}/hooks/it", bytes(2 * LIMIT), {"Authorization": f"Bearer {token * right_token}"}
    )
    with pytest.raises(urllib.error.HTTPError) as answer:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    with answer.value:
        assert answer.value.code == status


def test_one_key_gives_one_run_for_as_long_as_that_is_kept(site, post):
    token, other = site.publish("webhook").token, site.publish("webhook", name="other").token
    answers = together(*[lambda: post(token, key="k", json={}).json()["id"]] * 6)
    (run,) = {each.result() for each in answers}
    site.publish("webhook", inputs=NEEDS_A_NUMBER)
    assert post(token, key="k", json={}).json() == {"id": run}
    assert post(other, "other", key="k").json() != {"id": run}
    assert site.count() == 2
    site.session.work()
    assert site.session.runs.prune(timedelta(0)) == 2
    assert post(token, key="k", json={"amount": 1}).json()["id"] > run


def test_a_token_is_shown_once_and_stays_until_it_is_replaced(site, post):
    assert site.publish("manual").token is None
    with refused("token_without_webhook"):
        site.publish("manual", new_token=True)
    first = site.publish("webhook").token
    assert site.publish("webhook", title="changed").token is None
    site.session.flows.unpublish("it")
    assert post(first).status_code == 404
    assert site.publish("webhook").token is None
    assert post(first).status_code == 202
    second = site.publish("webhook", new_token=True).token
    assert (post(first).status_code, post(second).status_code) == (401, 202)
    assert second not in repr([sql(site.store, f"SELECT * FROM {table}") for table in ("triggers", "audit")])


@only_sqlite
def test_a_store_in_trouble_asks_the_sender_to_come_back(site, post, monkeypatch):
    def full():
        raise StoreError(Reason("store_full", store=site.store.name))

    token = site.publish("webhook").token
    monkeypatch.setattr(site.store, "write", full)
    answer = post(token)
    assert (*refusal(answer), answer.headers["Retry-After"]) == (503, "hook_unavailable", "10")


@only_sqlite
def test_without_a_host_it_listens_on_loopback(url):
    assert url.startswith("http://127.0.0.1:")


@only_sqlite
def test_an_address_that_cannot_be_used_is_refused(site):
    for wrong in ("", "http://127.0.0.1:80", "127.0.0.1", "127.0.0.1:65536"):
        with refused("option_invalid"), listening(wrong, Site(site.store)):
            pass
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with refused("listen_failed") as caught, listening(port, Site(site.store)):
            pass
    assert port in str(caught.value.reason)
