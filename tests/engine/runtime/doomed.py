"""A store whose worker is stopped, or loses its connection, at one of its commits."""

from contextlib import contextmanager

from loomwire_engine.store.database import Store, StoreError
from loomwire_engine.store.queue import ClaimLost
from loomwire_i18n import Reason


class Died(ClaimLost):
    """Unwinds a worker's threads, which write nothing on the way. The soak test kills real processes."""


class DoomedStore(Store):
    def doom(self, commit, *, after, fatal):
        self._commits_left, self._after, self._fatal = commit, after, fatal
        self.struck = False

    @contextmanager
    def connect(self):
        if self.struck and self._fatal:
            raise Died
        with super().connect() as connection:
            yield connection

    @contextmanager
    def write(self):
        with super().write() as connection:
            yield connection
            self._commits_left -= 1
            due = self._commits_left == 0
            if due and not self._after:
                self._strike()
        if due:
            self._strike()

    def _strike(self):
        self.struck = True
        raise Died if self._fatal else StoreError(Reason("store_locked", store=self.name))
