import json
from datetime import timedelta

import pytest

from loomwire_engine.cli.app import main
from loomwire_engine.flow import save_flow
from loomwire_engine.store.statuses import Right
from loomwire_engine.validation import FlowInvalid
from tests.engine.runtime.working import lines, together, woken, worked
from tests.flows import flow, node, say
from tests.stores import only_sqlite, refused


def saying(word, name="greet"):
    return flow("start > nap > word", node("nap", "delay", for_="1h"), say("word", word), name=name)


def test_a_run_starts_on_the_newest_version_and_finishes_on_its_own(session):
    session.flows.publish(saying("old"))
    early = worked(session, session.flows.start("greet")).run.id
    session.flows.publish(saying("new"))
    late = worked(session, session.flows.start("greet")).run.id
    session.flows.unpublish("greet")
    assert [lines(woken(session, run)) for run in (early, late)] == [["old"], ["new"]]
    for action in (session.flows.start, session.flows.unpublish):
        with refused("flow_unwired"):
            action("greet")


def test_only_a_change_is_a_new_version_and_the_pool_is_kept(session):
    given = [("a", "office"), ("a", None), ("b", None), ("a", None), ("a", "default")]
    made = [session.flows.publish(saying(word), pool=pool) for word, pool in given]
    assert [(each.publication.number, each.is_new, each.publication.pool) for each in made] == [
        (1, True, "office"),
        (1, False, "office"),
        (2, True, "office"),
        (3, True, "office"),
        (4, True, "default"),
    ]
    session.runs.prune(timedelta())
    assert [(each.number, each.live) for each in session.flows.versions("greet", 2)] == [(4, True), (3, False)]


def test_a_flow_from_another_folder_takes_a_name_only_when_told_to(session, tmp_path):
    first, second = tmp_path / "a/greet.flow.json", tmp_path / "b/other.flow.json"
    session.flows.publish(saying("a"), path=first)
    for word in "ab":
        with refused("flow_name_taken"):
            session.flows.publish(saying(word), path=second)
    assert (session.flows.get("greet").number, session.flows.get("greet").version.folder) == (1, first.parent)
    assert session.flows.publish(saying("b"), path=second, replace=True).publication.number == 2
    assert session.flows.publish(saying("c"), path=second).publication.number == 3
    session.flows.unpublish("greet")
    assert session.flows.publish(saying("a"), path=first).publication.number == 4


def test_another_way_to_the_same_folder_is_no_other_folder(session, tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "link").symlink_to("a")
    for way in ("a", "link", "a/../a", "gone/../a"):
        session.flows.publish(saying(way), path=tmp_path / way / "greet.flow.json")
    assert session.flows.get("greet").number == 4


def test_of_two_folders_that_publish_a_name_together_one_is_refused(session, tmp_path):
    paths = [tmp_path / folder / "greet.flow.json" for folder in "ab"]
    tries = together(*[lambda path=path: session.flows.publish(saying("a"), path=path) for path in paths])
    assert [each.exception().reason.code for each in tries if each.exception()] == ["flow_name_taken"]


@only_sqlite
def test_the_command_line_names_the_other_folder_and_replaces_on_request(store, tmp_path, capsys):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        save_flow(saying(folder), tmp_path / folder / "greet.flow.json")
    assert [main(["publish", str(tmp_path / folder / "greet.flow.json")]) for folder in "ab"] == [0, 2]
    assert str(tmp_path / "a") in capsys.readouterr().err
    assert main(["publish", str(tmp_path / "b/greet.flow.json"), "--replace", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["version"] == 2


def test_many_who_publish_together_each_get_a_number(session):
    tries = together(*[lambda word=word: session.flows.publish(saying(word)) for word in "abcd"])
    assert sorted(each.result().publication.number for each in tries) == [1, 2, 3, 4]
    assert [each.number for each in session.flows.all()] == [4]


def test_publishing_needs_edit_and_starting_by_name_only_run(session, person):
    operator, author = person("operator", Right.RUN), person("author", Right.EDIT)
    author.flows.publish(saying("a"))
    for action in (
        lambda: operator.flows.publish(saying("b")),
        lambda: operator.flows.unpublish("greet"),
        lambda: author.flows.start("greet"),
    ):
        with refused("right_missing"):
            action()
    run = session.runs.show(operator.flows.start("greet")).run
    assert (run.starter, run.authors, session.users.audit()[0].deed) == ("operator", ["author"], "published")


def test_a_flow_with_errors_or_an_unfit_name_is_not_published(session):
    with pytest.raises(FlowInvalid):
        session.flows.publish(saying("{{ unknown }}"))
    for name in ("two\nlines", " padded", "x.flow.json", "x" * 201):
        with refused("flow_name_invalid"):
            session.flows.publish(saying("a", name))
    with refused("flow_unwired"):
        session.flows.start("nul\0 half \udc80")
    assert session.flows.all() == []


def test_a_new_token_is_no_new_version(session):
    first = session.flows.publish(flow("", node("start", "trigger", on="webhook"), name="hook")).token
    assert session.flows.new_token("hook") != first
    assert (session.flows.get("hook").number, session.users.audit()[0].deed) == (1, "token_issued")
    session.flows.publish(saying("a"))
    with refused("token_without_webhook"):
        session.flows.new_token("greet")


@only_sqlite
def test_the_command_line_lists_inputs_and_faults_and_runs_by_name(store, tmp_path, capsys):
    def command(*words):
        return main([*words, "--json"]), json.loads(capsys.readouterr().out)

    start, path = node("start", "trigger", inputs=[{"name": "code"}]), tmp_path / "check.flow.json"
    save_flow(flow("start > no", start, node("no", "fault", code="refused", message="{{ input.code }}")), path)
    assert command("publish", str(path))[1].items() >= {"name": "check", "version": 1}.items()
    [listed] = command("flows")[1]
    assert (listed["inputs"], listed["faults"]) == ([{"name": "code", "type": "text", "required": True}], ["refused"])
    status, run = command("run", "check", "--set", "code=007")
    assert (status, run["error"]["message"]) == (1, "007")
    assert (command("unpublish", "check")[0], command("flows")[1], command("run", "check")[0]) == (0, [], 2)
