"""OpenSSH's server on loopback, with keys and configuration of its own."""

import os
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.servers.programs import require_program
from tests.servers.web import closed_port


def make_key(path):
    """Gives the public half."""
    keygen = require_program("ssh-keygen", "openssh-client")
    subprocess.run([keygen, "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return Path(f"{path}.pub").read_text()


@contextmanager
def ssh_server(folder):
    """Gives the settings of a `Server` that reaches it, as the user who runs the tests."""
    sshd = require_program("sshd", "openssh-server", "/usr/sbin")
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)  # root's sshd needs it, and its service would make it
    with closed_port() as port:
        (folder / "known hosts").write_text(f"[127.0.0.1]:{port} {make_key(folder / 'host_key')}")
    (folder / "authorized_keys").write_text(make_key(folder / "user key"))
    (folder / "ssh_config").write_text("IdentityAgent none\n")
    (folder / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\n"
        f'HostKey "{folder / "host_key"}"\n'
        f'AuthorizedKeysFile "{folder / "authorized_keys"}"\n'
        "PidFile none\nStrictModes no\nUsePAM no\nAuthenticationMethods publickey\nAcceptEnv *\n"
    )
    log = folder / "sshd.log"
    with subprocess.Popen([sshd, "-D", "-f", folder / "sshd_config", "-E", log]) as process:
        try:
            while not (log.exists() and "Server listening" in log.read_text()):
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.02)
                assert process.returncode is None, log.read_text()
            yield {
                "host": "127.0.0.1",
                "port": port,
                "identity_file": str(folder / "user key"),
                "known_hosts": str(folder / "known hosts"),
                "config_file": str(folder / "ssh_config"),
            }
        finally:
            process.terminate()
