"""A dialog whose form goes to the store. If that refuses, it says why and keeps what was typed."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtWidgets import QVBoxLayout, QWidget

from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Caption
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_editor.widgets.focus import focus_first
from loomwire_editor.widgets.forms import add_field
from loomwire_engine.validation import FlowInvalid, Severity
from loomwire_i18n import Reason, Refusal, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Session

W = TypeVar("W", bound=QWidget)
_WIDTH = 480


class RequestDialog(Dialog):
    def __init__(self, parent: QWidget, client: StoreClient, title: str, verb: str) -> None:
        super().__init__(parent, title)
        self.client, self._sending = client, False
        self.trouble = Caption(look="danger")
        self.trouble.setObjectName("trouble")
        column = self.layout()
        assert isinstance(column, QVBoxLayout)
        column.insertWidget(column.count() - 1, self.trouble)
        self.setMinimumWidth(_WIDTH)
        self.resize(_WIDTH, 0)
        self.cancel = self.add_button(tr("button.cancel"), "plain", self.reject)
        self.confirm = self.add_button(verb, "primary", self.submit)
        self.confirm.setObjectName("confirm")

    def submit(self) -> None:
        raise NotImplementedError

    def explain(self, text: str) -> None:
        self.body.addWidget(Caption(text, "muted"))

    def add_field(self, title: str, control: W, hint: str = "") -> W:
        return add_field(self.body, title, control, hint)

    def send(self, work: "Callable[[Session], Any]", then: Callable[[Any], object] | None = None) -> None:
        """Closes the dialog once the work is done, unless there is a `then`."""

        def done(result: object) -> None:
            self._sending = False
            if then:
                then(result)
            else:
                self.accept()

        if not self._sending:
            self._sending = True
            self.client.request(lambda session: _naming_errors(work, session), done, self.complain, self)

    def complain(self, reason: Reason | str) -> None:
        self._sending = False
        self.trouble.say(str(reason))
        self.fit()

    def fit(self) -> None:
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def focus_form(self) -> None:
        focus_first(self)

    def open(self) -> None:
        self.focus_form()
        super().open()
        self.fit()


def _naming_errors(work: "Callable[[Session], object]", session: "Session") -> object:
    try:
        return work(session)
    except FlowInvalid as invalid:
        first = next(finding for finding in invalid.findings if finding.severity is Severity.ERROR)
        raise Refusal(Reason("flow_invalid_first", summary=invalid.reason, error=first.message)) from None
