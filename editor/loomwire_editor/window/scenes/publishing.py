"""The scenes of reviewing and publishing a flow."""

from collections.abc import Iterator
from itertools import count

from loomwire_editor.starting.trust import TrustDialog
from loomwire_editor.window.scenes.driver import Driver
from loomwire_editor.window.scenes.samples import flow_of, sample_flows
from loomwire_engine.flow import SUFFIX, Flow, save_flow
from loomwire_engine.kinds.trigger import Auth
from loomwire_engine.store import workers
from loomwire_engine.store.statuses import WorkerRole


def reviewing(user: Driver) -> Iterator[str]:
    user.open("invoices")
    before = user.document.flow
    edits = {"big": {"config": {"when": "invoice.total > 10"}}, "done": {"id": "finished"}}
    nodes = tuple(each.model_copy(update=edits.get(each.id, {})) for each in before.nodes)  # type: ignore[arg-type]
    wires = tuple(
        each.model_copy(update={"target": "finished"}) if each.target == "done" else each for each in before.wires
    )
    user.document.edit("edit", before.model_copy(update={"nodes": nodes, "wires": wires}))
    user.trigger("review")
    user.find("change_canvas")
    yield "changes"
    user.open_dialog("do_publish")
    user.click("replay")
    user.find("replayed_runs")
    yield "publish-changes"


def _open_unpublished(user: Driver, sample: str, flow: Flow | None = None) -> None:
    """Under a name that the store has not seen, since a second version reads differently from a first."""
    user.use_store()
    names = (f"{sample}-{number}" if number > 1 else sample for number in count(1))
    name = next(each for each in names if not (user.folder / "published" / f"{each}{SUFFIX}").exists())
    (file := user.folder / "published" / f"{name}{SUFFIX}").parent.mkdir(exist_ok=True)
    save_flow((flow or sample_flows()[sample]).model_copy(update={"name": name}), file)
    user.window.files.open(file)


def _ask_to_publish(user: Driver) -> None:
    user.open_dialog("do_publish")
    if isinstance(user.dialog, TrustDialog):
        user.open_dialog("trust_flow")


def publishing(user: Driver) -> Iterator[str]:
    _open_unpublished(user, "order")
    user.open_dialog("do_publish")
    yield "trust"
    _ask_to_publish(user)
    yield "publish"
    _ask_to_publish(user)
    user.open_dialog("confirm")
    yield "published"
    _open_unpublished(user, "claim")
    _ask_to_publish(user)
    user.open_dialog("confirm")
    yield "published-form"
    user.canvas.reveal("start")
    user.find("copy-form-address")
    yield "form-trigger"


def other_triggers(user: Driver) -> Iterator[str]:
    """None is published, since they would start by themselves."""
    for sample in ("nightly", "scans", "post", "leave"):
        if user.wants(scene := f"publish-{sample}"):
            user.open(sample)
            _ask_to_publish(user)
            yield scene


def senders(user: Driver) -> Iterator[str]:
    for auth in Auth:
        if auth is not Auth.TOKEN and user.wants(scene := f"sender-{auth}"):
            config = {"on": "webhook", "auth": auth.value, "secret": "HOOK_SECRET"}
            _open_unpublished(user, auth.value, flow_of([{"id": "start", "kind": "trigger", "config": config}]))
            _ask_to_publish(user)
            user.open_dialog("confirm")
            yield scene


def other_workers(user: Driver) -> Iterator[str]:
    user.use_store()
    client = user.context.client
    with user.session() as session:
        facts = workers.WorkerFacts(WorkerRole.SERVICE, "office", 7, ["scans"], "https://office:8443", "1")
        workers.beat(session.store, "far", facts)
        client.refresh()
        user.until(lambda: client.service.seen.others)
        user.open_dialog("worker_badge")
        try:
            yield "workers"
        finally:
            workers.remove(session.store, "far")
