import pytest
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget


@pytest.fixture
def show(qtbot):
    """Shows a panel in a window, between two other controls."""

    def show(panel):
        window = QWidget()
        qtbot.addWidget(window)
        row = QHBoxLayout(window)
        row.setSizeConstraint(row.SizeConstraint.SetNoConstraint)  # the offscreen platform warns of a least size
        for widget in (QLineEdit(objectName="before"), panel, QLineEdit(objectName="after")):
            row.addWidget(widget)
        panel.setFixedWidth(300)
        window.resize(500, 700)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        windows.append(window)

    windows = []
    return show
