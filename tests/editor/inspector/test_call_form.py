import pytest

from loomwire_editor.inspector.store_info import read_published
from loomwire_engine.flow import dump_flow
from loomwire_engine.runtime import Session
from tests.flows import flow, node

INPUTS = [
    {"name": "symbol"},
    {"name": "count", "type": "number"},
    {"name": "fresh", "type": "boolean", "default": True},
]
QUOTE = flow(
    "start > no",
    node("start", "trigger", inputs=INPUTS),
    node("no", "fault", code="invalid_symbol"),
    name="quote",
    description="Gives <b>a price</b>.",
)


@pytest.fixture
def published():
    with Session() as session:
        session.flows.publish(QUOTE)
        session.flows.publish(flow("", name="reply"))
        return read_published(session)


def calling(**config):
    return flow("start > it", node("it", "call", **config))


def test_a_picked_flow_shows_its_inputs_and_faults(inspect, published):
    user = inspect(calling(input={"symbol": "OK"}), "it")
    user.panel.set_published(published)
    user.click("pick:flow")
    assert user.completions() == ["quote", "reply"]
    user.keys("Down", "Enter")
    inputs = "symbol · Text\ncount · Number\nfresh · True or false (optional)"
    assert {"Gives <b>a price</b>.", inputs, "invalid_symbol"} <= set(user.texts())
    user.click("add-inputs")
    assert user.config("it") == {"flow": "quote", "input": {"symbol": "OK", "count": 0}}
    assert not user.sees("add-inputs")


def test_a_callback_is_picked_too(inspect, published):
    user = inspect(calling(flow="quote", mode="callback"), "it")
    user.panel.set_published(published)
    user.fill("callback", "pl")
    user.keys("Tab")
    assert user.config("it")["callback"] == "reply"
    assert {"Any JSON", "None declared"} <= set(user.texts())


def test_only_a_name_that_is_known_to_be_unpublished_is_remarked_on(inspect, published):
    user = inspect(calling(flow="qoute"), "it")
    assert not user.sees("contract:flow")
    user.panel.set_published(published)
    assert any("qoute" in text and "quote" in text for text in user.texts())
    user.fill("flow", "{{ inp")
    assert (user.completions(), user.sees("contract:flow")) == (["input"], False)
    user.fill("flow", "")
    user.panel.set_published({})
    assert any(text.startswith("No flow is published yet") for text in user.texts())


@pytest.mark.qt_log_ignore("This plugin does not support propagateSizeHints", extend=True)
def test_the_window_hands_over_what_is_published(visit, published, tmp_path):
    (tmp_path / "caller.flow.json").write_bytes(dump_flow(calling(flow="quote")))
    visitor = visit(tmp_path / "caller.flow.json")
    visitor.select("it")
    visitor.until(lambda: "invalid_symbol" in visitor.reads())
