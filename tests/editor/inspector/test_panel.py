from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication

from loomwire_editor.document.document import Document
from loomwire_editor.inspector.config_writer import with_config
from loomwire_editor.widgets.basic import Caption
from loomwire_editor.widgets.theme import ColorScheme, apply_theme
from loomwire_engine.flow import Join, WireKey, dump_flow
from tests.flows import flow, node, say


def test_typing_reaches_the_document_at_once_as_one_step(inspect):
    user = inspect(flow("start > a", say("a", "Hi")), "a")
    user.panel.focus_field()
    user.type(" there")
    assert user.config("a") == {"message": "Hi there"}
    assert [user.document.history.count(), user.document.history.undoText()] == [1, "Change “Message”"]


def test_coming_back_to_a_field_starts_another_step(inspect):
    user = inspect(flow("start > a", say("a")), "a")
    user.fill("message", "one")
    user.keys("Tab")
    user.fill("message", "two")
    user.keys("Ctrl+Z")
    assert user.find("message").text() == "one"
    assert user.focused() == "field:message"


def test_the_windows_own_undo_shortcut_is_not_swallowed(inspect):
    user = inspect(flow("start > a", say("a")), "a")
    undo, triggered = QAction(user.panel.window(), shortcut=QKeySequence("Ctrl+Z")), []
    undo.triggered.connect(lambda: triggered.append(True))
    user.panel.window().addAction(undo)
    user.fill("message", "one")
    user.keys("Ctrl+Z")
    assert triggered == [True]
    assert user.config("a") == {"message": "one"}


def test_an_outside_edit_leaves_focus_and_cursor_where_they_are(inspect):
    user = inspect(flow("start > a", say("a", "ac")), "a")
    user.panel.focus_field(("message",), (1, 1))
    user.document.edit("outside", with_config(user.document.flow, "a", {"message": "ac", "level": "error"}))
    user.type("b")
    assert user.config("a") == {"message": "abc", "level": "error"}


def test_the_label_is_edited_in_the_header(inspect):
    user = inspect(flow("start > a", say("a")), "a")
    user.fill("label", "<b>Hi</b>")
    assert user.document.node("a").label == "<b>Hi</b>"
    user.fill("label", "")
    assert user.document.node("a").label is None


def test_join_shows_only_where_wires_meet(inspect):
    user = inspect(flow("start > a > b, start > b", say("a"), say("b")), "a")
    assert not user.sees("field:join")
    user.select("b")
    user.choose("join", "All wires")
    assert user.document.node("b").join is Join.ALL


def test_findings_show_under_their_field_and_go_when_mended(inspect):
    user = inspect(flow("start > a", node("a", "log")), "a")
    assert "“Message”: A value is required." in user.texts()
    assert user.find("message").accessibleDescription() == "“Message”: A value is required."
    user.fill("message", "x")
    assert "“Message”: A value is required." not in user.texts()


def test_a_finding_in_a_folded_part_shows_on_the_part_that_holds_it(inspect):
    user = inspect(flow("start > a", node("a", "stop", output={"a": {"b": ["{{ nope }}"]}})), "a")
    assert any("nope" in text for text in user.texts())


def test_focus_field_unfolds_scrolls_and_selects(inspect):
    values = {f"v{index}": 1 for index in range(30)} | {"last": {"a": ["😀 {{ nope }}"]}}
    user = inspect(flow("start > a", node("a", "set", values=values)), "a")
    finding = user.document.report.findings[0]
    user.panel.focus_field(finding.path, finding.span)
    user.settle()
    box = QApplication.focusWidget()
    assert (box.objectName(), box.textCursor().selectedText()) == ("field:values.last.a[0]", "nope")
    assert not box.visibleRegion().isEmpty()


def test_with_nothing_selected_the_flow_is_edited(inspect):
    user = inspect(flow("", limits={"later": 1}))
    user.fill("name", "invoices")
    user.fill("description", "One")
    user.keys("Return")
    user.type("Two")
    user.panel.focus_field(("limits", "rounds"))
    user.type("1000")
    edited = user.document.flow
    assert (edited.name, edited.description) == ("invoices", "One\nTwo")
    assert dict(edited.limits) == {"rounds": 1000, "visits": 500, "concurrent": None, "later": 1}
    user.type("000")
    assert "“Rounds in one loop”: The value must be at most 100,000." in user.texts()
    user.fill("limits.rounds", "")
    assert b"rounds" not in dump_flow(user.document.flow)


def test_a_wire_leads_to_its_ends(inspect):
    user = inspect(flow("start > a", say("a")))
    user.select(wires=[WireKey("start", "next", "a")])
    assert "Taken when the run starts." in user.texts()
    user.click("node:a")
    assert user.document.selection.nodes == {"a"}
    assert user.sees("field:message")


def test_several_nodes_are_counted_and_listed(inspect):
    names = [f"n{index}" for index in range(20)]
    user = inspect(flow("", *map(say, names)), *names)
    assert {"20 nodes", "and 5 more"} <= set(user.texts())


def test_deleting_the_node_shows_the_flow(inspect):
    user = inspect(flow("", node("a", "delay", for_="2d")), "a")
    user.fill("for", "3")
    user.document.edit("delete", flow(""))
    user.settle()
    assert user.sees("field:description")


def test_another_document_takes_over(inspect):
    user = inspect(flow("", name="first"))
    user.panel.set_document(Document(flow("", name="second"), parent=user.panel))
    user.document.edit("rename", flow("", name="third"))
    assert user.find("name").text() == "second"
    user.panel.set_document(None)
    user.panel.focus_field()
    assert user.texts() == []


def test_a_change_of_theme_edits_nothing(inspect, qapp):
    user = inspect(flow("start > a", say("a", "{{ now }}\r\n\u00a0")), "a")
    apply_theme(qapp, ColorScheme.DARK)
    apply_theme(qapp, ColorScheme.LIGHT)
    assert user.document.history.count() == 0


def test_a_long_preview_squashes_nothing(inspect):
    user = inspect(flow("start > a", node("a", "set", values={"x": "{{ input }}", "y": "{{ input }}"})), "a")
    for text in ("Short", "Wide WWWWWWWW " * 20):
        user.settle()
        user.panel.set_preview(lambda _, text=text: {"input": text})
    QApplication.processEvents()  # one turn, which ends in a frame on the screen
    captions = [each for each in user.panel.findChildren(Caption) if each.isVisible()]
    assert [each.text() for each in captions if each.height() < each.heightForWidth(each.width())] == []


def test_the_subtitle_does_not_repeat_the_title(inspect):
    user = inspect(flow("start > log > log_2 > greet", say("log"), say("log_2"), say("greet")))
    for name, unlabelled, labelled in (
        ("log", [], ["Log"]),
        ("log_2", [], ["Log"]),
        ("greet", ["Log"], ["Log · greet"]),
    ):
        user.select(name)
        assert [text for text in user.texts() if text.startswith("Log")] == unlabelled
        user.fill("label", "Hello")
        assert [text for text in user.texts() if text.startswith("Log")] == labelled


def test_a_map_or_a_list_given_as_one_expression_is_shown_and_kept(inspect):
    steps = node("a", "http", url="http://127.0.0.1/", query="{{ input }}"), node("b", "command", argv="{{ input }}")
    user = inspect(flow("start > a > b", *steps))
    for name, key in (("a", "query"), ("b", "argv")):
        user.select(name)
        user.fill("save_as", "got")
        assert user.find(key).text() == user.config(name)[key] == "{{ input }}"
        user.fill(key, "{{ input.x }}")
        assert user.config(name)[key] == "{{ input.x }}"
