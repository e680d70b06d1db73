"""The exceptions with which a kind fails. Any other `Refusal` is an error with no data."""

from datetime import timedelta

from loomwire_engine.values import Json
from loomwire_i18n import Reason, Refusal


class Error(Refusal):
    """The machinery failed. `reason` is a `Reason`, or a code with a `message` in one language."""

    def __init__(
        self,
        reason: Reason | str,
        data: Json = None,
        *,
        message: str | None = None,
        retry_after: timedelta | None = None,
    ) -> None:
        super().__init__(Reason.from_code(reason) if isinstance(reason, str) else reason)
        self.data, self.message, self.retry_after = data, message, retry_after


class Fault(Error):
    """An answer that the other side meant to give."""
