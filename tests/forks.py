"""A real `loomwire` process that costs no launch: it is forked from one that has imported what it needs."""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, chdir, suppress
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path

from loomwire_i18n import set_language

_MODULE = "loomwire_editor"


@cache
def _context():
    from multiprocessing import forkserver

    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.preloaded"])
    with chdir(Path(__file__).parents[1]):  # where the server finds `tests`
        forkserver.ensure_running()
    return context


def _main(arguments, environment, streams):
    from loomwire_editor.launch import main

    os.environ.clear()
    os.environ.update(environment)
    for number, (name, stream) in enumerate(zip(("stdin", "stdout", "stderr"), streams, strict=True)):
        with stream:
            os.dup2(stream.fileno(), number)
        setattr(sys, name, os.fdopen(number, "w" if number else "r", 1 if name == "stderr" else -1, closefd=False))
    sys.argv = ["loomwire", *arguments]
    set_language("")
    sys.exit(main())


class Fork:
    """Stands in for `subprocess.Popen` of `python -m loomwire_editor`, where the launch is not what is tested."""

    def __init__(self, command, *, stdin=None, stdout=None, stderr=None, env=None, encoding=None, creationflags=0):
        self.stdin = self.stdout = self.stderr = None
        with ExitStack() as stack:
            wanted = enumerate((stdin or subprocess.DEVNULL, stdout, stderr))
            streams = [stack.enter_context(Connection(self._far_end(*each, encoding))) for each in wanted]
            arguments = [str(word) for word in command[command.index(_MODULE) + 1 :]]
            self._process = _context().Process(
                target=_main, args=(arguments, dict(env or os.environ), streams), daemon=True
            )
            self._process.start()
        self.pid = self._process.pid

    def _far_end(self, number, wanted, encoding):
        if wanted == subprocess.DEVNULL:
            return os.open(os.devnull, os.O_RDWR)
        if wanted != subprocess.PIPE:
            return os.dup(wanted.fileno() if wanted else number)
        near, far = os.pipe() if number else reversed(os.pipe())
        mode = ("r" if number else "w") + ("" if encoding else "b")
        setattr(self, ("stdin", "stdout", "stderr")[number], os.fdopen(near, mode, encoding=encoding))
        return far

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for stream in filter(None, (self.stdin, self.stdout, self.stderr)):
            stream.close()
        self.wait()

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(_MODULE, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


launch = subprocess.Popen if sys.platform == "win32" else Fork
