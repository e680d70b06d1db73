"""The Data panel on a long list, beside Qt's own table holding the same cells. All times are CPU time."""

import os
import time
from decimal import Decimal
from functools import partial

from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QApplication, QRadioButton, QTableView, QVBoxLayout, QWidget

from loomwire_editor.data.browser import ValueBrowser
from loomwire_editor.widgets.theme import ColorScheme, apply_theme
from tests.benchmarks.measuring import Row, duration, timed

ROWS, PEER_ROWS, FRAMES = 1_000_000, 10_000, 100


def orders(count):
    return [
        {"id": f"A-{at}", "total": Decimal(at) / 4, "paid": at % 2 == 0, "to": {"city": "Bonn"}} for at in range(count)
    ]


def frame(view):
    """Each jump brings a whole screen of new rows."""
    bar = view.verticalScrollBar()

    def scroll():
        for step in range(1, FRAMES + 1):
            bar.setValue(bar.maximum() * step // FRAMES)
            QApplication.processEvents()

    return timed(scroll, FRAMES).cpu


def shown(make):
    window = QWidget()
    QVBoxLayout(window).addWidget(widget := make(window))
    window.resize(900, 500)
    window.show()
    QApplication.processEvents()
    return window, widget


def peer_frame():
    model = QStandardItemModel()
    for row in orders(PEER_ROWS):
        model.appendRow([QStandardItem(str(cell)) for cell in row.values()])
    _window, view = shown(QTableView)
    view.setModel(model)
    return frame(view)


def own_frame():
    _window, browser = shown(ValueBrowser)
    _, table, _ = browser.findChildren(QRadioButton)
    for change in (partial(browser.show_values, {"rows": orders(ROWS)}, None, ""), table.click):
        change()
        while browser.busy:
            time.sleep(0.005)
            QApplication.processEvents()
    return frame(browser.grid)


def rows():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    apply_theme(QApplication([]), ColorScheme.LIGHT)
    peer, own = peer_frame(), own_frame()
    title = f"A frame while scrolling {ROWS:,} rows in the Data panel"
    yield Row(title, duration(own), f"Qt's table on {PEER_ROWS:,}: {duration(peer)}", own / peer)
