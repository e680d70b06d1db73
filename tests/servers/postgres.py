"""A private PostgreSQL cluster on loopback, in a temporary folder."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import pytest

from tests.servers.programs import require_program
from tests.servers.web import closed_port

_SHARED = pytest.StashKey["Cluster"]()


class Cluster:
    def __init__(self, folder, *, durable):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.programs = Path(require_program("initdb", "postgresql", *map(str, debian))).resolve().parent
        if find_spec("psycopg") is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("psycopg is not installed (the extra: postgres)")
        self._folder, self._durable = folder, durable
        self._password, self._numbers = secrets.token_hex(12), count(1)
        self._options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL will not run as root
            shutil.chown(folder, "postgres", "postgres")
            self._options |= {"user": "postgres", "group": "postgres", "extra_groups": []}
        (folder / "password").write_text(self._password)
        (folder / "password").chmod(0o644)
        settings = [
            "--username=loomwire",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--no-locale",
        ]
        initdb = [self.programs / "initdb", "--no-sync", *settings, "data"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._options)
        with closed_port() as port:
            self._port = port

    def url(self, database):
        return f"postgresql://loomwire:{self._password}@127.0.0.1:{self._port}/{database}"

    def start(self):
        import psycopg

        settings = ["listen_addresses=127.0.0.1", f"port={self._port}", "unix_socket_directories="]
        settings.append(f"fsync={self._durable}")
        log = self._folder / "log"
        with log.open("a") as output:
            command = [self.programs / "postgres", "-D", "data", *(f"--{each}" for each in settings)]
            self._process = subprocess.Popen(command, stderr=output, **self._options)
        while True:
            with suppress(psycopg.OperationalError):
                return self.execute("SELECT 1")
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0.05)
            assert self._process.returncode is None, log.read_text()

    def stop(self):
        """With no checkpoint, as in a crash: the next start has to recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    @contextmanager
    def database(self, options=""):
        """Gives the URL of an empty one."""
        name = f"store_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        try:
            yield self.url(name)
        finally:
            self.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def postgres_cluster(*, durable=False):
    # Not under pytest's own folder, which the user `postgres` cannot enter.
    with tempfile.TemporaryDirectory(prefix="loomwire-postgres-") as folder:
        cluster = Cluster(Path(folder), durable=durable)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


def shared_cluster(config):
    """One for the test session, whichever folders' fixtures ask for it."""
    if _SHARED not in config.stash:
        running = postgres_cluster()
        config.stash[_SHARED] = running.__enter__()
        config.add_cleanup(lambda: running.__exit__(None, None, None))
    return config.stash[_SHARED]
