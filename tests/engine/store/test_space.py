from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from secrets import token_hex

import sqlalchemy as sa

from loomwire_engine.runtime import runs as run_service
from loomwire_engine.store import packing, runs, versions
from loomwire_engine.store.prepared import Prepared
from loomwire_engine.store.statuses import Right, RunStatus
from tests.engine.runtime.working import asking, eventually, sleeping, started, woken, worked
from tests.flows import flow, node, say
from tests.stores import only_postgresql, only_sqlite, refused, sql

GREETING = flow("start > hello", say("hello"))
FAILING = flow("start > oops", say("oops", "{{ 1 / 0 }}"))


def test_prune_spares_unfinished_runs_open_events_and_approvals(session, store, person, monkeypatch):
    monkeypatch.setattr(run_service, "PRUNED_AT_ONCE", 2)
    waiting, failed = started(session, sleeping()), started(session, FAILING)
    session.failed.discard(started(session, FAILING).event.id)
    session.runs.cancel(started(session, asking()).run.id)
    last = started(session, GREETING, text="x" * 5000).run.id
    with refused("right_missing"):
        person("operator", Right.RUN).runs.prune(timedelta())
    assert session.runs.prune(timedelta(days=1)) == session.runs.prune(timedelta.max) == 0
    assert session.runs.prune(timedelta()) == 3

    assert [run.id for run in session.runs.page()] == [failed.run.id, waiting.run.id]
    assert [approval.status for approval in session.approvals.page(settled=True)] == ["withdrawn"]
    assert sql(store, "SELECT * FROM blob_pieces") == []
    assert sql(store, "SELECT count(*) FROM flow_versions") == [(2,)]
    assert woken(session, waiting.run.id).status == "succeeded"
    assert session.runs.start(GREETING) > last


@only_sqlite
def test_prune_gives_space_back(session, store):
    def size():
        return sum(file.stat().st_size for file in store.path.parent.glob("store.db*"))

    empty = size()
    started(session, GREETING, text=token_hex(3_000_000))
    assert size() > 3_000_000
    session.runs.prune(timedelta())
    assert size() < empty + 50_000


@only_postgresql
def test_prune_spares_a_version_on_which_a_run_is_just_starting(session, store):
    version = started(session, GREETING).version
    sql(store, "DELETE FROM runs")
    with ThreadPoolExecutor(1) as threads:
        with store.write() as connection:
            assert versions.keep(connection, GREETING, version.name, version.folder, "ada") == version.id
            pruning = threads.submit(session.runs.prune, timedelta())
            eventually(lambda: pruning.done() or sql(store, "SELECT 1 FROM pg_locks WHERE NOT granted"))
            runs.add(connection, version.name, version.id, "default", "ada", "ada")
        assert pruning.result() == 0


def test_a_large_list_is_written_once_however_many_rounds_wait(session, monkeypatch):
    monkeypatch.setattr(packing, "RECENT_CHARACTERS", 0)  # as if each round fell to another worker
    rows = [f"row {number} " + "x" * 20_000 for number in range(12)]
    looping = flow(
        "start > each:body > nap",
        node("each", "foreach", items="input.rows", collect="loop.index", save_as="seen"),
        node("nap", "delay", for_="1h", inside="each"),
    )
    run, written = started(session, looping, rows=rows).run.id, []

    @sa.event.listens_for(session.store.engine, "before_cursor_execute")
    def measure(connection, cursor, statement, parameters, context, many):
        written.append(len(repr(parameters)))

    def measure_and_run(prepared, connection, values, unmeasured=Prepared.run):
        written.append(len(repr(values)))
        return unmeasured(prepared, connection, values)

    if session.store.path:  # there SQLAlchemy does not see these statements
        monkeypatch.setattr(Prepared, "run", measure_and_run)

    for _ in rows:
        report = woken(session, run)
    assert report.variables == {"seen": list(range(1, 13))}
    assert sum(written) < 1.5 * len(repr(rows))  # each item once, when its round comes
    assert sql(session.store, "SELECT count(*) FROM blobs WHERE size > 20000") == [(len(rows),)]


def test_any_text_and_any_number_come_back_as_they_went_in(session, person):
    odd = "nul \0, thread 🧵, quote ', percent %s :name"
    given = {"z": odd, "a": [10**40, odd * 100], odd: None}
    telling = flow(
        "start > tell > ask",
        node("start", "trigger", title="{{ input.z }}"),
        node("tell", "notify", title="{{ input.z }}", message=odd),
        node("ask", "approval", title="{{ input.z }}", save_as="answer"),
    )
    run = started(session, telling, **given).run.id
    [approval], [notice] = session.approvals.page(), session.notices.page()
    person("judge", Right.DECIDE).approvals.approve(approval.id, odd)
    report = worked(session, run)
    assert list(report.state.input.items()) == list(given.items())
    assert {report.run.title, approval.title, notice.message, report.variables["answer"]["comment"]} == {odd}


def test_pages_are_newest_first_and_take_any_number(session):
    first, second, third = (session.runs.start(GREETING) for _ in range(3))
    assert [run.id for run in session.runs.page(1, third)] == [second]
    assert [run.id for run in session.runs.page(10**30, 10**30)] == [third, second, first]
    assert session.runs.page(-1) == session.runs.page(5, -(10**30)) == []


def test_a_page_by_flow_and_status_is_the_same_whichever_is_rarer(session, tmp_path):
    def start(name):
        return session.runs.start(GREETING, path=tmp_path / f"{name}.flow.json")

    first, second, rare, cancelled = map(start, ("common", "common", "rare", "common"))
    session.runs.cancel(cancelled)
    pages = {("common", "queued"): [second, first], ("rare", "queued"): [rare], ("common", "cancelled"): [cancelled]}
    for (name, status), ids in pages.items():
        assert [run.id for run in session.runs.page(status=RunStatus(status), flow=name)] == ids
