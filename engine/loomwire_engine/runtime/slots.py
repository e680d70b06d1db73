"""Bounds how many actions a worker has under way."""

import threading
from collections import deque
from collections.abc import Callable


class SlotRequest:
    def __init__(self, on_granted: Callable[[], object]) -> None:
        self.granted, self.on_granted = False, on_granted


class Slots:
    """First come, first served. A run has one request open at a time, so a wide loop takes turns with the others."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._waiting: deque[SlotRequest] = deque()
        self._lock = threading.Lock()

    def request(self, on_granted: Callable[[], object]) -> SlotRequest:
        """`on_granted` is called only if the request has had to wait."""
        made = SlotRequest(on_granted)
        with self._lock:
            if self._free:
                self._free -= 1
                made.granted = True
            else:
                self._waiting.append(made)
        return made

    def release(self, request: SlotRequest) -> None:
        """Gives its slot back, or withdraws it."""
        with self._lock:
            if not request.granted:
                self._waiting.remove(request)
            elif self._waiting:
                following = self._waiting.popleft()
                following.granted = True
                following.on_granted()
            else:
                self._free += 1
