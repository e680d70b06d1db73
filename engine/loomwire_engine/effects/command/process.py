"""Runs one process within a deadline and a limit on its output."""

import io
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from enum import Enum, auto
from pathlib import Path
from typing import IO

from loomwire_engine.effects.command.sessions import GRACE_SECONDS
from loomwire_engine.effects.command.system import Tether
from loomwire_engine.effects.spool import Spool, spooling
from loomwire_engine.effects.surroundings import POLL_SECONDS

_CHUNK = 2**16
SIGNALLED = 128  # plus the signal's number, as a shell reports it


@dataclass(frozen=True, repr=False)
class Launch:
    argv: list[str]
    environment: dict[str, str]
    stdin: bytes
    folder: Path | None = None
    # With a greeting, input is held back until the process has written that line, and then stays open as a lifeline.
    greeting: bytes | None = None


class Ending(Enum):
    EXITED = auto()
    TIMED_OUT = auto()
    CANCELLED = auto()
    OVERFLOWED = auto()


@dataclass(frozen=True)
class Finished:
    ending: Ending
    exit_code: int
    stdout: str = field(repr=False)
    stderr: str = field(repr=False)
    began: bool = True  # False if the greeting never came, and so no input was sent


def run(launch: Launch, timeout: timedelta, cancelled: threading.Event) -> Finished:
    """Raises `OSError` if the process cannot be started."""
    deadline = time.monotonic() + timeout.total_seconds()
    with spooling() as stdout, spooling() as stderr:
        tether, running, ending = Tether(), None, None
        try:
            running = _Running(launch, tether, stdout, stderr)
            ending = running.watch(deadline, cancelled)
        finally:
            if running:
                running.finish(by_force=ending is not Ending.EXITED)
            tether.release()
        if stdout.overflowed or stderr.overflowed:
            return Finished(Ending.OVERFLOWED, running.exit_code, "", "", running.began)
        out, err = (spool.content().decode(errors="replace") for spool in (stdout, stderr))
        return Finished(ending, running.exit_code, out, err, running.began)


class _Running:
    """A process and a thread for each of its pipes, which is the one way that works on every system."""

    def __init__(self, launch: Launch, tether: Tether, stdout: Spool, stderr: Spool) -> None:
        self._launch, self._tether, self._spools = launch, tether, (stdout, stderr)
        self._over = threading.Event()
        self.began = launch.greeting is None
        self._process = tether.start(launch.argv, launch.environment, launch.folder)
        self._readers = [_start(self._read_stdout), _start(lambda: _drain(self._process.stderr, stderr))]

    @property
    def exit_code(self) -> int:
        code = self._process.wait()
        return code if code >= 0 else SIGNALLED - code

    def watch(self, deadline: float, cancelled: threading.Event) -> Ending:
        while not self._is_done_within(POLL_SECONDS):
            if any(spool.overflowed for spool in self._spools):
                return Ending.OVERFLOWED
            if cancelled.is_set():
                return Ending.CANCELLED
            if time.monotonic() >= deadline:
                return Ending.TIMED_OUT
        return Ending.EXITED

    def finish(self, by_force: bool) -> None:
        self._over.set()
        if by_force:
            if self._launch.greeting and self.began:
                self._is_done_within(2 * GRACE_SECONDS)  # for the other side to notice the lifeline closing
            self._tether.end(self._process)
            self._is_done_within(GRACE_SECONDS)

    def _is_done_within(self, seconds: float) -> bool:
        """Done is when it has exited, and its children have let go of its output."""
        deadline = time.monotonic() + seconds
        for reader in self._readers:
            reader.join(max(0, deadline - time.monotonic()))
        if any(reader.is_alive() for reader in self._readers):
            return False
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, deadline - time.monotonic()))
        return self._process.returncode is not None

    def _read_stdout(self) -> None:
        pipe, greeting = self._process.stdout, self._launch.greeting
        assert pipe is not None
        if greeting:  # what comes before it is the chatter of a login script
            greeted = any(line.rstrip().endswith(greeting) for line in iter(lambda: pipe.readline(_CHUNK), b""))
            self.began = greeted and not self._over.is_set()
        _start(self._feed)
        _drain(pipe, self._spools[0])

    def _feed(self) -> None:
        pipe = self._process.stdin
        assert pipe is not None
        with suppress(OSError), pipe:  # a program need not read its input
            if self.began:
                pipe.write(self._launch.stdin)
                pipe.flush()
                if self._launch.greeting:
                    self._over.wait()


def _start(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name="command-pipe", daemon=True)
    thread.start()
    return thread


def _drain(pipe: IO[bytes] | None, spool: Spool) -> None:
    assert isinstance(pipe, io.BufferedReader)
    with pipe:
        while chunk := pipe.read1(_CHUNK):
            spool.add(chunk)
