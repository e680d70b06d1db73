"""Ways to publish flows with triggers, and to see what they started."""

import subprocess
import sys
import threading
from contextlib import contextmanager

from loomwire_engine.kinds.trigger import On
from loomwire_engine.runtime.triggers.poller import TriggerPoller
from loomwire_engine.values import load_json
from tests.flows import flow, node, say
from tests.stores import sql

LOOMWIRE = [sys.executable, "-m", "loomwire_editor"]
NEEDS_A_NUMBER = [{"name": "amount", "type": "number"}]


class Site:
    def __init__(self, session, folder):
        self.session, self.store, self.folder = session, session.store, folder

    def publish(self, on, *, name="it", then=None, pool=None, new_token=False, replace=False, limits=None, **settings):
        """Each run logs its input, and goes on to `then`, a node or a list of them."""
        nodes = [node("start", "trigger", on=on, **settings), say("tell", "{{ input | tojson }}")]
        nodes += [then] if isinstance(then, dict) else then or []
        made = flow(" > ".join(each["id"] for each in nodes), *nodes, name=name, **{"limits": limits} if limits else {})
        path = self.folder / "it.flow.json"
        return self.session.flows.publish(made, path=path, pool=pool, new_token=new_token, replace=replace)

    def poller(self, on, store=None):
        """What a worker that starts now has."""
        return TriggerPoller(store or self.store, On(on), ["default"], threading.Event(), lambda: None)

    def count(self):
        return sql(self.store, "SELECT count(*) FROM runs")[0][0]

    def inputs(self, key=None):
        """Of all runs, oldest first. It walks them, and fires nothing."""
        found = []
        for run in reversed(self.session.runs.page(1000)):
            if not run.status.has_ended:
                self.session.work(run.id)
            found.append(load_json(self.session.runs.show(run.id).log[0].text))
        return [each[key] for each in found] if key else found

    def notices(self):
        return [notice.message for notice in self.session.notices.page()]


@contextmanager
def worker_process(*options):
    command = [*LOOMWIRE, "worker", "--lease", "1s", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def address_of(process):
    """Waits for a worker with `--listen` to say where it does."""
    line = next(line for line in process.stdout if "/hooks/" in line)
    return line.partition("http://")[2].partition("/")[0]


@contextmanager
def no_writes(store, monkeypatch):
    writes = []
    with monkeypatch.context() as patch:
        patch.setattr(store, "write", lambda real=store.write: (writes.append(1), real())[1])
        yield
    assert not writes
