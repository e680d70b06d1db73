"""The form of a node that calls an operation of a described API."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu

from loomwire_editor.forms.apis.choosing import choose_operation
from loomwire_editor.forms.apis.fields import DescribedField, described_form, described_spec
from loomwire_editor.forms.config import ConfigEditor
from loomwire_editor.forms.connections.field import ConnectionEditor
from loomwire_editor.forms.controls import LinkButton
from loomwire_editor.forms.editor import ABSENT, FieldContext, FieldEdit, FieldEditor, FormContext, discard, identical
from loomwire_editor.forms.field import FormField
from loomwire_editor.inspector.kind_forms.info_card import InfoCard
from loomwire_editor.widgets.direction import popup_below
from loomwire_engine.flow import Node
from loomwire_engine.kinds.base import Kind
from loomwire_engine.openapi.library import known_apis
from loomwire_engine.openapi.operation import ApiOperation, ValueSchema, ValueType, operation_in
from loomwire_i18n import tr

_IN_VIEW = ("operation", "connection", "params", "body", "save_as")


class _OperationCard(FieldEditor):
    """Says which operation it is, and lets the user choose another."""

    chosen = Signal(object)  # Node

    def __init__(self, context: FieldContext) -> None:
        super().__init__(context)
        self.connection = ""  # the node's
        self._card = InfoCard("operation_card")
        self._service, self._request = self._card.add("heading"), self._card.add("plain")
        self._about, self._deprecated = self._card.add("caption"), self._card.add("warning")
        self._request.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.control = self._choose = LinkButton("", "magnify")
        self._choose.clicked.connect(self._offer_apis)
        self.column.addWidget(self._card)
        self.column.addWidget(self._choose, 0, Qt.AlignmentFlag.AlignLeft)
        self.display()

    def display(self) -> None:
        operation = operation_in({"operation": self.value})
        self._card.setVisible(operation is not None)
        self._choose.show_as(tr("apis.choose_another") if operation else tr("apis.choose"), "magnify")
        if operation:
            self._service.say(operation.service)
            # A long path may wrap after any slash.
            self._request.say(f"{operation.method} {operation.path}".replace("/", "/\u200b"))
            self._about.say(operation.about)
            self._deprecated.say(tr("apis.deprecated") if operation.deprecated else "")

    def _offer_apis(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        choose = partial(choose_operation, self, connections=self.context.form.connections, then=self.chosen.emit)
        operation = operation_in({"operation": self.value})
        for api in known_apis():
            kept = self.connection if operation and operation.service == api.title and not operation.own_server else ""
            menu.addAction(api.title.replace("&", "&&"), partial(choose, api, connection=kept))
        menu.addSeparator()
        menu.addAction(tr("apis.add"), partial(choose, None))
        popup_below(menu, self._choose)


def _make(usual: FormContext, context: FieldContext, value: Any) -> FieldEditor:
    if context.catalog_path != ("fields", "operation"):
        return usual.make(context, value)
    (card := _OperationCard(context)).load(value)
    return card


class OperationEditor(ConfigEditor):
    retitled = Signal(object, object, object)  # the old operation's title, the new one's, and the edit's merge key

    def __init__(self, form: FormContext, kind: Kind[Any], title: str) -> None:
        super().__init__(replace(form, make=partial(_make, form), words=partial(_words, form)), kind, title)
        self._usual = {name: self.fields[name].context for name in ("params", "body")}
        self._described: Any = ABSENT
        self._operation: ApiOperation | None = None
        card = self.fields["operation"].editor
        assert isinstance(card, _OperationCard)
        card.chosen.connect(self._take_operation)
        self._card = card

    def display(self) -> None:
        if not identical(described := self.entries.get("operation", ABSENT), self._described):
            self._described, self._operation = described, operation_in(self.entries)
            for name, context in self._usual.items():
                discard(self.fields[name])
                self.fields[name] = self._add(self.known, self._described_field(name, context))
        super().display()
        self._card.connection = named if isinstance(named := self.entries.get("connection"), str) else ""
        if isinstance(connection := self.fields["connection"].editor, ConnectionEditor):
            server = self._operation.server.model_dump(exclude_defaults=True) if self._operation else {}
            connection.suggest = server.copy

    def _less_used(self, used: list[str]) -> list[str]:
        return [name for name in used if name not in (*_IN_VIEW, *self._had_value)]

    def _described_field(self, name: str, context: FieldContext) -> FormField:
        operation = self._operation
        if operation is None or not (operation.params if name == "params" else operation.body):
            return FormField(context)
        parameters = ValueSchema(type=ValueType.OBJECT, required=True, fields={**operation.params}, closed=True)
        schema = (name == "body" and operation.body) or parameters
        form = replace(
            described_form(context.form, operation), words=lambda path: schema.help if path[-1] == "help" else None
        )
        return DescribedField(replace(context, form=form, spec=replace(described_spec(name, schema), required=True)))

    def _take_operation(self, node: Node) -> None:
        """What was filled in stays, where the new operation has a field of that name."""
        old, new = self._operation, operation_in(node.config)
        assert new
        changes = dict(node.config)
        for name, fields in (("params", new.params), ("body", new.body.fields if new.body else {})):
            given = self.entries.get(name)
            kept = {key: each for key, each in given.items() if key in fields} if isinstance(given, dict) else {}
            changes[name] = node.config.get(name, {}) | kept or ABSENT
        changes |= dict.fromkeys(self._kind.unused_fields(node.config), ABSENT)
        is_same = old is not None and (old.service, old.id) == (new.service, new.id)
        changes["paging"] = (self.entries if is_same else node.config).get("paging", ABSENT)
        step = object()
        self.store(changes, FieldEdit(self.fields["operation"].context.title, ("operation",), step))
        self.retitled.emit(old and old.title, new.title, step)


def _words(usual: FormContext, path: tuple[str, ...]) -> str | None:
    """The card speaks for itself."""
    return None if path == ("fields", "operation", "help") else usual.words(path)
