"""Flows compute with true values, the store keeps them encrypted, and reports show them masked."""

import json
import sys
from pathlib import Path
from urllib.parse import quote

import pytest

from loomwire_engine import Right
from loomwire_engine.values import dump_json
from loomwire_engine.values.hidden import MASK
from tests.engine.runtime.calling import runs_of
from tests.engine.runtime.working import lines, started, woken, worked
from tests.flows import flow, node, say
from tests.servers.web import Reply
from tests.stores import only_postgresql, readable, refused

SECRET = "example-value/41d7"
NAP = node("nap", "delay", for_="1h")


def answer(body, status=200, **headers):
    return Reply(status, json.dumps(body).encode(), {"Content-Type": "application/json"} | headers)


def chain(*nodes, **top):
    names = [each["id"] for each in nodes]
    return flow(" > ".join(names if names[0] == "start" else ["start", *names]), *nodes, **top)


def write(content, name="out"):
    return node(name, "file", op="write", path=f"{name}.json", content=content)


def exposed(session, *texts):
    """Those that anyone with the store or a report can read."""
    reports = [session.runs.show(run.id) for run in session.runs.page()]
    shown = dump_json([each.to_json() for each in reports]) + repr([each.entries for each in reports])
    everything = readable(session.store) + shown.encode()
    return [text for text in texts if text.encode() in everything or quote(text, safe="").encode() in everything]


@pytest.fixture(autouse=True)
def _with_a_secret(monkeypatch, tmp_path):
    monkeypatch.setenv("LOOMWIRE_SECRET_KEY", SECRET)
    monkeypatch.chdir(tmp_path)


def keyed(web, name="get", **settings):
    return node(
        name, "http", **{"url": web.url, "headers": {"X-Key": "{{ secrets.KEY }}"}, "save_as": "got"} | settings
    )


def test_a_short_secret_changes_no_data(session, web, monkeypatch):
    monkeypatch.setenv("LOOMWIRE_SECRET_KEY", "admin")
    data = {"role": "administrator", "admin": True}
    web.replies = [answer(data)]
    report = woken(session, started(session, chain(keyed(web), NAP, write("{{ got.body }}"))).run.id)
    assert json.loads(Path("out.json").read_text()) == data
    assert report.variables["got"]["body"] == {"role": f"{MASK}istrator", MASK: True}


@pytest.mark.parametrize("padding", [0, 3000], ids=["small", "large"])
def test_a_secret_that_comes_back_later_is_used_and_shown_nowhere(session, web, padding):
    link = f"{web.url}/2?key={quote(SECRET, safe='')}"
    web.replies = [answer({}), answer({"next": link, "rows": [{"n": n, "by": SECRET} for n in range(padding)]})]
    nodes = (
        node("start", "trigger"),
        keyed(web),
        node("page", "http", url=web.url, save_as="page"),
        NAP,
        node("more", "http", url="{{ page.body.next }}"),
        say("tell", "{{ page.body.next }}"),
        node("note", "notify", title="{{ page.body.next }}", message="{{ page.body.next }}"),
        node("ask", "approval", title="{{ page.body.next }}", details="{{ page.body.next }}"),
    )
    report = woken(session, started(session, chain(*nodes)).run.id)
    assert web.url + web.requests[2].path == link
    assert lines(report) == [session.notices.page()[0].title] == [f"{web.url}/2?key={MASK}"]
    assert exposed(session, SECRET) == []


def test_what_a_login_gives_is_hidden(session, web):
    given = {"access_token": "token-of-access", "user": {"Password": "pw12", "name": "ann"}, "expires_in": 60}
    web.replies = [answer(given, **{"Set-Cookie": "sid=example-cookie-77aa; Path=/"})]
    sent = {
        "Authorization": "Bearer {{ login.body.access_token }}",
        "Cookie": "{{ login.cookies[0] | split(';') | first }}",
    }
    nodes = node("login", "http", url=web.url, save_as="login"), NAP, node("use", "http", url=web.url, headers=sent)
    report = woken(session, started(session, chain(*nodes)).run.id)
    used = web.requests[1].headers
    assert (used["Authorization"], used["Cookie"]) == ("Bearer token-of-access", "sid=example-cookie-77aa")
    assert report.variables["login"]["body"] == {
        "access_token": MASK,
        "user": {"Password": MASK, "name": "ann"},
        "expires_in": 60,
    }
    assert exposed(session, "token-of-access", "example-cookie-77aa", "pw12") == []


def test_a_failure_that_quotes_a_hidden_value_cut_short_hides_that_too(session, web):
    token = "t0ken-" * 30
    web.replies = [answer({"access_token": token})]
    report = started(
        session, chain(node("a", "http", url=web.url, save_as="a"), say("b", "{{ a.body.access_token | number }}"))
    )
    assert MASK in str(report.error.reason) == str(session.failed.page()[0].failure.reason)
    assert exposed(session, token[:12]) == []


def test_a_commands_last_words_stay_true_for_the_flow(session):
    complain = [sys.executable, "-c", "import os, sys; sys.exit('bad key ' + os.environ['K'])"]
    run = node("run", "command", server="local", argv=complain, env={"K": "{{ secrets.KEY }}"})
    report = started(
        session,
        flow(
            "start > run:error > out > end",
            run,
            write("{{ error }}"),
            node("end", "fault", code="no", message="{{ error.message }}"),
        ),
    )
    assert SECRET in json.loads(Path("out.json").read_text())["message"]
    assert (report.status, exposed(session, SECRET)) == ("faulted", [])


def test_secrets_stay_hidden_in_called_runs_and_on_the_way_back(session, web, monkeypatch):
    monkeypatch.setenv("LOOMWIRE_SECRET_INNER", "inner-value-99")
    web.replies = [answer({"echo": [SECRET, "inner-value-99"], "refresh_token": "refresh-me-now"})]
    inner = (
        keyed(web, headers={"X-Key": "{{ secrets.INNER }}"}),
        node("end", "stop", output="{{ [input.t, got.body.echo] }}"),
    )
    session.flows.publish(chain(*inner, name="inner"))
    call = node("call", "call", flow="inner", input={"t": "{{ got.body.refresh_token }}"}, save_as="back")
    web.replies.insert(0, answer({"refresh_token": "refresh-me-now"}))
    report = started(session, chain(keyed(web), call, write("{{ back }}")))
    assert json.loads(Path("out.json").read_text()) == ["refresh-me-now", [SECRET, "inner-value-99"]]
    assert report.variables["back"] == runs_of(session, "inner")[0].output == [MASK, [MASK, MASK]]
    assert exposed(session, SECRET, "inner-value-99", "refresh-me-now") == []


def test_a_sensitive_node_hides_all_of_its_value_and_what_is_made_of_it(session, web):
    web.replies = [answer({"patient-name": "Zebedee", "born": 19470211, "rows": ["first-row", "other-row"]})]
    nodes = (
        node("get", "http", url=web.url, save_as="got", sensitive=True),
        NAP,
        say("tell", "Dear {{ got.body['patient-name'] | upper }}, born {{ got.body.born + 1 }}"),
        node("each", "foreach", items="got.body.rows", collect="item", save_as="rows"),
        write("{{ got.body }}"),
    )
    drawn = flow(
        "start > get > nap > tell > each > out, each:body > row", *nodes, say("row", "{{ item }}", inside="each")
    )
    report = woken(session, started(session, drawn).run.id)
    assert report.variables == {"got": MASK, "rows": [MASK, MASK]}
    assert lines(report) == [f"Dear {MASK}, born {MASK}", MASK, MASK]
    assert json.loads(Path("out.json").read_text())["born"] == 19470211
    assert exposed(session, "Zebedee", "ZEBEDEE", "1947021", "first-row") == []


def test_what_is_made_of_a_copy_or_an_item_of_a_sensitive_value_is_hidden(session, web):
    web.replies = [answer([{"name": "Zebedee Quux"}])]
    nodes = (
        node("get", "http", url=web.url, save_as="got", sensitive=True),
        node("copy", "set", values={"rows": "{{ got.body }}", "plain": "kept"}),
        node("each", "foreach", items="rows"),
        say("row", "{{ item.name | upper }} {{ plain | upper }}", inside="each"),
    )
    report = started(session, flow("start > get > copy > each, each:body > row", *nodes))
    assert lines(report) == [f"{MASK} KEPT"]


def test_a_sensitive_text_with_stars_of_its_own_is_hidden(session, web):
    web.replies = [answer("Card ************4242 of Zebedee")]
    get = node("get", "http", url=web.url, save_as="got", sensitive=True)
    started(session, chain(get, say("tell", "{{ got.body }}")))
    assert exposed(session, "Zebedee") == []


def test_a_cookie_from_a_called_run_is_hidden_when_it_is_cut_out(session, web):
    web.replies = [answer({}, **{"Set-Cookie": "sid=example-77aa; Path=/"})]
    end = node("end", "stop", output="{{ got.headers['set-cookie'] }}")
    session.flows.publish(chain(keyed(web), end, name="login"))
    call = node("call", "call", flow="login", save_as="back")
    report = started(session, chain(call, say("tell", "{{ back | split(';') | first }}")))
    assert lines(report) == [MASK]


def test_a_sensitive_call_hides_its_input_in_the_called_run(session):
    session.flows.publish(chain(say("tell", "{{ input.n }}"), name="inner"))
    started(session, chain(node("call", "call", flow="inner", input={"n": "{{ 'zebedee' | upper }}"}, sensitive=True)))
    assert exposed(session, "ZEBEDEE") == []


def test_a_hidden_value_that_a_filter_changes_stays_hidden_in_a_called_run_too(session, web):
    web.replies = [answer({"why": "Zebedee is unknown", "wilhelmina@example.org": True}, 422)]
    session.flows.publish(chain(say("tell", "{{ input.n | upper }} {{ input.n | length }}"), name="inner"))
    start = node("start", "trigger", inputs=[{"name": name, "sensitive": True} for name in ("n", "pin")])
    nodes = (
        node("call", "call", flow="inner", input={"n": "{{ input.n }}"}),
        node("get", "http", url=web.url, sensitive=True),
        say("tell", "{{ error.data | tojson | upper }}"),
        say("ref", "P{{ input.pin }}X"),
    )
    started(session, flow("start > call > get:error > tell > ref", start, *nodes), n="Barnabas", pin="739184")
    assert lines(runs_of(session, "inner")[0]) == [f"{MASK} 8"]
    assert exposed(session, "BARNABAS", "ZEBEDEE", "wilhelmina", "739184") == []


def test_a_token_that_comes_as_a_file_is_hidden(session, web):
    web.replies = [answer({"access_token": "token-of-access"}, **{"Content-Type": "application/octet-stream"})]
    read = node("read", "set", values={"login": "{{ got.body | text | fromjson }}"})
    report = started(session, chain(node("get", "http", url=web.url, save_as="got"), read))
    assert (report.variables["login"], exposed(session, "token-of-access")) == ({"access_token": MASK}, [])


def test_a_secret_is_hidden_in_xml(session, web, monkeypatch):
    monkeypatch.setenv("LOOMWIRE_SECRET_KEY", "Tr0ub4dor&horse<9")
    web.replies = [answer("<e>Tr0ub4dor&amp;horse&lt;9</e>")]
    assert started(session, chain(keyed(web))).variables["got"]["body"] == f"<e>{MASK}</e>"


def test_a_sensitive_nodes_failure_is_hidden(session, web):
    web.replies = [answer({"problem": "Zebedee is unknown"}, 404)]
    report = started(session, chain(node("get", "http", url=web.url, sensitive=True)))
    assert (report.error.code, report.error.data["body"]) == ("http_status", {"problem": MASK})
    assert exposed(session, "Zebedee") == []


def test_a_sensitive_input_is_hidden_beside_the_others(session):
    inputs = [{"name": "who"}, {"name": "pin", "type": "number", "sensitive": True}]
    start = node("start", "trigger", inputs=inputs, title="{{ input.who }} {{ input.pin }}")
    report = started(session, chain(start, say("tell", "{{ input }}"), write("{{ input }}")), who="ann", pin=90210777)
    assert (report.state.input, report.run.title) == ({"who": "ann", "pin": MASK}, f"ann {MASK}")
    assert json.loads(Path("out.json").read_text())["pin"] == 90210777
    assert exposed(session, "90210777") == []


def test_a_sensitive_list_that_grows_is_whole_after_a_pause(session):
    def rows(name, value, **more):
        return node(name, "set", values={"rows": value}, sensitive=True, **more)

    grow = rows("add", "{{ rows + ['private-row-' ~ loop.index] }}", inside="r")
    nodes = (
        rows("init", []),
        node("r", "repeat", times="90"),
        grow,
        NAP,
        write("{{ rows[-1] | length + rows | length }}"),
    )
    report = woken(session, started(session, flow("start > init > r > nap > out, r:body > add", *nodes)).run.id)
    assert (report.variables, Path("out.json").read_text()) == ({"rows": MASK}, "104\n")
    assert exposed(session, "private-row-7") == []


def test_a_file_that_holds_a_secret_opens_only_when_revealed(session, web, tmp_path):
    (tmp_path / "a.bin").write_bytes(b"\xff" * (2**20 - 5) + SECRET.encode())
    (tmp_path / "b.bin").write_bytes(b"\xff plain")
    reads = (node(name, "file", path=f"{name}.bin", format="file", save_as=name) for name in "ab")
    report = started(session, chain(keyed(web), *reads))
    assert report.variables["b"].read() == b"\xff plain"
    with refused("file_hidden"):
        report.variables["a"].read()
    assert session.runs.reveal(report.run.id).variables["a"].read().endswith(SECRET.encode())
    assert exposed(session, SECRET) == []


def test_only_an_admin_reveals_and_the_audit_says_so(session, web, person):
    web.replies = [answer(SECRET)]
    run = started(session, chain(keyed(web), say("tell", "{{ got.body }}"))).run.id
    with refused("right_missing"):
        person("bob", Right.RUN, Right.EDIT).runs.reveal(run)
    revealed = session.runs.reveal(run)
    assert (revealed.variables["got"]["body"], lines(revealed)) == (SECRET, [SECRET])
    assert lines(session.runs.show(run, revealed)) == [MASK]
    assert [(each.deed, each.details) for each in session.users.audit() if each.deed == "revealed"] == [
        ("revealed", {"run": run})
    ]


def test_a_resubmit_keeps_hidden_values_and_takes_no_mask_for_one(session, web):
    web.replies = [answer({"key": SECRET, "n": 0})]
    report = started(session, chain(keyed(web), write("{{ [got.body.key, 1 / input.n] }}")), n=0)
    with refused("value_masked"):
        session.failed.resubmit(report.event.id, variables={"got": report.variables["got"]})
    session.failed.resubmit(report.event.id, variables={"input.n": 1})
    assert worked(session, report.run.id).status == "succeeded"
    assert json.loads(Path("out.json").read_text()) == [SECRET, 1]
    assert exposed(session, SECRET) == []


@only_postgresql
def test_a_local_command_does_not_inherit_the_stores_password(session, monkeypatch):
    monkeypatch.setenv("PGPASSWORD", "of-the-store")
    printing = [sys.executable, "-c", "import os; print(len(os.environ.get('PGPASSWORD', '')))"]
    plain = node("a", "command", server="local", argv=printing, save_as="a")
    given = node("b", "command", server="local", argv=printing, env={"PGPASSWORD": "own"}, save_as="b")
    assert [each["stdout"].strip() for each in started(session, chain(plain, given)).variables.values()] == ["0", "3"]
