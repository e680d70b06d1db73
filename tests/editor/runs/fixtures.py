"""Fixtures for the tests that start, follow or show stored runs."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from loomwire_editor.canvas.view import Canvas
from loomwire_editor.document.document import Document
from loomwire_editor.runs.live_run import LiveRun
from loomwire_editor.runs.run_bar import RunBar
from loomwire_editor.runs.view import RunsView
from loomwire_engine.runtime import Session
from tests.editor.desk import Visitor


@pytest.fixture
def session():
    with Session() as session:
        yield session


@pytest.fixture
def show(qtbot):
    """Puts a widget in a window of its own, and gives someone who sits at it."""

    def show(widget):
        windows.append(window := QWidget())
        QVBoxLayout(window).addWidget(widget)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Visitor(window, qtbot)

    windows = []
    yield show
    for window in windows:
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def open_flow(show, idle_client):
    """The run bar of an open flow. The visitor's `live` is its run."""

    def open_flow(flow, path=None):
        live = LiveRun(idle_client, Document(flow, path))
        bar = RunBar(live)
        user = show(bar)
        live.setParent(user.window)
        user.live, user.bar = live, bar
        return user

    return open_flow


@pytest.fixture
def open_runs(show, idle_client):
    """The Runs view, as the visitor's `view`, with this run's page up."""

    def open_runs(run=None):
        view = RunsView(idle_client, lambda document: Canvas(document, read_only=True))
        user = show(view)
        user.view = view
        if run:
            view.show_run(run)
            user.until(lambda: view.follower.report)
        return user

    return open_runs
