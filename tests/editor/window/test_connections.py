"""Connections in the whole window: the node's field, the pasted command, Settings and the Inbox."""

import threading

import httpx2
import pytest
from PySide6.QtGui import QDesktopServices, QGuiApplication

from loomwire_editor.window.context import View
from loomwire_engine.flow import dump_flow, save_flow
from loomwire_engine.runtime import Session
from loomwire_i18n import Refusal
from tests.editor.seat import opens_windows
from tests.flows import flow, node
from tests.servers.oauth import OAuthProvider
from tests.servers.web import Reply
from tests.stores import web

__all__ = ["web"]
pytestmark = opens_windows


@pytest.fixture
def user(visit, tmp_path):
    save_flow(flow("start > get", node("get", "http", url="/orders")), file := tmp_path / "a.flow.json")
    user = visit(file)
    user.until(lambda: user.window.context.client.is_open)
    return user


def test_a_connection_is_made_tested_and_changed_from_the_node(user, web):
    user.canvas.reveal("get")
    user.click("connect:connection")
    user.type(f"shop\t{web.url}")
    user.choose("field:auth", "Bearer token")
    user.click("confirm")
    user.until(lambda: "“Token”: A value is required" in user.reads())
    user.type("example-token")
    web.replies = [Reply(401), Reply()]
    for answer in ("answered 401", "does not refuse"):
        user.click("test")
        user.until(lambda answer=answer: answer in user.reads())
        assert user.dialog.focusWidget() is user.dialog.confirm
    user.click("confirm")
    user.until(lambda: user.dialog is None and web.url in user.reads())
    assert user.document.node("get").config == {"url": "/orders", "connection": "shop"}
    user.click("connect:connection")
    assert user.find("field:token").text() == ""
    user.click("test")
    user.until(lambda: "does not refuse" in user.reads())
    assert [each.headers["Authorization"] for each in web.requests] == ["Bearer example-token"] * 3


def test_a_pasted_command_becomes_a_node_and_a_connection(user, web):
    QGuiApplication.clipboard().setText(f"curl {web.url}/v1/stock -H 'Authorization: Bearer example-token'")
    user.canvas.setFocus()
    user.keys("Ctrl+V")
    assert b"example-token" not in dump_flow(user.document.flow)
    user.press("Make a connection…")
    user.click("confirm")
    user.until(lambda: user.dialog is None)
    assert user.document.node("http").config == {"connection": "local", "url": "/v1/stock"}
    with Session() as session:
        assert session.connections.open("local").settings.token == "example-token"


def test_a_notice_leads_to_the_sign_in(user, web, monkeypatch):
    def browse(url):
        options = {"follow_redirects": True, "trust_env": False}
        threading.Thread(target=httpx2.get, args=[url.toString()], kwargs=options).start()

    monkeypatch.setattr(QDesktopServices, "openUrl", browse)
    with Session() as session:
        session.connections.save("shop", OAuthProvider(web).settings())
        with pytest.raises(Refusal):
            session.connections.open("shop").access_token()
        user.shell.show_view(View.INBOX)
        user.find("inbox_tabs").setCurrentIndex(2)
        user.until(lambda: user.sees("sign_in"))
        user.click("sign_in")
        user.until(lambda: user.dialog is None)
        assert (session.connections.all()[0].signed_in, session.notices.page()) == (True, [])
