"""What an approval shows besides its text: its table, its files, and the fields that its decider can correct."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from loomwire_editor.starting.input_fields import ChoiceField, FileField, InputField, SensitiveField
from loomwire_editor.value_viewer.file_actions import describe_file, name_to_open, open_file, save_file
from loomwire_editor.widgets.basic import Button, Caption, ElidedLabel, tooltip
from loomwire_editor.widgets.direction import isolate_cells
from loomwire_editor.widgets.forms import named
from loomwire_engine.kinds.base.asking import DetailTable, is_concealed
from loomwire_engine.kinds.base.inputs import Input
from loomwire_engine.store.approvals import Approval
from loomwire_engine.values import FileValue, Json, JsonType, dump_json
from loomwire_engine.values.text import one_line
from loomwire_i18n import tr

_ROWS_IN_VIEW = 10
_WIDEST_COLUMN = 320
_WIDEST_FORM = 520

_Field = InputField | ChoiceField | FileField | SensitiveField


def cell_text(value: Json) -> str:
    if isinstance(value, FileValue):
        return describe_file(value)
    return value if isinstance(value, str) else "" if value is None else dump_json(value)


class ApprovalParts(QWidget):
    """Those of one approval. They are built once, so that what is typed outlasts each refresh."""

    def __init__(self, approval: Approval) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        column, (_, table) = QVBoxLayout(self), approval.text_and_table()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(14)
        if table:
            column.addWidget(_table_view(table))
            if table.left_out:
                column.addWidget(Caption(tr("web.more_rows", total=table.left_out)))
        column.addLayout(files := QVBoxLayout())
        files.setSpacing(2)
        for file in approval.files:
            files.addWidget(_file_row(file))
        self.form = CorrectionForm(approval.fields)
        column.addWidget(self.form)


class CorrectionForm(QWidget):
    def __init__(self, fields: Sequence[Input]) -> None:
        super().__init__(maximumWidth=_WIDEST_FORM)
        self._declared = fields
        self._fields = {each.name: _field_for(each) for each in fields}
        self._first = {name: dump_json(field.value()) for name, field in self._fields.items()}
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(14)
        for field in self._fields.values():
            column.addWidget(field)

    @property
    def is_changed(self) -> bool:
        return any(dump_json(field.value()) != self._first[name] for name, field in self._fields.items())

    def corrections(self) -> dict[str, object]:
        """A file is its path, which is read in the background."""
        found: dict[str, object] = {}
        for each in self._declared:
            value = self._fields[each.name].value()
            # A required “no” or empty list is an answer, though nothing was touched.
            if dump_json(value) != self._first[each.name] or (each.required and value not in (None, "")):
                found[each.name] = Path(str(value)) if each.type == "file" else value
        return found

    def focus_field(self, name: str) -> None:
        if name in self._fields:
            self._fields[name].setFocus()


def _field_for(declared: Input) -> _Field:
    """One whose value is hidden starts empty, and keeps that value unless something is typed."""
    json_type, concealed, hints = JsonType(declared.type), is_concealed(declared), [declared.description]
    field: _Field
    if json_type is JsonType.FILE:
        field = FileField(declared.name, Path.home())
    elif concealed:
        field = SensitiveField(declared.name, json_type)
    else:
        field = ChoiceField(declared) if declared.choices else InputField(declared.name, json_type)
        field.set_value(declared.default)
    if concealed and declared.default is not None:
        hints.append(tr("web.field.hidden"))
    elif isinstance(declared.default, FileValue):
        hints.append(tr("web.field.file_kept", file=declared.default.name))
    column = field.layout()
    assert isinstance(column, QVBoxLayout)
    for hint in filter(None, hints):
        column.addWidget(Caption(hint))
    return field


def _table_view(table: DetailTable) -> QTreeWidget:
    view = named(QTreeWidget(columnCount=max(map(len, table.rows))), "approval_table", tr("column.details"))
    view.setProperty("look", "table")
    view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    view.setRootIsDecorated(False)
    isolate_cells(view)
    view.setUniformRowHeights(True)
    view.setHeaderLabels(table.columns)
    view.setHeaderHidden(not table.columns)
    right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter
    for row in table.rows:
        item = QTreeWidgetItem(view, [one_line(cell_text(cell), 1000) for cell in row])
        for at, cell in enumerate(row):
            item.setToolTip(at, tooltip(item.text(at)))
            if table.columns and type(cell) in (int, Decimal):
                item.setTextAlignment(at, right)
                view.headerItem().setTextAlignment(at, right)
    view.ensurePolished()
    view.header().setStretchLastSection(not table.columns)
    for at in range(view.columnCount()):
        width = max(view.sizeHintForColumn(at), view.header().sectionSizeHint(at)) + 24
        view.setColumnWidth(at, min(width, _WIDEST_COLUMN))
    header = view.header().sizeHint().height() if table.columns else 0
    rows = min(len(table.rows), _ROWS_IN_VIEW) * view.sizeHintForRow(0)
    view.setFixedHeight(header + rows + 2 * view.frameWidth() + view.horizontalScrollBar().sizeHint().height())
    return view


def _file_row(file: FileValue) -> QWidget:
    row, name = QWidget(), ElidedLabel()
    line = QHBoxLayout(row)
    line.setContentsMargins(0, 0, 0, 0)
    line.setSpacing(2)
    actions = [("open_file", tr("runs.file.open"), "open-in-new", open_file)] if name_to_open(file) else []
    for key, text, icon, act in (*actions, ("save_file", tr("command.save_as"), "download-outline", save_file)):
        button = named(Button(text, "flat", icon, icon_only=True), key, f"{text} {file.name}")
        button.clicked.connect(partial(lambda act, *_: act(row, file), act))
        line.addWidget(button)
    line.addSpacing(4)
    line.addWidget(name, 1)
    name.say(describe_file(file))
    return row
