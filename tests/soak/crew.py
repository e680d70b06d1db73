"""Real worker processes to kill and stall, and the server at which their requests are counted."""

import signal
import sys
import threading
import time
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from subprocess import PIPE

from loomwire_engine.service.installation import loomwire_command
from tests.forks import Fork


class Member:
    def __init__(self, lease, log):
        # Forked, so that a thousand kills cost no thousand launches. Attached, so that it ends with a killed soak.
        command = loomwire_command(sys.executable, "worker", "--attached", "--lease", f"{lease}s")
        with Path(log).open("ab") as errors:
            self.process = Fork(command, stdin=PIPE, stdout=PIPE, stderr=errors)
        self.has_begun, self.stalled = False, None
        self._listener = threading.Thread(target=self._listen)
        self._listener.start()

    def _listen(self):
        while self.process.stdout.read1():
            self.has_begun = True

    @property
    def is_working(self):
        return self.has_begun and not (self.stalled and self.stalled.is_alive())

    def stall(self, seconds):
        # A thread of its own ends the stall: the worker may hold a lock that the soak is waiting for.
        self.process.send_signal(signal.SIGSTOP)
        self.stalled = threading.Timer(seconds, self.process.send_signal, [signal.SIGCONT])
        self.stalled.start()

    def end(self, number):
        if self.stalled:
            self.stalled.join()
        self.process.send_signal(number)
        with self.process:
            self.process.wait(120)
            self._listener.join()


class Crew:
    def __init__(self, size, lease, log, random):
        self._lease, self._log, self._random = lease, log, random
        self._members = [Member(lease, log) for _ in range(size)]
        self.kills = self.stalls = self.deaths = 0

    def disturb(self, stall):
        """Kills a worker, or stalls it for half a lease to two. Only a worker that is at work counts."""
        working = [place for place, member in enumerate(self._members) if member.is_working]
        if len(working) < 2:
            return
        place = self._random.choice(working)
        if stall:
            self._members[place].stall(self._random.uniform(0.5, 2) * self._lease)
            self.stalls += 1
        else:
            self._replace(place)
            self.kills += 1

    def mend(self):
        """As a service manager would. One that starts while the database is down is refused, which is no death."""
        for place, member in enumerate(self._members):
            if member.process.poll() is not None:
                self.deaths += member.has_begun
                self._replace(place)

    def _replace(self, place):
        self._members[place].end(signal.SIGKILL)
        self._members[place] = Member(self._lease, self._log)

    def close(self):
        """Gently, so that a request which a stalled worker still had in hand is made, and counted."""
        for member in self._members:
            member.end(signal.SIGTERM)


class _Receiver(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        """A killed worker hangs up."""


@contextmanager
def receiver():
    """Gives its URL, and the count of requests by method and path."""
    received, lock = Counter(), threading.Lock()

    def answer(handler):
        with lock:
            received[handler.command, handler.path] += 1
        time.sleep(0.02)  # time for a kill to fall between a request and its answer
        handler.send_response(204)
        handler.end_headers()

    methods = {"do_GET": answer, "do_POST": answer, "log_message": lambda *_: None}
    with _Receiver(("127.0.0.1", 0), type("Handler", (BaseHTTPRequestHandler,), methods)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", received
        finally:
            server.shutdown()
