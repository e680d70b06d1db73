from loomwire_engine.runtime.writer import RunWriter
from loomwire_engine.store import ledger
from tests.engine.runtime.working import started
from tests.flows import flow, node
from tests.stores import only_sqlite

ROUNDS = 400
GROWING = flow(
    "start > empty > each:body > add",
    node("empty", "set", values={"rows": [], "acc": {"rows": []}}),
    node("each", "foreach", items="input.rows"),
    node("add", "set", inside="each", values={"rows": "{{ rows + [item] }}", "acc": {"rows": "{{ [item] + rows }}"}}),
    limits={"rounds": ROUNDS},
)


@only_sqlite
def test_entries_wait_for_their_commit_without_whole_lists_and_are_recorded_the_same(session, monkeypatch):
    def recorded():
        report = started(session, GROWING, rows=list(range(ROUNDS)))
        assert report.variables == {"rows": list(range(ROUNDS)), "acc": {"rows": [ROUNDS - 1, *range(ROUNDS)]}}
        return [(entry.inputs, entry.result, entry.abridged) for entry in report.entries]

    def note(writer, transition, real=RunWriter.note):
        real(writer, transition)
        added = [entry.result for entry in transition.entries if entry.node == "add"]
        lengths.extend(len(rows) for each in added for rows in (each["rows"], each["acc"]["rows"]))

    lengths = []
    monkeypatch.setattr(RunWriter, "note", note)
    trimmed = recorded()
    assert max(lengths) < ROUNDS
    monkeypatch.setattr(ledger, "trim_growing_lists", lambda entry: entry)
    assert trimmed == recorded()
