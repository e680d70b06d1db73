"""A store whose worker is stopped, is frozen or loses its connection at one of its commits."""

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


class FreezingStore(Store):
    def freeze(self, commit, *, after, meanwhile):
        """Never inside a transaction, where the lock would keep all others out."""
        self._commits_left, self._after, self._meanwhile = commit, after, meanwhile
        self.struck = False

    @contextmanager
    def write(self):
        self._commits_left -= 1
        due = self._commits_left == 0
        self.struck |= due
        if due and not self._after:
            self._meanwhile()
        with super().write() as connection:
            yield connection
        if due and self._after:
            self._meanwhile()
