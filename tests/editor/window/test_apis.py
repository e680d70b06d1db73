"""Described APIs in the window: the palette, the dialogs and the node's form."""

from decimal import Decimal

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDrag
from PySide6.QtTest import QTest

from loomwire_editor.canvas.gestures import DropGesture, dragged_kind
from loomwire_editor.debugger.mock_editor import first_mock
from loomwire_engine.flow import dump_flow, save_flow
from loomwire_engine.runtime import Session
from tests.described import FLAG, TEXT, WHOLE, config_for, content, description_text, parameter, shipped_node
from tests.editor.inspector.user import opens_menus
from tests.flows import flow, node

LINE = {"required": ["count"], "properties": {"count": WHOLE, "note": TEXT}}
ORDER = {
    "summary": "Place an <b>order</b> & pay",
    "parameters": [
        parameter("shop", "path", WHOLE, description="Which shop."),
        parameter("mode", schema={"type": "integer", "enum": [1, 2]}),
        *(parameter(f"extra{n}", schema=FLAG) for n in range(40)),
    ],
    "requestBody": content(
        {
            "required": ["code", "lines"],
            "properties": {"code": TEXT, "lines": {"type": "array", "items": LINE}, "tip": {"type": "number"}},
        },
        required=True,
    ),
    "responses": {"201": content({"properties": {"id": WHOLE}})},
}


@pytest.fixture
def at(visit, tmp_path):
    def at(*nodes, store=False):
        save_flow(flow("", *nodes), path := tmp_path / "it.flow.json")
        user = visit(path, size=(1500, 1400), store=store)
        user.select(*(each["id"] for each in nodes))
        return user

    return at


@pytest.fixture
def order(at):
    return at(node("it", "api", **config_for(ORDER, "/shops/{shop}")))


def palette(user):
    return user.shell.design.palette_panel.kinds


def search(user, text):
    user.keys("Alt+1")
    user.type(text)
    return [row.title for row in palette(user).rows]


def test_an_api_is_added_searched_connected_and_remembered(at, visit, tmp_path):
    paths = {"/shops/{shop}": {"post": ORDER | {"operationId": "order"}}, "/stock": {"get": {"summary": "Count"}}}
    top = {
        "servers": [{"url": "https://shop.example/v1"}],
        "components": {"securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "X-Key"}}},
    }
    (file := tmp_path / "shop.json").write_text(description_text(paths, **top))
    user = at(store=True)
    user.until(lambda: user.window.context.client.is_open)
    user.click("add_api")
    user.fill("source", str(tmp_path / "none.json"))
    user.keys("Enter")
    user.until(lambda: "There is no file" in user.reads())
    user.fill("source", str(file))
    user.keys("Enter")
    user.until(lambda: user.sees("operation_list"))
    user.type("pay")
    assert [(row.title, row.detail) for row in user.find("operation_list").rows] == [
        ("Place an order & pay", "POST /shops/{shop}")
    ]
    user.click("connect:connection")
    user.fill("name", "live")
    user.fill("key", "example-key")
    user.press("Save")
    user.until(lambda: "https://shop.example/v1" in user.reads() and user.dialog.objectName() == "operations")
    user.click("confirm")
    assert (user.document.node("order").label, user.config("order")["connection"]) == ("Place an order & pay", "live")
    assert [wire.target for wire in user.document.flow.wires] == ["order"]
    with Session() as session:
        assert [(each.name, each.settings["key_name"]) for each in session.connections.all()] == [("live", "X-Key")]

    file.unlink()
    later = visit(store=False)
    later.keys("Ctrl+N")
    assert search(later, "shop count") == ["Shop API", "Count"]
    later.keys("Enter")
    assert later.config("get_stock")["connection"] == "live"
    search(later, "Shop API")
    later.keys("Enter")
    later.click("remove_api")
    assert "Shop API" not in [row.title for row in palette(later).rows]


def test_an_operation_is_dragged_from_the_palette(at, monkeypatch):
    user, dragged = at(), QMimeData()
    monkeypatch.setattr(
        QDrag,
        "exec",
        lambda drag, _: [dragged.setData(each, drag.mimeData().data(each)) for each in drag.mimeData().formats()],
    )
    assert search(user, "telegram photo") == ["Telegram", "Send a photo"]
    palette(user).startDrag(Qt.DropAction.CopyAction)
    drop = DropGesture(user.canvas, dragged_kind(dragged))
    drop.move(QPointF(400, 300), Qt.KeyboardModifier.NoModifier)
    drop.finish()
    assert user.config("sendPhoto")["operation"]["path"] == "/sendPhoto"


def test_fields_are_typed_and_each_takes_a_template(order):
    user, saved = order, dump_flow(order.document.flow)
    assert "“shop”: A value is required." in user.texts()
    assert not user.sees("field:params.mode")
    user.fill("params.shop", "7")
    assert "Which shop." in user.texts()
    user.fill("body.code", "007")
    user.click("add:body.lines")
    user.fill("body.lines[0].count", "{{ 1 }}")
    user.click("optional:body")
    user.fill("body.tip", "1.50")
    user.fill("other:body", "gift")
    user.keys("Enter")
    user.type("true")
    user.click("optional:params")
    user.fill("params.mode", "2")
    user.fill("params.extra0", "false")
    assert not user.sees("field:params.extra39")
    user.click("rest:params")
    user.fill("params.extra39", "{{ true }}")
    assert user.config("it")["params"] == {"shop": 7, "mode": 2, "extra0": False, "extra39": "{{ true }}"}
    assert user.config("it")["body"] == {
        "code": "007",
        "lines": [{"count": "{{ 1 }}"}],
        "tip": Decimal("1.50"),
        "gift": True,
    }
    assert not [each for each in user.document.report.findings if each.path]
    user.click("optional:params")
    assert (user.sees("field:params.extra39"), user.sees("field:params.extra1")) == (True, False)
    user.keys(*["Ctrl+Z"] * user.document.history.count())
    assert dump_flow(user.document.flow) == saved


def test_one_expression_may_give_a_whole_list(order):
    order.click("expression:body.lines")
    order.type("input")
    assert order.config("it")["body"] == {"lines": "{{ input }}"}
    order.click("remove:body.lines")
    assert order.sees("add:body.lines")


def test_an_unknown_parameter_is_shown_and_can_be_removed(at):
    user = at(node("it", "api", **config_for(ORDER, "/shops/{shop}") | {"params": {"shpo": 1}}))
    assert "“shpo”: This name is not known to this operation, which has “shop”." in user.texts()
    user.click("remove:params.shpo")
    assert ("params" in user.config("it"), user.sees("field:params.shpo")) == (False, False)


@opens_menus
def test_another_operation_keeps_what_fits_and_is_one_undo_step(at):
    user = at(shipped_node("slack", "postMessage", connection="work", body={"channel": "C1", "text": "Hi"}))
    saved = dump_flow(user.document.flow)
    user.menu("operation", "Slack")
    user.type("reaction")
    QTest.keyClick(user.find("search"), Qt.Key.Key_Return)
    user.settle()
    changed = user.document.node("postMessage")
    assert (changed.label, changed.config["body"], changed.config["connection"]) == (
        "Add a reaction",
        {"channel": "C1"},
        "work",
    )
    assert user.sees("field:body.timestamp")
    user.document.history.undo()
    user.settle()
    assert (dump_flow(user.document.flow), user.sees("field:body.text")) == (saved, True)


def test_a_new_mock_has_the_described_shape(order):
    assert first_mock(order.document.node("it")).result["body"] == {"id": 0}
