"""How one case went: what it expected, beside what its run did."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from loomwire_editor.forms.controls import Link
from loomwire_editor.widgets.basic import Caption, tooltip
from loomwire_editor.widgets.forms import named
from loomwire_engine.debug.cases.differences import shown
from loomwire_engine.debug.cases.running import CaseResult
from loomwire_engine.values.text import one_line
from loomwire_i18n import Reason, tr

_LONGEST_REMARK = 500


class VerdictView(QWidget):
    debug_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._outcome: CaseResult | None = None
        self._remark, self._debug = Caption(look="plain"), Link(tr("inbox.debug"), "bug-outline")
        self._remark.setObjectName("case_remark")
        self._debug.setObjectName("debug_difference")
        self._debug.clicked.connect(self.debug_requested)
        self._table = table = named(QTreeWidget(), "differences", tr("tests.differences"))
        table.setRootIsDecorated(False)
        table.setMinimumHeight(40)
        table.setHeaderLabels([tr("tests.differences"), tr("tests.expected"), tr("tests.actual")])
        table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.setProperty("look", "values")
        table.itemActivated.connect(self.debug_requested)
        self._below = below = QHBoxLayout()
        below.setContentsMargins(12, 4, 8, 4)
        below.addWidget(self._remark, 1, Qt.AlignmentFlag.AlignTop)
        below.addWidget(self._debug, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(table, 100)
        column.addLayout(below, 1)

    def follow(self, outcome: CaseResult | None, remark: Reason | None, *, has_case: bool) -> None:
        if outcome is not self._outcome:
            self._outcome = outcome
            self._table.clear()
            for difference in outcome.differences if outcome else ():
                cells = [str(difference.subject), shown(difference.expected), shown(difference.actual)]
                item = QTreeWidgetItem(self._table, cells)
                for place, text in enumerate(cells):
                    item.setToolTip(place, tooltip(text))
        differs, ways = bool(outcome and outcome.differences), QHBoxLayout.Direction
        self._table.setVisible(differs)
        self._below.setDirection(ways.LeftToRight if differs else ways.TopToBottom)  # a remark alone gets the width
        self._debug.setVisible(bool(outcome and not outcome.passed))
        if outcome:
            own = tr("tests.as_expected") if outcome.passed else outcome.remark
        else:
            own = tr("tests.not_run") if has_case else ""
        self._remark.say("\n".join(one_line(str(each), _LONGEST_REMARK) for each in (own, remark) if each))
