"""The form for a run's input."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from loomwire_editor.look.dialogs import Dialog, choose_file
from loomwire_editor.look.forms import scrolling
from loomwire_editor.look.scroller import Scroller
from loomwire_editor.look.widgets import Button, Label
from loomwire_editor.runs.hub import Hub
from loomwire_editor.runs.starting.input_field import InputField
from loomwire_engine.kinds.trigger import TriggerConfig
from loomwire_engine.values import Json, JsonType, json_type
from loomwire_engine.values.typed import read_input
from loomwire_i18n import Reason, Refusal, tr

_WHOLE = "input"


class InputDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        hub: Hub,
        trigger: TriggerConfig,
        folder: Path,
        action: str,
        then: Callable[[Json], object],
    ) -> None:
        super().__init__(parent, tr("runs.input.title"))
        self.setObjectName("run_input")
        self.resize(540, 240)
        self._hub, self._trigger, self._folder, self._then = hub, trigger, folder, then
        self._loading = self._start_when_loaded = False
        self._fields = {each.name: InputField(each.name, JsonType(each.type)) for each in trigger.inputs}
        self._fields = self._fields or {_WHOLE: InputField(_WHOLE, None)}
        self._problem = Label(look="danger", wrap=True)
        self._problem.setObjectName("input_problem")
        self._scroller = self._arrange_fields()
        load = Button(tr("runs.input.load"), icon_name="file-upload-outline")
        load.setObjectName("load_input")
        load.setAutoDefault(False)
        load.clicked.connect(self._choose_file)
        self.body.addWidget(self._scroller, 1)
        self.body.addWidget(self._problem)
        self._buttons.insertWidget(0, load)
        self.add_button(tr("button.cancel"), "plain", self.reject)
        self.add_button(action, "primary", self._start).setObjectName("start_run")
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self._start)
        self.fill({})

    def fill(self, given: Json) -> None:
        """What it leaves out gets its default."""
        declared, named = self._trigger.inputs, self._by_name(given)
        for each in declared:
            value = named.get(each.name, each.default) if isinstance(named, dict) else each.default
            self._fields[each.name].set_value(value if each.accepts(value) else each.default)
        if not declared:
            self._fields[_WHOLE].set_value(given)
        self._problem.hide()
        QTimer.singleShot(0, self, self._fit)  # once the fields are laid out
        next(iter(self._fields.values())).setFocus()

    def complain(self, reason: Reason) -> None:
        self._loading = self._start_when_loaded = False
        self._problem.setText(str(reason))
        self._problem.show()
        QTimer.singleShot(0, self, self._fit)

    def _arrange_fields(self) -> Scroller:
        for field in self._fields.values():
            field.edited.connect(self._problem.hide)
        return scrolling(*self._fields.values(), spacing=14)

    def _fit(self) -> None:
        """Grows to hold the form, as far as the window behind it."""
        form, behind = self._scroller.widget(), self.parentWidget()
        assert form
        assert behind
        wanted = self.height() - self._scroller.height() + form.sizeHint().height() + 8
        self.resize(self.width(), max(self.height(), min(wanted, behind.height() - 80)))

    def _by_name(self, given: Json) -> Json:
        """A bare list is meant for the flow's one list."""
        lists = [each.name for each in self._trigger.inputs if JsonType(each.type) is JsonType.LIST]
        return {lists[0]: given} if json_type(given) is JsonType.LIST and len(lists) == 1 else given

    def _choose_file(self) -> None:
        choose_file(self, tr("runs.input.load"), {"JSON": ".json"}, self._load, self._folder)

    def _load(self, path: Path) -> None:
        self._loading = True
        self._hub.do(partial(read_input, path), self._take_loaded, self.complain, self)

    def _take_loaded(self, given: Json) -> None:
        """What fits is filled in, and the first thing that does not is named."""
        self._loading = False
        if isinstance(self._by_name(given), dict) or not self._trigger.inputs:
            self.fill(given)
        if self._admits(self._by_name(given)) and self._start_when_loaded:
            self._start()

    def _given(self) -> Json:
        if not self._trigger.inputs:
            return self._fields[_WHOLE].value()
        given = {}
        for each in self._trigger.inputs:
            field = self._fields[each.name]
            unset = field.value() is None or (not each.required and each.default is None and field.is_blank())
            if not unset:
                given[each.name] = field.value()
        return given

    def _admits(self, given: Json) -> bool:
        try:
            self._trigger.admit(given)
        except Refusal as refusal:
            self.complain(refusal.reason)
            detail = refusal.reason.values.get("detail")
            if isinstance(detail, Reason) and (field := self._fields.get(str(detail.values.get("name")))):
                self._scroller.ensureWidgetVisible(field)
                field.setFocus()
            return False
        return True

    def _start(self) -> None:
        self._start_when_loaded = self._loading
        if not self._loading and self.isVisible() and self._admits(given := self._given()):
            self.accept()
            self._then(given)
