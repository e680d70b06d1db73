"""What people see."""

import pytest
import typer

from loomwire_engine.cli import app
from tests.flows import node, say
from tests.servers.web import closed_port

ODD = "[red]x[/red] :smile: \x1b[2J\x9b\r\u202e"
SHOWN = r"[red]x[/red] :smile: \x1b[2J\x9b\r\u202e"


def every_command(command, path=""):
    yield path
    for name, inner in getattr(command, "commands", {}).items():
        yield from every_command(inner, f"{path} {name}")


def test_every_help_page_fits_80_columns(loomwire):
    for line in every_command(typer.main.get_command(app)):
        page = loomwire.text(line, "--help", columns=80)
        assert f"loomwire{line}" in page
        assert max(map(len, page.splitlines())) <= 80, line


@pytest.mark.parametrize("columns", [None, 300])
def test_users_text_is_never_markup_or_an_escape(loomwire, columns):
    nodes = node("start", "trigger", title=ODD), say("a", ODD, label=ODD), node("n", "notify", title=ODD)
    loomwire.save("start > a > n > ask", *nodes, node("ask", "approval", title=ODD), say("lost", label=ODD))
    for line, exits in [
        ("validate main.flow.json", 0),
        ("outline main.flow.json", 0),
        ("run main.flow.json", 3),
        ("runs list", 0),
        ("approvals list", 0),
        ("notices list", 0),
    ]:
        page = loomwire.text(line, exits=exits, columns=columns)
        assert SHOWN in page
        assert not set(page) & set("\x1b\x9b\r\u202e")
    assert SHOWN in loomwire.text("validate", ODD, exits=2, columns=columns)


def test_a_row_is_one_line_in_a_pipe_and_fits_a_terminal(loomwire):
    loomwire.save("start > ask", node("ask", "approval", title="word " * 60 + "\n9  9  forged"))
    loomwire("run main.flow.json", exits=3)
    _, row = loomwire.text("approvals list").splitlines()
    assert "word " * 60 + r"\n9  9  forged" in row
    deadline = row.split("forged")[1].removesuffix("Pending").strip()
    page = loomwire.text("approvals list", columns=80)
    assert (page.count("word"), deadline in page, max(map(len, page.splitlines())) <= 80) == (60, True, True)


def test_a_long_run_says_that_it_shows_only_its_last_steps(loomwire):
    loomwire.save("start > l:body > a", node("l", "repeat", times=60), say("a", "hello", inside="l"))
    assert "runs show 1 --all" in loomwire.text("run main.flow.json")
    assert loomwire.text("runs show 1 --all").count("hello") == 60


def test_steering_says_what_the_run_still_needs(loomwire):
    loomwire.save("start > ask", node("ask", "approval", title="May I?"))
    loomwire("run main.flow.json", exits=3)
    assert "approvals approve 1" in loomwire.text("runs wake 1")
    loomwire("runs pause 1")
    assert "runs resume 1" in loomwire.text("runs wake 1")


def test_a_failed_event_shows_each_attempt(loomwire):
    with closed_port() as port:
        get = node("get", "http", url=f"http://127.0.0.1:{port}", retry={"attempts": 3, "delay": "1ms"})
        loomwire.save("start > get", get)
        loomwire("run main.flow.json --wait", exits=1)
    assert [each["attempt"] for each in loomwire("failed show 1")["history"]] == [1, 2, 3]
    assert [line.split()[0] for line in loomwire.text("failed show 1").splitlines()[:4]] == ["Attempts", "1", "2", "3"]
