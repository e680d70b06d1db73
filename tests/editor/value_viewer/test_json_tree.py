from PySide6.QtWidgets import QApplication

from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_engine.values import parse_json
from tests.editor.runs.samples import click_row, rows_of


def test_a_long_list_unfolds_in_ranges_and_stays_unfolded_when_it_grows(show):
    user = show(tree := JsonTree("Values"))
    tree.show_values({"rows": list(range(10_000))})
    click_row(user, tree, 0)
    user.keys("Right", "Down", "Down", "Right")
    rows = tree.topLevelItem(0)
    assert (rows.childCount(), rows.child(0).childCount()) == (100, 0)
    assert (rows.child(1).text(0), rows_of(rows.child(1))[0]) == ("[100 … 199]", ("[100]", "100"))
    user.keys("Ctrl+C")
    assert parse_json(QApplication.clipboard().text()) == list(range(100, 200))
    tree.show_values({"rows": list(range(1, 5001)), "more": None})
    assert (rows.childCount(), rows_of(rows.child(1))[0]) == (50, ("[100]", "101"))


def test_a_text_unfolds_into_its_lines(show):
    show(tree := JsonTree("Values"))
    tree.show_values({"stdout": "one\n\ntwo"}, unfolded=True)
    assert [text for _, text in rows_of(tree.topLevelItem(0))] == ["one", "", "two"]
