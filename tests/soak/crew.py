"""Real worker processes to kill and stall, and the server at which their requests are counted."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from loomwire_engine import cli

# Workers are forked from a process that has imported all they need, so that a thousand kills cost no thousand launches.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.soak.imports"])


def _work(lease, environment, log, leash, voice):
    os.environ.clear()
    os.environ.update(environment)
    with Path(log).open("ab") as errors:
        for number, stream in enumerate((leash, voice, errors)):
            os.dup2(stream.fileno(), number)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115 (for as long as the process lives)
    # Attached, so that it does not outlive a soak that is itself killed.
    sys.exit(cli.main(["worker", "--attached", "--lease", f"{lease}s"]))


class Member:
    def __init__(self, lease, log):
        (leash, self._leash), (self._voice, voice) = _FORKS.Pipe(duplex=False), _FORKS.Pipe(duplex=False)
        self.process = _FORKS.Process(target=_work, args=(lease, dict(os.environ), log, leash, voice))
        with leash, voice:
            self.process.start()
        self.has_begun, self.stalled = False, None
        self._listener = threading.Thread(target=self._listen)
        self._listener.start()

    def _listen(self):
        while os.read(self._voice.fileno(), 4096):
            self.has_begun = True

    @property
    def is_working(self):
        return self.has_begun and not (self.stalled and self.stalled.is_alive())

    def _signal(self, number):
        with suppress(ProcessLookupError):
            if self.process.is_alive():
                os.kill(self.process.pid, number)

    def stall(self, seconds):
        # A thread of its own ends the stall: the worker may hold a lock that the soak is waiting for.
        self._signal(signal.SIGSTOP)
        self.stalled = threading.Timer(seconds, self._signal, [signal.SIGCONT])
        self.stalled.start()

    def end(self, number):
        if self.stalled:
            self.stalled.join()
        self._signal(number)
        self.process.join(120)
        assert not self.process.is_alive()
        self._listener.join()
        self._leash.close()
        self._voice.close()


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
            if not member.process.is_alive():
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
