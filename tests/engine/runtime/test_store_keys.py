"""Machines with and without the store's key."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from loomwire_engine import Right, Session
from loomwire_engine.cli.app import main
from loomwire_engine.values import vault
from loomwire_engine.values.hidden import MASK
from tests.engine.runtime.working import lines, started, woken, worked
from tests.flows import flow, node, say
from tests.stores import only_sqlite, refused

PASSWORD = "example-pass-41d7"
NAP = node("nap", "delay", for_="1h")
USE = node("use", "file", op="write", path="out.json", content="{{ [input.password, 1 / input.n] }}")
USING = flow("start > nap > before > use", NAP, say("before", "{{ input.n }}"), USE)


@pytest.fixture
def elsewhere(session, tmp_path, monkeypatch):
    """Opens the store as another machine does."""
    monkeypatch.chdir(tmp_path)

    @contextmanager
    def machine(**environment):
        with monkeypatch.context() as patch:
            for name, value in {"LOOMWIRE_HOME": str(tmp_path / "other"), **environment}.items():
                patch.setenv(name, value)
            with Session() as other:
                yield other

    return machine


def written():
    return json.loads(Path("out.json").read_text())


def test_a_run_with_nothing_hidden_makes_no_key(session):
    started(session, flow("start > a", say("a")))
    assert (session.keys.all(), vault.names_in_file()) == ([], [])


def test_a_worker_without_the_key_leaves_the_run_to_others_and_says_why(session, elsewhere, caplog):
    run = started(session, USING, password=PASSWORD, n=1).run.id
    plain = session.runs.start(flow("start > a", say("a")))
    with elsewhere() as other:
        for _ in range(7):  # more than a run's attempts
            with Session() as anew:
                left = woken(anew, run)
        assert (left.status, left.trouble.code, left.state.input["password"]) == ("waiting", "store_key_missing", MASK)
        assert other.runs.show(plain).status == "succeeded"
        with refused("store_key_missing"):
            other.runs.reveal(run)
    assert session.keys.all()[0].id in caplog.text
    done = worked(session, run)
    assert (done.status, done.trouble, written()) == ("succeeded", None, [PASSWORD, 1])


@pytest.mark.parametrize("way", ["import", "variable"])
def test_the_key_reaches_another_machine(session, elsewhere, way):
    run, key = started(session, USING, password=PASSWORD, n=1).run.id, session.keys.export()
    with elsewhere(**{"LOOMWIRE_STORE_KEY": key} if way == "variable" else {}) as other:
        if way == "import":
            assert woken(other, run).status == "waiting"
            other.keys.take(key + "\n")
        assert (woken(other, run).status, written()) == ("succeeded", [PASSWORD, 1])
        started(other, USING, password="another-one", n=1)
    assert len(session.keys.all()) == 1


def test_a_person_without_the_key_resubmits_and_the_hidden_values_stay_whole(session, elsewhere):
    failing = flow(
        "start > n > use",
        node("n", "set", values={"n": 0}),
        USE | {"config": USE["config"] | {"content": "{{ [input.password, 1 / n] }}"}},
    )
    report = started(session, failing, password=PASSWORD, other=1)
    with elsewhere() as other:
        with refused("store_key_missing"):  # the new input would be made of the masked one
            other.failed.resubmit(report.event.id, variables={"input.other": 2})
        other.failed.resubmit(report.event.id, variables={"n": 1})
        assert vault.names_in_file() == []
    assert (worked(session, report.run.id).status, written()) == ("succeeded", [PASSWORD, 1])


def test_losing_the_key_loses_only_the_hidden_values(session, elsewhere):
    using = started(session, USING, password=PASSWORD, n=1).run.id
    not_using = started(session, flow("start > nap > a", NAP, say("a", "{{ input.n }}")), password=PASSWORD, n=2).run.id
    with refused("store_key_not_lost"):
        session.keys.give_up(key := session.keys.all()[0].id)
    with elsewhere() as other:
        assert started(other, flow("start > use", USE), password="a-new-one", n=1).status == "succeeded"
        assert woken(other, using).status == "waiting"
        other.keys.give_up(key)
        assert lines(woken(other, not_using)) == ["2"]
        failed = other.runs.show(using)
        assert (lines(failed), failed.error.code) == (["1"], "hidden_value_lost")
        other.failed.resubmit(failed.event.id, variables={"input.password": "typed-again"})
        assert (worked(other, using).status, written()) == ("succeeded", ["typed-again", 1])


def test_wrong_keys_and_wrong_people_are_refused(session, person):
    with refused("right_missing"):
        person("bob", Right.RUN).keys.export()
    key = session.keys.export()
    for text in ("", "nonsense", key[:-1], key.removeprefix("loomwire-key-"), "é"):
        with refused("store_key_invalid"):
            session.keys.take(text)
    with refused("store_key_unknown"):
        session.keys.take("loomwire-key-" + "A" * 43)


@only_sqlite
def test_a_backup_and_its_key_restore_a_run(session, elsewhere, tmp_path, capsys):
    run = started(session, USING, password=PASSWORD, n=1).run.id
    assert main(["store", "backup", "copy.db"]) == 0
    assert "loomwire store key export" in " ".join(capsys.readouterr().out.split())
    assert PASSWORD.encode() not in (tmp_path / "copy.db").read_bytes()
    assert main(["store", "key", "export"]) == 0
    with elsewhere(LOOMWIRE_DB="copy.db", LOOMWIRE_STORE_KEY=capsys.readouterr().out) as restored:
        assert (woken(restored, run).status, written()) == ("succeeded", [PASSWORD, 1])
