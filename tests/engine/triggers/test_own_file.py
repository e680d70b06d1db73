"""A folder trigger's run works on the file that started it, and on no later one of that name."""

import sys

import pytest

from tests.engine.runtime.working import woken
from tests.flows import flow, node

pytestmark = pytest.mark.usefixtures("hurried")
PATH = "{{ input.path }}"
READ = node("read", "file", path="{{ input.name }}", folder="drop", save_as="got")
EDIT = [sys.executable, "-c", "import sys; open(sys.argv[1], 'a').write('!')", PATH]


def waiting(session, tmp_path, *steps):
    """A run that has yet to do the steps."""
    (tmp_path / "drop").mkdir()
    (tmp_path / "drop/a.txt").write_text("monday")
    nodes = node("start", "trigger", on="folder", path="drop"), node("nap", "delay", for_="1h"), *steps
    session.flows.publish(flow(" > ".join(each["id"] for each in nodes), *nodes), path=tmp_path / "watch.flow.json")
    session.work()
    session.flows.unpublish("watch")
    return session.runs.page()[0].id


@pytest.mark.parametrize(
    "step",
    [
        READ,
        node("it", "file", op="move", path=PATH, to="done/"),
        node("it", "file", op="copy", path=PATH, to="done/"),
        node("it", "file", op="delete", path=PATH),
        node("it", "file", op="write", path=PATH, content="x"),
        node("it", "command", server="local", argv=EDIT),
        node("it", "command", server="local", argv=[*EDIT[:-1], "drop/{{ input.name }}"]),
        node("it", "call", flow="reader", input="{{ input }}"),
    ],
    ids=lambda step: step["config"].get("op", step["kind"]),
)
def test_a_later_file_is_left_alone(site, tmp_path, step):
    site.session.flows.publish(flow("start > read", READ), path=tmp_path / "reader.flow.json")
    run = waiting(site.session, tmp_path, step)
    (tmp_path / "drop/a.txt").write_text("tuesday")
    assert woken(site.session, run).error.code == "file_changed"
    assert (tmp_path / "drop/a.txt").read_text() == "tuesday"


@pytest.mark.parametrize(
    "step",
    [
        node("it", "file", op="append", path=PATH, content="!"),
        node("it", "command", server="local", argv=EDIT),
        node("it", "call", flow="editor", input="{{ input }}"),
    ],
    ids=lambda step: step["kind"],
)
def test_the_run_may_change_its_own_file(site, tmp_path, step):
    editor = flow("start > it", node("it", "command", server="local", argv=EDIT))
    site.session.flows.publish(editor, path=tmp_path / "editor.flow.json")
    report = woken(site.session, waiting(site.session, tmp_path, step, READ))
    assert report.variables["got"].startswith("monday!")
