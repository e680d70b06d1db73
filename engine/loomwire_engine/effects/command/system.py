"""Starting a process and ending it with its children, on POSIX and on Windows."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

from loomwire_engine.effects.surroundings import POLL_SECONDS

GRACE_SECONDS = 1  # to clean up in, between being asked to end and being killed

if sys.platform == "win32":
    from loomwire_i18n import Reason, Refusal

    def start_apart(argv: list[str], environment: dict[str, str], folder: Path | None) -> subprocess.Popen[bytes]:
        is_batch = argv[0].rstrip(". ").lower().endswith((".bat", ".cmd"))
        if is_batch and set("".join(argv[1:])) & set('"%!^&|<>()\r\n'):  # cmd.exe reads these, however quoted
            raise Refusal(Reason("request_invalid", detail=Reason("argument_unsafe_in_batch")))
        if folder and Path(argv[0]).name != argv[0]:  # Windows would look in the worker's own folder
            argv = [str(folder / argv[0]), *argv[1:]]
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        return subprocess.Popen(
            argv, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, cwd=folder, creationflags=flags
        )

    def end_with_children(process: subprocess.Popen[bytes]) -> None:
        argv = ["taskkill", "/T", "/F", "/PID", str(process.pid)]
        with suppress(OSError):
            subprocess.run(argv, capture_output=True, check=False, creationflags=subprocess.CREATE_NO_WINDOW)
        process.kill()

else:

    def start_apart(argv: list[str], environment: dict[str, str], folder: Path | None) -> subprocess.Popen[bytes]:
        """In a session of its own it has no terminal to prompt on, and its children can be found."""
        return subprocess.Popen(
            argv, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, cwd=folder, start_new_session=True
        )

    def end_with_children(process: subprocess.Popen[bytes]) -> None:
        _signal_session(process.pid, signal.SIGTERM)
        deadline = time.monotonic() + GRACE_SECONDS
        while time.monotonic() < deadline and (process.poll() is None or _signal_session(process.pid, 0)):
            time.sleep(POLL_SECONDS)
        _signal_session(process.pid, signal.SIGKILL)

    def _signal_session(leader: int, number: int) -> bool:
        """Whether anything was there. Where there is a /proc, this reaches children that made their own group."""
        groups, found = {leader}, False
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if os.getsid(int(entry.name)) == leader:
                    groups.add(os.getpgid(int(entry.name)))
        for group in groups:
            with suppress(OSError):
                os.killpg(group, number)
                found = True
        return found
