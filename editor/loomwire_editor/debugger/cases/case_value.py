"""The editor of one of a case's values."""

from loomwire_editor.forms.values import ValueEditor
from loomwire_engine.debug.masked_edit import MaskedEdit
from loomwire_engine.values import Json


class CaseValueEditor(ValueEditor):
    """A file shows as its facts, and stays a file for as long as those are left alone."""

    _draft = MaskedEdit(None, None, "", hides=False)

    def value(self) -> Json:
        return self._draft.meaning(super().value())

    def set_value(self, value: Json) -> None:
        self._draft = MaskedEdit(value, value, "", hides=False)
        super().set_value(self._draft.offered)
