import pytest

from loomwire_editor.document.document import Selection
from loomwire_engine.flow import save_flow
from loomwire_engine.runtime import Session
from tests.flows import flow, node

ASKING = flow(
    "start > ask",
    node("start", "trigger", on="webhook", auth="github", secret="X"),
    node("ask", "approval", title="Pay?", deciders=["x"]),
)


@pytest.fixture
def user(visit, tmp_path):
    with Session() as session:
        session.users.add("boss", "a long password")
        session.secrets.set("HOOK_KEY", "not shown")
    save_flow(ASKING, path := tmp_path / "asking.flow.json")
    return visit(path)


def test_a_decider_and_a_webhooks_secret_are_picked_from_the_store(user):
    for name, setting, typed, picked in (("ask", "deciders[0]", "bo", "boss"), ("start", "secret", "hoo", "HOOK_KEY")):
        user.document.select(Selection(frozenset({name})))
        user.rest()
        user.fill(f"field:{setting}", typed)
        assert user.completions() == [picked]
        user.keys("Down", "Enter")
    assert (user.document.node("ask").config["deciders"], user.document.node("start").config["secret"]) == (
        ["boss"],
        "HOOK_KEY",
    )
