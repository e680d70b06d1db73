"""A translator starts Swedish, translates one refusal, and meets it on the canvas."""

import json

from loomwire_editor.translator.places.client import PictureClient
from tests.editor.translator.desk import as_installed, show_window_in, start_language, write
from tests.flows import document, say


def test_a_swedish_refusal_shows_at_the_pointer(visit, monkeypatch, tmp_path):
    as_installed(monkeypatch)
    monkeypatch.setattr(PictureClient, "is_enabled", False)  # its process would outlive the test
    file = tmp_path / "two.flow.json"
    file.write_text(json.dumps(document("start > a > b", say("a"), say("b"))))
    visitor = visit(file)

    start_language(visitor, "Swedish")
    assert visitor.find("languages").currentText() == "Svenska (draft)"
    show_window_in(visitor, "Svenska")
    for english, swedish in (
        ("This wire points back", "Den här ledningen pekar bakåt. {{detail}}"),
        ("{{target}} runs before", "{{target}} körs före {{source}}."),
    ):
        visitor.fill("search_sentences", english)
        write(visitor, swedish)
        visitor.keys("Return")

    visitor.click("view_design")
    hand = visitor.hand
    hand.hold(hand.port("b"), hand.input("a"))
    assert visitor.canvas.bubble.isVisible()
    assert visitor.canvas.bubble.accessibleName().startswith("Den här ledningen pekar bakåt. a körs före b.")
    hand.release()
    assert not visitor.workspace.current.modified
