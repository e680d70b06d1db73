"""The mail trigger, against Dovecot."""

import subprocess
import sysconfig
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from pathlib import Path

import pytest

from loomwire_engine.connections.mail import imap
from loomwire_engine.kinds.trigger import On
from loomwire_engine.runtime.triggers import mail
from loomwire_engine.runtime.triggers.poller import ThreadedPoller
from tests.engine.kinds.acting import findings_of
from tests.engine.runtime.working import PATIENCE
from tests.engine.triggers.firing import NEEDS_A_NUMBER, no_writes
from tests.flows import flow, node, say
from tests.servers.mail import PASSWORD, TOKEN, dovecot, smtp_server
from tests.servers.web import Reply, closed_port, silent_port, web_service
from tests.stores import only_sqlite, readable, refused, sql

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


@pytest.fixture(scope="module")
def server():
    with dovecot() as started:
        yield started


@pytest.fixture
def box(server, session):
    account = server.account()
    session.connections.save("post", account.settings)
    return account


def letter(subject, *headers, body="Hello"):
    return "\r\n".join(["From: ann@example.org", f"Subject: {subject}", *headers, "", body]).encode()


def letters(*subjects):
    return [letter(each, f"Message-ID: <{each}@example.org>") for each in subjects]


def publish(site, **settings):
    return site.publish("mail", **{"connection": "post"} | settings)


def poller(site, stopping=None):
    return ThreadedPoller(site.store, On.MAIL, ["default"], stopping or threading.Event(), lambda: None)


def fired(site):
    """The subjects of all runs, after a new worker has looked."""
    poller(site).fire_due()
    return site.inputs("subject")


@contextmanager
def watching(site, monkeypatch):
    monkeypatch.setattr(mail, "LOOK_SECONDS", 0.02)
    stopping = threading.Event()
    with ThreadPoolExecutor() as pool:
        polling = pool.submit(poller(site, stopping).poll_until_stopped)
        try:
            yield
        finally:
            stopping.set()
        polling.result()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_only_what_comes_after_publishing_fires_and_only_once(site, box, monkeypatch):
    box.deliver(*letters("old"))
    publish(site)
    box.deliver(*letters("a", "b"), at=LONG_AGO)
    assert fired(site) == ["a", "b"]
    with no_writes(site.store, monkeypatch):
        poller(site).fire_due()
    box.deliver(*letters("c"))
    assert fired(site) == ["a", "b", "c"]
    with box.client() as client:
        client.select_folder("INBOX", readonly=True)
        assert client.search("UNSEEN") == [1, 2, 3, 4]
    assert site.notices() == []


@only_sqlite
def test_a_run_gets_the_message_and_can_answer_it(site, box):
    message = EmailMessage()
    for name, value in {"From": "Jörg <j@example.org>", "Subject": "Größe", "Message-ID": "<1@example.org>"}.items():
        message[name] = value
    message.set_content("Grüße")
    message.add_attachment(bytes(range(256)), "application", "pdf", filename="Maß.pdf")
    reply = {"to": "{{ input.from }}", "subject": "Re: {{ input.subject }}", "text": "{{ input.text }}"}
    reply |= {"attachments": "{{ input.attachments }}", "in_reply_to": "{{ input.message_id }}", "connection": "out"}
    nodes = node("start", "trigger", on="mail", connection="post"), node("reply", "mail", **reply), say("done")
    with smtp_server() as smtp:
        site.session.connections.save("out", smtp.settings)
        site.session.flows.publish(flow("start > reply > done", *nodes, name="it"), path=site.folder / "it.flow.json")
        box.deliver(message.as_bytes())
        site.session.work()
        ((_, recipients, _),), answer = smtp.delivered, smtp.delivered[0].message
    (file,) = answer.iter_attachments()
    assert (recipients, answer["Subject"], answer["In-Reply-To"]) == (["j@example.org"], "Re: Größe", "<1@example.org>")
    assert (file.get_filename(), file.get_content()) == ("Maß.pdf", bytes(range(256)))


@pytest.mark.parametrize("listed", [500, 2])
def test_a_new_uidvalidity_repeats_nothing_and_loses_nothing(site, box, monkeypatch, listed):
    monkeypatch.setattr(mail, "LISTED_AT_ONCE", listed)
    folder, twin = 'Büro & "受信"', letter("twin", "Message-ID: <same@example.org>")
    box.deliver(*letters("old1", "old2", "old3"), twin, folder=folder)
    publish(site, folder=folder)
    box.deliver(twin, letter("no id"), letter("other", "Message-ID: <same@example.org>"), folder=folder)
    assert fired(site) == ["twin", "no id", "other"]
    box.deliver(twin, letter("no id"), *letters("unseen"), folder=folder)
    box.renumber(folder)
    assert sorted(fired(site)[3:]) == ["no id", "twin", "unseen"]
    box.renumber(folder)
    assert len(fired(site)) == 6


@only_sqlite
def test_a_folder_that_is_filled_again_bit_by_bit_repeats_nothing(site, box):
    box.deliver(*letters("old"), folder="Work")
    publish(site, folder="Work")
    box.renumber("Work", keep=lambda _: False)
    assert fired(site) == []
    box.deliver(*letters("old", "new"), folder="Work")
    assert fired(site) == ["new"]


def test_several_workers_give_one_run_for_each(site, box):
    publish(site)
    subjects = [f"m{number}" for number in range(12)]
    box.deliver(*letters(*subjects))
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: poller(site).fire_due(), range(3)))
    assert site.inputs("subject") == subjects


@only_sqlite
def test_workers_that_are_killed_give_one_run_for_each(site, box, session):
    subjects, folder = [f"{number:03}" for number in range(120)], "Orders"
    box.deliver(*letters("old"), folder=folder)
    publish(site, folder=folder)
    box.deliver(*letters(*subjects), folder=folder)
    for _ in range(2):
        before = len(session.runs.page(1000))
        workers = [subprocess.Popen([Path(sysconfig.get_path("scripts"), "loomwire"), "worker"]) for _ in range(2)]
        try:
            until(lambda before=before: len(session.runs.page(1000)) >= min(before + 5, len(subjects)))
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
        box.renumber(folder)
    poller(site).fire_due()
    assert sorted(session.runs.show(run.id).state.input["subject"] for run in session.runs.page(1000)) == subjects


@only_sqlite
def test_a_new_version_keeps_the_place_and_a_new_start_does_not(site, box):
    publish(site)
    box.deliver(*letters("a"))
    publish(site, title="second")
    site.session.connections.save("renamed", box.settings)
    publish(site, connection="renamed")
    assert fired(site) == ["a"]
    site.session.flows.unpublish("it")
    box.deliver(*letters("meanwhile"))
    box.deliver(*letters("elsewhere"), folder="Work")
    publish(site)
    assert fired(site) == ["a"]
    publish(site, folder="Work")
    box.deliver(*letters("b"), folder="Work")
    assert fired(site) == ["a", "b"]


def test_dates_decide_if_the_server_was_away_at_publishing(site, box):
    box.deliver(*letters("old"), at=datetime.now(UTC) - timedelta(seconds=5))
    with closed_port() as port:
        site.session.connections.save("post", box.settings | {"imap_port": port})
        publish(site)
        box.deliver(*letters("new"))
        assert fired(site) == fired(site) == []
    assert site.notices() == [f"The mail at 127.0.0.1:{port} cannot be read: The connection was refused."]
    site.session.connections.save("post", box.settings)
    assert fired(site) == ["new"]
    box.deliver(*letters("moved in"), at=LONG_AGO)
    assert fired(site) == ["new", "moved in"]
    assert sql(site.store, "SELECT trouble FROM triggers") == [(None,)]


@only_sqlite
def test_a_connection_that_is_turned_to_another_mailbox_fires_none_of_its_old_mail(site, box, server):
    box.deliver(*letters("a"))
    publish(site)
    moved, other = server.account(), server.account()
    moved.deliver(*letters("a", "during the move"), at=LONG_AGO)
    site.session.connections.save("post", moved.settings)
    assert fired(site) == ["during the move"]
    other.deliver(*letters("its own"), at=datetime.now(UTC) - timedelta(seconds=5))
    site.session.connections.save("post", other.settings)
    other.deliver(*letters("new"))
    assert fired(site) == ["during the move", "new"]


@only_sqlite
def test_a_missing_folder_is_named_and_watched_once_it_is_there(site, box):
    box.deliver(folder="Invoices")
    publish(site, folder="Invoice")
    assert fired(site) == []
    assert site.notices()[0].endswith("has no folder “Invoice”. Did you mean “Invoices”?")
    box.deliver(*letters("a"), folder="Invoice", at=LONG_AGO)
    assert fired(site) == ["a"]


@only_sqlite
def test_a_message_that_can_have_no_run_gets_a_notice_and_holds_up_no_other(site, box, monkeypatch):
    monkeypatch.setattr(mail, "MAX_BYTES", 1000)
    publish(site, inputs=[{"name": "subject", "choices": ["large", "fine"]}])
    box.deliver(letter("large", body="x" * 1000), letter("unwanted"), letter("fine"))
    assert fired(site) == fired(site) == ["fine"]
    unwanted, large = site.notices()
    assert large.startswith("The message “large” from ann@example.org started no run")
    assert "“unwanted”" in unwanted


@only_sqlite
def test_mail_waits_for_a_version_that_takes_it(site, box):
    publish(site, inputs=NEEDS_A_NUMBER)
    box.deliver(*letters("a"))
    assert (fired(site), fired(site), len(site.notices())) == ([], [], 1)
    publish(site, inputs=[{"name": "subject"}])
    assert (fired(site), site.inputs()) == (["a"], [{"subject": "a"}])


@only_sqlite
def test_a_sensitive_input_is_not_stored_in_the_clear(site, box):
    publish(site, inputs=[{"name": "subject", "sensitive": True}])
    box.deliver(letter("diagnosis-4711"))
    poller(site).fire_due()
    assert site.count() == 1
    assert b"diagnosis-4711" not in readable(site.store)


@only_sqlite
def test_a_silent_server_holds_up_no_other_and_leaves_one_notice(site, box, hurried, monkeypatch):
    monkeypatch.setattr(mail, "PUBLISHING_SECONDS", 0.05)
    with silent_port() as port:
        site.session.connections.save("slow", box.settings | {"imap_port": port})
        publish(site, name="first", connection="slow")
        publish(site, name="second")
        with watching(site, monkeypatch):
            box.deliver(*letters("a"))
            until(site.count)
            assert site.notices() == []  # the other is still waiting for its greeting
        site.session.flows.unpublish("second")
        monkeypatch.setattr(imap, "TIMEOUT_SECONDS", 0.05)
        assert fired(site) == fired(site) == ["a"]
        assert site.notices() == [f"The mail at 127.0.0.1:{port} cannot be read: The server did not answer in time."]


@only_sqlite
def test_a_running_worker_outlasts_a_restart_of_the_server(site, box, server, hurried, monkeypatch):
    publish(site)
    with watching(site, monkeypatch):
        box.deliver(*letters("a"))
        until(site.count)
        server.stop()
        until(site.notices)
        server.start()
        box.deliver(*letters("b"))
        until(lambda: site.count() > 1)
    assert (site.inputs("subject"), len(site.notices())) == (["a", "b"], 1)


@only_sqlite
def test_the_test_of_a_connection_logs_in_to_both_servers(session, box, server):
    def test(**changes):
        session.connections.save("post", box.settings | changes)
        return session.connections.test("post")

    assert test(imap_port=server.port, security="starttls").code == "mail_works"
    assert test(ca_certificate=box.settings["ca_certificate"].replace("\n", " ")).code == "mail_works"
    for changes in ({"ca_certificate": ""}, {"ca_certificate": "", "imap_port": server.port, "security": "starttls"}):
        with refused("mailbox_unreadable") as caught:
            test(**changes)
        assert "certificate is not trusted" in str(caught.value.reason)
    with refused("mail_login_refused"):
        test(password="wrong")
    with smtp_server("tls", login=True) as smtp:
        assert test(**smtp.settings).code == "mail_works"
        assert (smtp.logins, smtp.delivered) == (["PLAIN"], [])
    with refused("connection_unreachable"):
        test(**smtp.settings)
    assert PASSWORD.encode() not in readable(session.store)


@only_sqlite
def test_a_refused_token_is_renewed_once(site, box):
    with web_service() as provider:
        provider.replies = [Reply(body=b'{"access_token": "%s"}' % each.encode()) for each in ("revoked", TOKEN)]
        oauth = {"auth": "oauth2", "grant": "client_credentials", "token_url": provider.url, "password": ""}
        site.session.connections.save("post", box.settings | oauth | {"client_id": "app", "client_secret": "hush-1"})
        publish(site)
        box.deliver(*letters("a"), at=LONG_AGO)
        assert (fired(site), len(provider.requests)) == (["a"], 2)


@only_sqlite
def test_a_refused_login_is_not_tried_again_until_the_connection_changes(site, box, hurried, monkeypatch):
    with web_service() as provider:
        provider.replies = [Reply(body=b'{"access_token": "revoked"}')]
        oauth = {"auth": "oauth2", "grant": "client_credentials", "token_url": provider.url, "password": ""}
        publish(site)
        site.session.connections.save("post", box.settings | oauth | {"client_id": "app", "client_secret": "hush-1"})
        with watching(site, monkeypatch):
            until(site.notices)
            box.deliver(*letters("a"))
            time.sleep(0.3)  # many polls
            site.session.connections.save("post", box.settings)
            until(site.count)
    assert (len(provider.requests), len(site.notices())) == (2, 1)


def test_the_settings_are_checked():
    assert findings_of("trigger", on="mail", connection="post") == []
    assert [each[-1] for each in findings_of("trigger", on="mail", folder="a\r\nb")] == ["connection", "folder"]
