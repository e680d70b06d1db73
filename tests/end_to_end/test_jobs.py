"""The five jobs at their full size, each from its card on the welcome page to its results."""

import sys
from datetime import UTC, datetime, timedelta

import httpx2
import pytest

from loomwire_editor.examples.demo_server import free_ports
from loomwire_engine.runtime import Session
from loomwire_engine.store.statuses import RunStatus
from tests.end_to_end import job_results as results
from tests.end_to_end.test_examples import ending, open_example, run
from tests.servers.browser import browse, chromium, look, only_phone  # noqa: F401
from tests.servers.systemd import until, user_systemd


@pytest.fixture
def set_up(visit, monkeypatch):
    def set_up(name):
        monkeypatch.setattr("loomwire_editor.window.demo._USUAL_PORT", free_ports().http)
        user = open_example(visit, name)
        user.until(lambda: user.dialog)
        user.press("Set it up")
        user.rest()
        return user

    return set_up


def publish(user):
    user.press("Publish")
    user.until(lambda: user.sees("confirm") and user.find("confirm").isEnabled())
    user.click("confirm")
    user.until(lambda: user.sees("published"))


def bring_morning_forward(session, flow, path):
    """Whether it was published in time."""
    morning, (trigger, *others) = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=2), flow.nodes
    trigger = trigger.model_copy(update={"config": trigger.config | {"cron": f"{morning:%S %M %H} * * *"}})
    return (
        session.flows.publish(flow.model_copy(update={"nodes": (trigger, *others)}), path=path).publication.at < morning
    )


@pytest.mark.skipif(sys.platform != "linux", reason="the service's stand-in is for systemd")
def test_digests_are_mailed_with_the_window_closed(set_up, tmp_path, monkeypatch):
    with user_systemd(tmp_path, monkeypatch), Session() as session:
        user = set_up("morning-digest")
        publish(user)
        user.click("keep_running")
        user.until(lambda: user.window.context.client.service.seen.service_works)
        flow, path = user.document.flow, user.document.path
        user.window.close_unasked()

        until(lambda: bring_morning_forward(session, flow, path))
        until(lambda: any(each.title == "Digests sent: 8" for each in session.notices.page()))
        results.check_digests(results.mails())


@only_phone
def test_expenses_are_corrected_on_a_phone_and_booked(set_up, browse):  # noqa: F811
    run(user := set_up("expenses"))
    user.until(lambda: len(results.mails()) == 6)
    phone = browse(results.demo_url())
    look(phone, "demo-mailbox")
    for question, link in results.approval_links().items():
        assert phone.request.get(results.demo_url()).text().count(f'href="{link}"') == 1
        phone.goto(link)
        if question == results.CORRECTED:
            phone.get_by_label("Amount").fill("1,999.50")
            look(phone, "demo-expense")
        phone.get_by_role("button", name="Reject" if question == results.REJECTED else "Approve").click()
    assert ending(user).status is RunStatus.SUCCEEDED
    results.check_books(user.document.path.parent)

    run(user)
    assert (ending(user).status, len(results.mails())) == (RunStatus.SUCCEEDED, 6)
    results.check_books(user.document.path.parent)


def test_pdfs_are_filed(set_up):
    run(user := set_up("file-pdfs"))
    report = ending(user)
    assert report.status is RunStatus.SUCCEEDED
    downloads = [len(step.attempts) for step in report.steps if step.last.node == "get"]
    assert downloads.count(1) > 290  # a machine that stalls may bunch a few, which the server then puts off
    results.check_filed(user.document.path.parent)


def test_a_signed_webhook_is_answered(set_up):
    user = set_up("order-status")
    assert "publish it" in results.send_webhook(order="A-1043")[1]
    publish(user)
    user.until(lambda: results.send_webhook(order="A-1043", wrong="on")[0])
    results.check_answers()


def test_each_ticket_is_sorted_once(set_up):
    run(user := set_up("sort-tickets"))
    assert ending(user).status is RunStatus.SUCCEEDED
    results.check_routed()
    httpx2.post(f"{results.demo_url()}/helpdesk", data={"text": "Your invoice is wrong."}, trust_env=False)
    run(user)
    assert [step.last.node for step in ending(user).steps].count("sort") == 1
    results.check_routed(13)
    with Session() as session:
        assert sorted(int(each.title.split()[1]) for each in session.notices.page()) == [3, 7, 11]
