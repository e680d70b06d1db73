"""A private PgBouncer on loopback, in front of one database."""

import os
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from tests.servers.programs import require_program
from tests.servers.web import closed_port


@contextmanager
def pgbouncer(location, mode, *, sessions):
    """Gives the database's URL through it. All its clients share that many sessions of the server."""
    program, url = require_program("pgbouncer", "pgbouncer", "/usr/sbin"), sa.make_url(location)
    with closed_port() as port:
        pass
    # Not under pytest's own folder, which the user `postgres` cannot enter.
    with tempfile.TemporaryDirectory(prefix="loomwire-pgbouncer-") as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "users").write_text(f'"{url.username}" "{url.password}"\n')
        (folder / "settings").write_text(
            f"[databases]\n{url.database} = host={url.host} port={url.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            f"pool_mode = {mode}\ndefault_pool_size = {sessions}\nserver_round_robin = 1\n"
        )
        as_user = ["--user=postgres"] if os.geteuid() == 0 else []  # it will not run as root
        with (folder / "log").open("w") as log:
            process = subprocess.Popen([program, *as_user, "settings"], cwd=folder, stderr=log)
        try:
            while not _listens(port):
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.02)
                assert process.returncode is None, (folder / "log").read_text()
            yield url.set(port=port).render_as_string(hide_password=False)
        finally:
            process.kill()
            process.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
