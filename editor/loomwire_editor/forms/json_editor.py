"""The editor of a value of any JSON type."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from loomwire_editor.forms.controls import LinkButton, MenuButton, SegmentedControl
from loomwire_editor.forms.editor import ABSENT, FieldContext, FieldEdit, FieldEditor, discard
from loomwire_editor.forms.text.code_box import CodeBox
from loomwire_editor.forms.text.syntax import Syntax
from loomwire_editor.widgets.basic import Caption
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.widgets.focus import focus_first, holds_focus
from loomwire_editor.widgets.icons import icon
from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base.fields import FieldPath, FieldSpec, Role
from loomwire_engine.values import Json, JsonType, dump_json, json_type, parse_json
from loomwire_engine.values.shape import spell_path
from loomwire_i18n import Refusal, tr

_ICONS = {
    JsonType.TEXT: "format-text",
    JsonType.NUMBER: "pound",
    JsonType.BOOLEAN: "toggle-switch-outline",
    JsonType.LIST: "format-list-bulleted",
    JsonType.OBJECT: "code-braces",
    JsonType.NULL: "circle-off-outline",
}
_ROLES = {JsonType.LIST: Role.LIST, JsonType.OBJECT: Role.MAP}
_LITERAL = re.compile(r"true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_LOOSE_NUMBER = re.compile(r"\s*\+?(-?)0*([0-9]*)(?:\.([0-9]*))?([eE][+-]?[0-9]+)?\s*")
_OPENS_OBJECT = re.compile(r'[\s\[]*\{\s*"')
_STRING_OR_TEMPLATE = re.compile(r'"(?:[^"\\]|\\.)*+"?|(\{\{(?:(?!\{\{).)*?\}\})', re.DOTALL)
_DEEPEST_INDENT = 4
_FOLDED_FROM_DEPTH = 2


class JsonEditor(FieldEditor):
    """Edits a value of any JSON type.

    Until a type is chosen, `5`, `true` or JSON for a list or an object gives that value, and anything else text.
    """

    def __init__(self, context: FieldContext, only: JsonType | None = None) -> None:
        super().__init__(context)
        self._only = self._expected = self._chosen = only
        self._shown_type = JsonType.TEXT  # which control shows
        self._inner: FieldEditor | None = None  # of a list or an object, built when it is first unfolded
        self._unfolded = False
        self._former: dict[JsonType, Json] = {}  # what it held before each change of type since the last edit
        self._text: CodeBox = self.add_box(Syntax.of(context.spec.role))
        self._text.typed.connect(self._take_text)
        self._truth = SegmentedControl({"true": tr("inspector.true"), "false": tr("inspector.false")})
        self._truth.chosen.connect(self._take_truth)
        self._null = Caption(tr("inspector.type.null"), "muted")
        self._fold = LinkButton("", "chevron-down")
        self._fold.clicked.connect(self._toggle_fold)
        self._types = MenuButton(_ICONS[JsonType.TEXT])
        self._types.opening.connect(self._fill_menu)
        for widget in (self._truth, self._null, self._fold):
            self.head.addWidget(widget, 1)
        self.attach(self._types)
        self._types.setVisible(only is None)
        self.display()

    def expect(self, expected: JsonType) -> None:
        """The type to offer while there is no value, and to read typed text as."""
        if expected is not self._expected:
            self._expected = expected
            self.display()

    def display(self) -> None:
        value, self._former = self.value, {}
        actual = None if value is ABSENT or (value is None and self._only) else json_type(value)
        is_ambiguous = isinstance(value, str) and not isinstance(_read(value, None), str)
        self._chosen = self._expected or (JsonType.TEXT if is_ambiguous else None)
        self._show(actual or self._expected or JsonType.TEXT)

    def parts(self) -> Sequence[FieldEditor]:
        return (self._inner,) if self._inner else ()

    def place(self, path: FieldPath, title: str) -> None:
        if self._inner:
            self._inner.place(path, title)
        for widget in (self._text, self._truth, self._null, self._fold):
            widget.setObjectName("")
        self._text.setAccessibleName(title)
        super().place(path, title)
        kind = self._shown_type if self.value is ABSENT or self._only else json_type(self.value)
        self._types.show_icon(_ICONS[kind])
        self._types.setObjectName(f"type:{spell_path(path)}")
        self._types.setAccessibleName(tr("inspector.type_of", field=title, type=_type_names()[kind]))
        self._types.setToolTip(tr("inspector.type_is", type=_type_names()[kind]))

    def reveal(self, path: FieldPath) -> None:
        if path and self._shown_type in _ROLES:
            self._unfolded = True
            self._show(self._shown_type)
            assert self._inner
            self._inner.reveal(path)

    def input_error(self) -> str | None:
        wrong = self._chosen is JsonType.NUMBER and isinstance(self.value, str) and "{{" not in self.value
        return tr("inspector.needs_number") if wrong and self.value else None

    def _show(self, shown_type: JsonType) -> None:
        had_focus = holds_focus(self)
        if shown_type is not self._shown_type:
            self._unfolded |= self.context.depth < _FOLDED_FROM_DEPTH
            if self._inner:
                discard(self._inner)
                self._inner = None
        self._shown_type = shown_type
        if shown_type in _ROLES:
            self._show_collection()
        is_text = shown_type in (JsonType.TEXT, JsonType.NUMBER)
        self._text.set_text(to_text(self.value) if is_text and self.value is not ABSENT else "")
        self._truth.show_choice(to_text(self.value) if isinstance(self.value, bool) else None)
        self._null.setText(tr("inspector.not_set") if self.value is ABSENT else tr("inspector.type.null"))
        faces = {JsonType.BOOLEAN: self._truth, JsonType.NULL: self._null, **dict.fromkeys(_ROLES, self._fold)}
        shown = faces.get(shown_type, self._text)
        changed = shown.isHidden()
        for widget in (self._text, self._truth, self._null, self._fold):
            widget.setVisible(widget is shown and not (self._only in _ROLES and shown_type is self._only))
        self.box = self._text if is_text else None
        self.control = self._inner or shown
        if had_focus and changed and not holds_focus(self.control):
            focus_first(self)

    def _show_collection(self) -> None:
        if self._unfolded and self._inner is None:
            spec = self.context.spec
            inner = FieldSpec(_ROLES[self._shown_type], when=spec.when, required=True, item=FieldSpec(spec.role))
            self._inner = self.context.form.make(replace(self.context, spec=inner), self.value)
            self._inner.edited.connect(self._take_inner)
            indented = not self._only and self.context.depth < _DEEPEST_INDENT
            set_margins(self._inner.column, 8 if indented else 0, 0, 0, 0)
            self.column.addWidget(self._inner)
        if self._inner:
            self._inner.load(self.value)
            self._inner.setVisible(self._unfolded)
        count = len(self.value) if isinstance(self.value, list | dict) else 0
        is_list = self._shown_type is JsonType.LIST
        summary = tr("inspector.list_of", count=count) if is_list else tr("inspector.object_of", count=count)
        summary = tr("inspector.not_set") if self.value is ABSENT else summary
        self._fold.show_as(summary, "chevron-down" if self._unfolded else "chevron-right")

    def _toggle_fold(self) -> None:
        self._unfolded = not self._unfolded
        self._show(self._shown_type)
        self.commit(self.value)

    def _take_inner(self, edit: FieldEdit) -> None:
        assert self._inner
        self.value, self._former = self._inner.value, {}
        self._show_collection()
        self.edited.emit(edit)

    def _take_truth(self, key: str) -> None:
        self._former = {}
        self.commit(key == "true")

    def _take_text(self) -> None:
        text, merge_key, self._former = self._text.text(), self._text.merge_key, {}
        self.value = _read(text, self._chosen) if text else self.nothing("")
        # JSON that is being typed stays in its box, which would else vanish at a closing bracket.
        if isinstance(self.value, list | dict) and text.strip() == QGuiApplication.clipboard().text().strip():
            self._unfolded = True
            self._show(json_type(self.value))
        self.commit(self.value, merge_key)

    def _fill_menu(self, menu: QMenu) -> None:
        for each, name in _type_names().items():
            menu.addAction(icon(_ICONS[each]), name, partial(self._choose, each))
        if not self.context.spec.required and self.value is not ABSENT:
            menu.addSeparator()
            menu.addAction(icon("delete-outline"), tr("inspector.remove_value"), self._clear)

    def _choose(self, chosen: JsonType) -> None:
        if self.value is not ABSENT:
            self._former[json_type(self.value)] = self.value
        self.value = self._former[chosen] if chosen in self._former else _convert(self.value, chosen)
        self._chosen, self._unfolded = chosen, True
        self._show(chosen)
        self.commit(self.value)
        if focus_first(self) is self._text:
            self._text.selectAll()

    def _clear(self) -> None:
        self.load(ABSENT)
        self.commit(ABSENT)


def _type_names() -> dict[JsonType, str]:
    return {
        JsonType.TEXT: tr("inspector.type.text"),
        JsonType.NUMBER: tr("inspector.type.number"),
        JsonType.BOOLEAN: tr("inspector.type.boolean"),
        JsonType.LIST: tr("inspector.type.list"),
        JsonType.OBJECT: tr("inspector.type.object"),
        JsonType.NULL: tr("inspector.type.null"),
    }


def _read(text: str, chosen: JsonType | None) -> Json:
    with suppress(Refusal):
        if chosen is JsonType.NUMBER and (found := _LOOSE_NUMBER.fullmatch(text)) and re.search("[0-9]", text):
            sign, whole, fraction, exponent = found.groups("")
            return parse_json(f"{sign}{whole or 0}{fraction and '.'}{fraction}{exponent}")
        if chosen is None and _LITERAL.fullmatch(text):
            return parse_json(text)
    if chosen in (None, *_ROLES) and (collection := _collection_in(text)) is not None:
        return collection
    return text


def _collection_in(text: str) -> list[Json] | dict[str, Json] | None:
    """The list or object that a text spells. In an object a bare `{{ }}` may stand for a value; `[{{ n }}]` is text."""
    if not text.lstrip().startswith(("[", "{")):
        return None
    if _OPENS_OBJECT.match(text):
        text = _STRING_OR_TEMPLATE.sub(lambda found: dump_json(found[1]) if found[1] else found[0], text)
    with suppress(Refusal):
        if isinstance(value := parse_json(text), list | dict):
            return value
    return None


def _convert(value: Any, to: JsonType) -> Json:
    """Keeps what it can of the old value."""
    if value is not ABSENT and json_type(value) is to:
        return value  # type: ignore[no-any-return]
    if isinstance(value, str) and (collection := _collection_in(value)) is not None:
        return [collection] if to is JsonType.LIST and isinstance(collection, dict) else _convert(collection, to)
    inside = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else [value]
    kept = [each for each in inside if each not in (ABSENT, None, "")]
    if to is JsonType.LIST:
        return kept
    if to is JsonType.OBJECT:
        only = kept[0] if len(kept) == 1 else None
        return only if isinstance(only, dict) else {str(number): each for number, each in enumerate(kept, 1)}
    text = to_text(kept[0]) if len(kept) == 1 else ""
    if to is JsonType.TEXT:
        return dump_json(value) if kept[1:] or (value and isinstance(value, dict)) else text
    if to is JsonType.NUMBER:
        number = _read({"true": "1"}.get(text, text), JsonType.NUMBER)
        return 0 if isinstance(number, str) else number
    return text.strip().lower() in ("true", "1") if to is JsonType.BOOLEAN else None
