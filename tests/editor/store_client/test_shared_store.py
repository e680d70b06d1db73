from loomwire_editor.store_client.worker_badge import WorkerBadge
from tests.editor.runs.samples import GREETING
from tests.stores import location, only_postgresql, session, store  # noqa: F401


@only_postgresql
def test_a_shared_store_gets_a_worker_only_when_asked(session, make_client, show):  # noqa: F811
    run, client = session.runs.start(GREETING), make_client()
    user = show(badge := WorkerBadge(client))
    client.start()
    user.until(lambda: client.is_open)
    assert (badge.text(), client.account, client.timers) == ("Worker off", "ada", 0)
    user.click(badge)
    assert "other people’s runs" in user.reads()
    user.press("Start the worker")
    user.until(lambda: session.runs.show(run).status == "succeeded")
