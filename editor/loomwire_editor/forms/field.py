"""An editor with its title above it, and its help, findings and preview below."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from PySide6.QtWidgets import QWidget

from loomwire_editor.forms.controls import Link
from loomwire_editor.forms.editor import ABSENT, Edit, Editor, Setting, discard
from loomwire_editor.forms.preview import preview
from loomwire_editor.widgets.basic import Caption, restyle
from loomwire_editor.widgets.focus import focus_first, holds_focus
from loomwire_engine.kinds.base.fields import FieldPath, FieldSpec, Role
from loomwire_engine.validation import Finding, Severity
from loomwire_engine.values.shape import spell_path
from loomwire_i18n import tr

_TEXT_OR_LITERAL = (str, int, bool, Decimal)
_TYPES: dict[Role, tuple[type, ...]] = {
    Role.CONDITION: _TEXT_OR_LITERAL,
    Role.EXPRESSION: _TEXT_OR_LITERAL,
    Role.TEXT: _TEXT_OR_LITERAL,
    Role.PROSE: _TEXT_OR_LITERAL,
    Role.FLAG: (bool,),
    Role.INTEGER: (int,),
    Role.NUMBER: (int, Decimal, str),  # a text while it is being typed
    Role.LIST: (list,),
    Role.MAP: (dict,),
    Role.RECORD: (dict,),
}


def fits(spec: FieldSpec, value: Any) -> bool:
    """Whether the role's own editor can show the value whole."""
    if value is ABSENT or value is None or spec.role in (Role.TEMPLATE, Role.DATA):
        return True
    if spec.role is Role.CHOICE:
        return isinstance(value, str) and value.casefold() in map(str.casefold, spec.choices)
    return type(value) in _TYPES.get(spec.role, (str,))


class Field(Editor):
    """A value of the wrong shape, or under a key that is not `known`, is shown as data with a way to remove it."""

    def __init__(self, setting: Setting, value: Any = ABSENT, *, known: bool = True) -> None:
        super().__init__(setting)
        self.value, self._known = value, known
        self._attached: list[QWidget] = []
        self.column.setSpacing(5)
        self.heading = Caption("" if setting.is_item else setting.title, "heading")
        self.heading.setProperty("nested", len(setting.words_at) > 2)
        self.head.addWidget(self.heading, 1)
        self._finding, self._note = Caption(look="danger"), Caption()
        self._remove: Link | None = None
        # The help of something tall is read before it.
        is_tall = setting.spec.role in (Role.LIST, Role.MAP, Role.RECORD)
        for caption in (self._note, self._finding) if is_tall else (self._finding, self._note):
            self.column.addWidget(caption)
        self._install()

    def display(self) -> None:
        if self._is_odd() == (self._remove is not None):
            self.editor.load(self.value)
            return
        had_focus = holds_focus(self)
        replaced = [self.editor, *([self._remove] if self._remove else [])]
        self._install()
        if had_focus:
            focus_first(self.editor)
        for widget in replaced:
            discard(widget)

    def parts(self) -> Sequence[Editor]:
        return (self.editor,)

    def place(self, path: FieldPath, title: str) -> None:
        self.path = path
        self.editor.place(path, title)
        if self._remove:
            self._remove.setObjectName(f"remove:{spell_path(path)}")

    def reveal(self, path: FieldPath) -> None:
        self.editor.reveal(path)

    def attach(self, button: QWidget) -> None:
        self._attached.append(button)
        self.editor.attach(button)

    def annotate(self, findings: Sequence[Finding]) -> None:
        """Shows the findings that belong here. Without any, the preview, and without that the help."""
        editor, setting = self.editor, self.setting
        complaint = editor.complaint()
        messages = [complaint] if complaint else list(dict.fromkeys(self._message(each) for each in findings))
        is_error = bool(complaint) or any(each.severity is Severity.ERROR for each in findings)
        look = "danger" if is_error else "warning"
        self._finding.say("\n".join(messages))
        if messages and self._finding.property("look") != look:
            restyle(self._finding, "look", look)
        has_help = not (setting.is_item or setting.depth)
        note = None if messages else editor.remark() or preview(editor.setting, self.value)
        self._note.say(note or (setting.words("help") if has_help else None))
        editor.control.setAccessibleDescription("\n".join(messages) or setting.words("help") or "")
        if editor.box:
            editor.box.underline((each.span, each.severity) for each in findings if each.span)
            if (editor.box.property("finding") or "") != (state := look if messages else ""):
                restyle(editor.box, "finding", state)

    def _message(self, finding: Finding) -> str:
        own = finding.path == self.path and not self.setting.is_item
        return finding.message_naming(self.setting.title, self.setting.form.words) if own else finding.message

    def _is_odd(self) -> bool:
        return not (self._known and fits(self.setting.spec, self.value))

    def _install(self) -> None:
        setting, odd = self.setting, self._is_odd()
        self.editor = setting.form.make(setting.as_data() if odd else setting, self.value)
        self.editor.edited.connect(self._take)
        if self.editor.setting.spec.role is Role.FLAG and setting.spec.default is not None:
            self.head.addWidget(self.editor)
        else:
            self.column.insertWidget(self.column.indexOf(self._finding), self.editor)
        self._remove = Link(tr("inspector.remove_value"), "delete-outline") if odd else None
        if self._remove:
            self._remove.clicked.connect(self._clear)
            self.column.addWidget(self._remove)
        for button in self._attached:
            self.editor.attach(button)
        if self.isVisible():
            self.editor.show()

    def _take(self, edit: Edit) -> None:
        self.value = self.editor.value
        self.edited.emit(edit)

    def _clear(self) -> None:
        self.load(ABSENT)
        self.commit(ABSENT)


def fields_in(editor: Editor) -> Iterator[Field]:
    """Outer ones first."""
    if isinstance(editor, Field):
        yield editor
    for part in editor.parts():
        yield from fields_in(part)


def field_at(root: Editor, path: FieldPath) -> Field | None:
    """The innermost field on the way to `path` that is not folded away."""
    on_the_way = [each for each in fields_in(root) if each.path == path[: len(each.path)] and each.isVisibleTo(root)]
    return max(on_the_way, key=lambda field: len(field.path), default=None)


def annotate_fields(root: Editor, findings: Sequence[Finding] = ()) -> list[Finding]:
    """Gives each field its findings, and returns those that belong to none."""
    homes = [(field_at(root, finding.path), finding) for finding in findings]
    for field in fields_in(root):
        field.annotate([finding for home, finding in homes if home is field])
    return [finding for home, finding in homes if home is None]
