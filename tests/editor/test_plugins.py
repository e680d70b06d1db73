"""The window with a plug-in installed, and without one that a flow needs."""

import sys

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from loomwire_editor.settings.plugins import PluginsPage
from loomwire_engine.flow import load_flow
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base.registry import Registry
from loomwire_i18n import plugins, reload_catalogs
from tests.editor.debugger.tester import Debugging
from tests.flows import node
from tests.plugins.site import SMS, Site

NODES = node("sms", "send_sms", phone_number="06", save_as="got"), node("end", "stop", output="{{ got.to }}")


@pytest.fixture
def site(tmp_path, monkeypatch, visit):
    """What it installs before the window opens is loaded in this process, and forgotten afterwards."""

    def forget():
        plugins.entry_points.cache_clear()
        plugins.catalog_folder.cache_clear()
        sys.modules.pop("sms_kind", None)
        reload_catalogs()

    site = Site(tmp_path)
    monkeypatch.syspath_prepend(site.packages)
    monkeypatch.setattr(plugins, "_loaded_kinds", {})
    monkeypatch.setattr(KINDS, "__dict__", vars(Registry()))
    forget()
    yield site
    forget()


def test_an_action_has_a_form(site, visit):
    site.install("sms", SMS)
    user = visit(site.save("start > sms > end", *NODES))
    user.canvas.reveal("sms")
    user.until(lambda: "Phone number" in user.reads())
    user.fill("field:share", "0.75")
    user.choose("field:speed", "Fast")
    config = next(each.config for each in user.document.flow.nodes if each.id == "sms")
    assert (config["share"], config["speed"]) == (0.75, "fast")
    user.press("More settings")
    assert all(title in user.reads() for title in ("Weights", "Sender", "Country code", "Retry"))
    assert user.find("pick:carrier")


def test_an_action_is_done_for_real_once_trusted(site, visit):
    site.install("sms", SMS)
    user = visit(site.save("start > sms > end", *NODES))
    user.canvas.setFocus()
    tester = Debugging(user)
    user.keys("F5", "F5")
    tester.waits_for("“sms” asks for an answer")
    user.click("for_real")
    assert '"phone_number": "06"' in user.window.findChild(QPlainTextEdit, "reach").toPlainText()
    user.click("trust_flow")
    tester.waits_for("Succeeded")
    assert (site.folder / "sent.txt").read_text() == "06"


def test_settings_lists_them(site, visit):
    site.install("sms", SMS)
    site.install("broken", "raise RuntimeError('no luck')")
    user = visit()
    user.keys("Ctrl+,")
    page = user.window.findChild(PluginsPage)
    page.window().names.setCurrentRow(page.window().pages.indexOf(page))
    assert list(page.table.rows.values()) == [
        ("broken", "broken 1.0", "It could not be loaded: RuntimeError: no luck"),
        ("sms", "sms 1.0", "Loaded"),
    ]


def test_the_translate_view_lists_a_plugins_sentences(site, visit):
    site.install("sms", SMS, en={"kinds": {"send_sms": {"name": "Text message"}}}, nl="{")
    user = visit()
    user.click("view_translate")
    user.fill("search_sentences", "send_sms")
    user.until(lambda: "sms_kind" in user.reads() and "Text message" in user.reads() and "Looking" not in user.reads())


def test_a_flow_whose_kind_is_missing_saves_whole(site, visit):
    file = site.save("start > sms > end, sms:too_long > late", *NODES, node("late", "log", message="late"))
    before, user = load_flow(file), visit(file)
    user.canvas.reveal("sms")
    user.until(lambda: "not installed here" in user.reads())
    user.canvas.reveal("late")
    user.fill("field:message", "later")
    user.keys("Ctrl+S")
    user.until(lambda: "later" in file.read_text())
    after = load_flow(file)
    assert {wire.key for wire in after.wires} == {wire.key for wire in before.wires}
    assert next(each.config for each in after.nodes if each.id == "sms") == NODES[0]["config"]


def test_the_debugger_opens_a_run_whose_kind_is_missing(site, visit):
    site.install("sms", SMS)
    site.save("start > sms", node("sms", "send_sms", phone_number="broken"))
    site("run main.flow.json", exits=1)
    site.uninstall()
    user = visit()
    user.until(lambda: user.window.context.client.inbox_count)
    user.keys("Ctrl+3")
    user.until(lambda: "Open in the debugger" in Debugging(user).buttons)
    user.press("Open in the debugger")
    user.until(lambda: "Failed" in (Debugging(user).standing or ""))
