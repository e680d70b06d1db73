"""A table in the house style."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableView


class RowTable(QTableView):
    """One row is picked at a time. Rows have one height, so that 100,000 of them cost no more than a screenful."""

    def __init__(self, name: str, accessible_name: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setObjectName(name)
        self.setAccessibleName(accessible_name)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(28)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
