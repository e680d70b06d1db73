"""What all the routes of one listener share."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from loomwire_engine.store.database import Store
from loomwire_i18n import Reason, Refusal

if TYPE_CHECKING:
    from starlette.requests import Request

    from loomwire_engine.runtime.worker import Worker

_PUBLIC_URL = re.compile(r"https?://(?:[\w.-]+|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?(?:/[a-z0-9._~-]+)*", re.IGNORECASE)


@dataclass(frozen=True)
class Site:
    store: Store
    worker: "Worker | None" = None  # of this process
    public_url: str | None = None  # as `checked_public_url` gives it

    @staticmethod
    def of(request: "Request") -> "Site":
        site: Site = request.app.state.site
        return site

    def on_queued(self) -> None:
        """A run is due, and need not wait for the worker's next poll."""
        if self.worker:
            self.worker.nudge()

    @property
    def prefix(self) -> str:
        """The public address's path, with which every link begins."""
        return urlsplit(self.public_url or "").path


def checked_public_url(text: str) -> str:
    """With no slash at its end. Raises `Refusal`."""
    url = text.strip().rstrip("/")
    if not _PUBLIC_URL.fullmatch(url):
        raise Refusal(Reason("public_url_invalid"))
    scheme, _, rest = url.partition(":")
    return f"{scheme.lower()}:{rest}"
