"""Check my tests, in the real window."""

from threading import Event

from loomwire_engine.debug.mutation import checking
from loomwire_engine.flow.editing import with_setting
from tests.editor.debugger.test_cases import write_cases
from tests.engine.debug.test_mutation import LIMIT, sized


def checked(bench, tmp_path, *sizes):
    write_cases(tmp_path, *({"name": str(n)} | sized(n) for n in sizes))
    user, tester = bench(LIMIT)
    user.keys("Alt+8")
    user.until(lambda: tester.cases)
    user.click("check_tests")
    return user, tester


def marked(user):
    return {node: len(said) for node, said in user.canvas.state.markers.survivors.items()}


def test_survivors_are_listed_and_marked_and_lead_to_their_field(bench, tmp_path):
    user, tester = checked(bench, tmp_path, 5, 101)
    user.until(lambda: marked(user) == {"over": 2})
    assert user.find("mutation_summary").text() == "Mistakes caught: 6 of 8 (75%)."
    assert user.find("survivors").rows[0].detail == "No case notices if “>” becomes “>=” in: input.n > 100"
    tester.pick("survivors", user.find("survivors").index(1))
    assert user.window.focusWidget().textCursor().selectedText() == "100"
    user.click("do_close_survivors")
    assert (marked(user), user.sees("survivors")) == ({}, False)


def test_an_edit_makes_the_result_stale_until_it_is_undone(bench, tmp_path):
    user, _ = checked(bench, tmp_path, 5, 101)
    user.until(lambda: marked(user))
    user.document.edit("edit", with_setting(user.document.flow, "over", ("when",), "input.n >= 101"))
    user.until(lambda: user.sees("check_again"))
    assert marked(user) == {}
    assert all(row.greyed for row in user.find("survivors").rows)
    user.document.history.undo()
    user.until(lambda: marked(user) == {"over": 2} and not user.sees("check_again"))


def test_new_cases_make_it_stale_and_can_be_checked_again(bench, tmp_path):
    user, _ = checked(bench, tmp_path, 5, 101)
    user.until(lambda: marked(user))
    write_cases(tmp_path, {"name": "at the limit"} | sized(100), {"name": "above it"} | sized(101))
    user.until(lambda: user.sees("check_again"))
    user.click("check_again")
    user.until(lambda: "8 of 8" in user.find("mutation_summary").text())
    assert marked(user) == {}


def test_it_shows_its_progress_and_can_be_stopped(bench, tmp_path, monkeypatch):
    real, ended = checking.check_cases, Event()

    def held_up(cases, flow, name, flows, progress, cancelled):
        def hold(done, total):
            progress(done, total)
            while done == 3 and not cancelled():
                ended.wait(0.01)

        result = real(cases, flow, name, flows, hold, cancelled)
        ended.set()
        return result

    monkeypatch.setattr(checking, "check_cases", held_up)
    user, _ = checked(bench, tmp_path, 5)
    user.until(lambda: user.sees("mutation_progress") and user.find("mutation_progress").value() == 3)
    assert user.find("mutation_summary").text() == "Trying mistakes: 3 of 8"
    user.click("stop_tests")
    user.until(ended.is_set)
    assert (marked(user), user.sees("survivors")) == ({}, False)
