"""Typed fields for the parameters and the body of an operation. Each also takes a template."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from loomwire_editor.forms.collections import ListEditor
from loomwire_editor.forms.controls import LinkButton
from loomwire_editor.forms.editor import ABSENT, FieldContext, FieldEdit, FieldEditor, FormContext, discard
from loomwire_editor.forms.field import FormField
from loomwire_editor.forms.json_editor import JsonEditor
from loomwire_editor.forms.text.completion import CompletionKind
from loomwire_editor.forms.text_editors import NameEditor
from loomwire_editor.widgets.basic import Caption
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.widgets.focus import focus_first
from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base.fields import FieldPath, FieldSpec, Role
from loomwire_engine.openapi.operation import ApiOperation, ApiParameter, ValueSchema, ValueType
from loomwire_engine.values import JsonType
from loomwire_engine.values.shape import spell_path
from loomwire_i18n import tr

_PAGE = 30  # optional fields that are built at a time
_TOO_FEW_TO_FOLD = 3
_USUALLY_LONG = ("body", "content", "description", "html", "message", "text")
_EMPTY_EXPRESSION = "{{  }}"


@dataclass(frozen=True)
class DescribedSpec(FieldSpec):
    schema: ValueSchema = field(default_factory=ValueSchema)


def described_spec(name: str, schema: ValueSchema) -> DescribedSpec:
    role, item = Role.TEMPLATE, None
    if schema.type is ValueType.LIST:
        role, item = Role.LIST, described_spec("", schema.items or ValueSchema())
    elif schema.type is ValueType.OBJECT and schema.fields:
        role = Role.RECORD
    elif schema.choices or schema.type in (ValueType.BOOLEAN, ValueType.FILE):
        role = Role.TEXT
    elif schema.long or schema.type is ValueType.TEXT:
        role = Role.PROSE if schema.long or name.lower() in _USUALLY_LONG else Role.TEXT
    return DescribedSpec(role, name, required=schema.required, default=schema.default, item=item, schema=schema)


def described_form(form: FormContext, operation: ApiOperation) -> FormContext:
    return replace(form, make=partial(_make, form.make, operation))


def _make(
    usual: Callable[[FieldContext, Any], FieldEditor], operation: ApiOperation, context: FieldContext, value: Any
) -> FieldEditor:
    spec = context.spec
    editor: FieldEditor | None = None
    if not isinstance(spec, DescribedSpec):
        # A value of another shape than was described, which most often is a template.
        return usual(
            replace(context, spec=replace(spec, role=Role.TEMPLATE)) if spec.role is Role.DATA else context, value
        )
    schema = spec.schema
    if spec.role is Role.RECORD:
        editor = DescribedFields(context, schema, operation)
    elif spec.role is Role.LIST:
        editor = _DescribedList(context)
    elif choices := schema.choices or ([True, False] if schema.type is ValueType.BOOLEAN else []):
        editor = _ChoiceOrTemplate(context, choices)
    elif schema.type in (ValueType.INTEGER, ValueType.NUMBER):
        editor = JsonEditor(context, JsonType.NUMBER)
    elif schema.type is ValueType.OBJECT:
        (editor := JsonEditor(context)).expect(JsonType.OBJECT)
    editor = editor or usual(context, value)
    editor.load(value)
    if editor.box:
        file_hint = tr("apis.file_hint", example="{{ scan }}") if schema.type is ValueType.FILE else ""
        editor.box.setPlaceholderText(file_hint or ("" if schema.required else to_text(schema.default)))
    return editor


class _ChoiceOrTemplate(NameEditor):
    def __init__(self, context: FieldContext, choices: Sequence[Any]) -> None:
        self._by_text = {to_text(each): each for each in choices}
        super().__init__(context, partial(list, self._by_text), CompletionKind.KEY)

    def take_text(self) -> None:
        text = self.box.text()
        self.commit(self._by_text.get(text, text) if text else self.nothing(""), self.box.merge_key)


class _DescribedList(ListEditor):
    def __init__(self, context: FieldContext) -> None:
        super().__init__(context)
        self._title = Caption()
        self.head.addWidget(self._title, 1)

    def blank(self) -> Any:
        return {Role.RECORD: {}, Role.LIST: []}.get(self.item.spec.role, "")

    def attach(self, button: QWidget) -> None:
        """It is an item of another list, and has a line for that row's menu."""
        set_margins(self.column, 10, 0, 0, 0)
        button.setFixedHeight(20)
        super().attach(button)

    def place(self, path: FieldPath, title: str) -> None:
        super().place(path, title)
        self._title.say(spell_path(path[-2:]) if self.context.is_item else "")


class DescribedField(FormField):
    """While a list or an object is empty, it offers to take one expression for all of it."""

    def __init__(self, context: FieldContext, value: Any = ABSENT, *, known: bool = True) -> None:
        super().__init__(context, value, known=known)
        self._expression = LinkButton("", "code-braces")
        self._expression.setFixedSize(26, 20)
        self._expression.setToolTip(tr("apis.use_expression"))
        self._expression.clicked.connect(self._use_expression)
        self.head.addWidget(self._expression)

    def place(self, path: FieldPath, title: str) -> None:
        super().place(path, title)
        self._expression.setObjectName(f"expression:{spell_path(path)}")
        self._expression.setAccessibleName(tr("inspector.part_of", field=title, part=tr("apis.use_expression")))
        is_structure = self.editor.context.spec.role in (Role.LIST, Role.RECORD)
        self._expression.setVisible(is_structure and self.value in (ABSENT, None, [], {}))

    def _use_expression(self) -> None:
        self.load(_EMPTY_EXPRESSION)
        self.commit(_EMPTY_EXPRESSION)
        focus_first(self.editor)
        if self.editor.box:
            self.editor.box.select((len(_EMPTY_EXPRESSION) // 2,) * 2)


class DescribedFields(FieldEditor):
    """The fields of an object. The optional ones are folded away, and are not built until they are unfolded."""

    def __init__(self, context: FieldContext, schema: ValueSchema, operation: ApiOperation) -> None:
        super().__init__(context)
        self._schema, self._operation = schema, operation
        self.fields: dict[str, DescribedField] = {}
        usual = [name for name, each in schema.fields.items() if each.required or each.prominent]
        is_short = not usual and len(schema.fields) <= _TOO_FEW_TO_FOLD and (context.spec.required or context.is_item)
        self._in_view = dict.fromkeys(schema.fields if is_short else usual)  # one that had a value stays
        self._unfolded = 0  # how many of the others show
        self._rows, self._order = QVBoxLayout(), list[QWidget]()
        self._rows.setSpacing(10)
        self.column.addLayout(self._rows)
        set_margins(self.column, 0 if context.is_item or len(context.catalog_path) <= 2 else 10, 2, 0, 0)
        self._fold, self._more = LinkButton("", "chevron-right"), LinkButton("", "unfold-more-horizontal")
        self._fold.clicked.connect(self._toggle_fold)
        self._more.clicked.connect(self._show_more)
        self._other = QLineEdit(placeholderText=tr("apis.other_field"))
        self._other.setAccessibleName(tr("apis.other_field"))
        self._other.returnPressed.connect(self._add_other)
        for widget in (self._fold, self._more, self._other):
            self._rows.addWidget(widget)
        self.display()

    @property
    def entries(self) -> dict[str, Any]:
        return self.value if isinstance(self.value, dict) else {}

    def display(self) -> None:
        known, entries = self._schema.fields, self.entries
        for name in [name for name in self.fields if self._schema.closed and name not in {*known, *entries}]:
            discard(self.fields.pop(name))
            self._in_view.pop(name, None)
        unfolded = self._folded()[: self._unfolded]
        self._in_view |= dict.fromkeys(name for name in entries if name not in unfolded)
        above = [*(name for name in known if name in self._in_view), *(n for n in self._in_view if n not in known)]
        folded = self._folded()
        below = folded[: self._unfolded]
        for name in (*above, *below):
            if name not in self.fields:
                self.fields[name] = self._make_field(name)
        for name, each in self.fields.items():
            each.load(entries.get(name, ABSENT))
            each.setVisible(name in above or name in below)
        self._lay_out([*map(self.fields.__getitem__, above), self._fold, *map(self.fields.__getitem__, below)])
        title = tr("apis.optional", number=len(folded)) if folded else tr("apis.other_fields")
        self._fold.show_as(title, "chevron-down" if self._unfolded else "chevron-right")
        self._fold.setVisible(bool(folded) or not (self._schema.closed or len(self.context.catalog_path) > 2))
        self._more.show_as(tr("inspector.show_more", count=len(folded) - len(below)), "unfold-more-horizontal")
        self._more.setVisible(0 < len(below) < len(folded))
        self._other.setVisible(bool(self._unfolded) and below == folded and not self._schema.closed)

    def parts(self) -> Sequence[FieldEditor]:
        return list(self.fields.values())

    def place(self, path: FieldPath, title: str) -> None:
        super().place(path, title)
        for widget, name in ((self._fold, "optional"), (self._more, "rest"), (self._other, "other")):
            widget.setObjectName(f"{name}:{spell_path(path)}")
        for name, each in self.fields.items():
            each.place((*path, name), tr("inspector.part_of", field=title, part=name))

    def reveal(self, path: FieldPath) -> None:
        name = str(path[0]) if path else ""
        if name in self._schema.fields and (name not in self.fields or self.fields[name].isHidden()):
            self._in_view[name] = None
            self.display()
        if name in self.fields:
            self.fields[name].reveal(path[1:])

    def attach(self, button: QWidget) -> None:
        shown = [each for each in self.fields.values() if not each.isHidden()]
        if shown:
            button.setFixedHeight(20)
            shown[0].head.addWidget(button)
        else:
            self.head.addStretch()
            super().attach(button)

    def _folded(self) -> list[str]:
        return [name for name in self._schema.fields if name not in self._in_view]

    def _make_field(self, name: str) -> DescribedField:
        schema = self._schema.fields.get(name) or ValueSchema()
        is_credential = isinstance(schema, ApiParameter) and schema.credential
        about = tr("apis.credential") if is_credential else self._operation.help_for(name, schema)
        form = replace(self.context.form, words=lambda path: about if path[-1] == "help" else None)
        context = FieldContext(form, described_spec(name, schema), name, (*self.context.catalog_path, "fields", name))
        is_known = name in self._schema.fields or not self._schema.closed
        made = DescribedField(context, self.entries.get(name, ABSENT), known=is_known)
        made.edited.connect(partial(self._take, name))
        self._rows.addWidget(made)
        return made

    def _lay_out(self, order: list[QWidget]) -> None:
        if order != self._order:
            self._order = order
            for widget in (*order, self._more, self._other):
                self._rows.removeWidget(widget)
                self._rows.addWidget(widget)
            for link in (self._fold, self._more):
                self._rows.setAlignment(link, Qt.AlignmentFlag.AlignLeft)

    def _take(self, name: str, edit: FieldEdit) -> None:
        entries = {
            key: each for key, each in (self.entries | {name: self.fields[name].value}).items() if each is not ABSENT
        }
        if entries or self.entries:
            self.value = entries or self.nothing({})
        self.display()
        self.edited.emit(edit)

    def _toggle_fold(self) -> None:
        self._show(0 if self._unfolded else _PAGE)

    def _show_more(self) -> None:
        first_new = self._folded()[self._unfolded]
        self._show(self._unfolded + _PAGE)
        focus_first(self.fields[first_new])

    def _add_other(self) -> None:
        if name := self._other.text().strip():
            self._other.clear()
            self._in_view[name] = None
            self._show(self._unfolded)
            focus_first(self.fields[name])

    def _show(self, count: int) -> None:
        self._unfolded = count
        self.display()
        self.commit(self.value)
