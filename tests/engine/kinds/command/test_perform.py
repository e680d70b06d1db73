import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from loomwire_engine.effects.context import MAX_BYTES
from loomwire_engine.effects.processes import sessions
from loomwire_engine.effects.servers import parse_server
from loomwire_engine.kinds.command.ssh import ssh_launch
from loomwire_engine.values.file_value import Interruption
from loomwire_i18n import Refusal
from tests.engine.kinds.acting import PATIENCE, act, shown, verdict
from tests.engine.kinds.filing import BYTES, cut_off, file_of, small_limits
from tests.servers.programs import require_program
from tests.servers.ssh import make_key, ssh_server
from tests.servers.web import closed_port, silent_port

fcntl = pytest.importorskip("fcntl", reason="these commands need a POSIX system")

AWKWARD = ["a b; $(echo c) 'd\" `e` !f", "", "*", "-n", "line\nbreak\n", "back\\slash\\n\\c", "é%s{}~"]

# The child ignores a polite request, leaves the process group, and holds a lock for as long as it lives.
STUBBORN = """
import fcntl, os, signal, sys, time
if os.fork() == 0:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.setpgid(0, 0)
    lock = open(sys.argv[1], "w")
    fcntl.flock(lock, fcntl.LOCK_EX)
    print("working", flush=True)
    print("held", file=lock, flush=True)
    time.sleep(120)
elif sys.argv[2] == "stays":
    time.sleep(120)
"""


@pytest.fixture(scope="module")
def sshd(tmp_path_factory):
    require_program("pkill", "procps")
    with ssh_server(tmp_path_factory.mktemp("sshd")) as settings:
        yield settings


@pytest.fixture(params=["local", "remote"])
def run(request, tmp_path):
    servers = {"remote": parse_server(request.getfixturevalue("sshd"))} if request.param == "remote" else {}

    def running(*argv, around=None, **config):
        around = {"servers": servers, **(around or {})}
        return act("command", tmp_path, around=around, server=request.param, argv=list(argv), **config)

    return running


@pytest.fixture
def run_on(sshd, tmp_path):
    def running(argv, timeout="1m", **changed):
        servers = {"remote": parse_server(sshd | changed)}
        return act("command", tmp_path, around={"servers": servers}, server="remote", argv=argv, timeout=timeout)

    return running


def python(code):
    return sys.executable, "-c", code


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.02)
    return holds()


def is_free(lock):
    with lock.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def test_arguments_variables_and_input_stay_data(run):
    show = "import json, os, sys; print(json.dumps([sys.argv[1:], os.environ['V'], sys.stdin.read()]))"
    text = "".join(AWKWARD)
    outcome = run(*python(show), *AWKWARD, env={"V": text}, stdin=text + "\0001\n\n")
    assert json.loads(outcome.value["stdout"]) == [AWKWARD, text, text + "\0001\n\n"]


def test_large_input_and_output_do_not_block(run):
    text = "0123456789\n" * 100_000
    assert run("cat", stdin=text).value == {"exit_code": 0, "stdout": text, "stderr": ""}
    assert run("true", stdin=text).value == {"exit_code": 0, "stdout": "", "stderr": ""}
    assert run("cat").value["stdout"] == ""


@pytest.mark.parametrize(
    "content", [BYTES, b"\xff", b"caf\xc3", b"exit 3\n\xff"], ids=["large", "one", "cut", "script"]
)
def test_bytes_pass_through_a_command_whole(run, content):
    given = {"input": file_of(content, "a.bin"), "stdin": "{{ input }}"}
    got = run("tee", "/dev/stderr", **given).value
    assert got == {"exit_code": 0, "stdout": file_of(content, "stdout"), "stderr": file_of(content, "stderr")}
    assert (got["stdout"].read(), got["stderr"].read()) == (content, content)
    assert run("true", **given).value["stdout"] == ""


@pytest.mark.parametrize("text", ["", "\ufeffé\0\r\n", "€" * 100_000], ids=["empty", "odd", "long"])
def test_output_in_utf_8_is_text_unless_a_file_is_asked_for(run, text):
    given = {"input": file_of(text.encode(), "a.txt"), "stdin": "{{ input }}"}
    assert run("cat", **given).value["stdout"] == text
    got = run("cat", as_file=True, **given).value
    assert (got["stdout"].read(), got["stderr"]) == (text.encode(), "")


@pytest.mark.parametrize("before", [b"", BYTES], ids=["short", "long"])
def test_the_last_words_of_output_that_is_no_text_are_quoted(run, before):
    said = file_of(before + b"Non trouv\xe9.\n", "stderr")
    failure = run("sh", "-c", "cat >&2; exit 3", input=said, stdin="{{ input }}")
    assert (str(failure.reason), failure.data["stderr"]) == (
        "sh failed. The program ended with exit code 3: Non trouv\ufffd.",
        said,
    )


def test_output_that_is_a_file_has_the_larger_limit(run, monkeypatch):
    small_limits(monkeypatch, text=1, file=3)
    assert run("cat", input=file_of(BYTES, "a"), stdin="{{ input }}").value["stdout"].size == len(BYTES)
    assert ("over 1 MB" in str(run("yes").reason), "over 3 MB" in str(run("yes", as_file=True).reason)) == (True, True)


def test_a_part_of_the_input_never_passes_for_the_whole(run, tmp_path):
    consume = partial(run, "sh", "-c", 'cat >/dev/null; touch "$0"', str(tmp_path / "done"), stdin="{{ input }}")
    assert verdict(consume(input=cut_off(Refusal))) == "error stored_value_missing"
    with pytest.raises(Interruption):
        consume(input=cut_off(Interruption))
    assert not (tmp_path / "done").exists()


def test_a_cancel_ends_a_command_that_leaves_its_file_unread(run, tmp_path):
    lock, cancelled = tmp_path / "lock", threading.Event()
    given = {"input": file_of(BYTES * 4, "a"), "stdin": "{{ input }}", "around": {"cancelled": cancelled}}
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(run, *python(STUBBORN), str(lock), "stays", **given)
        assert eventually(lambda: lock.exists() and lock.read_text())
        cancelled.set()
        assert verdict(outcome.result(PATIENCE)) == "error outcome_unknown"
    assert eventually(partial(is_free, lock))


@pytest.mark.parametrize("has_room", [True, False])
def test_a_file_leaves_nothing_on_a_server_and_needs_room_there(sshd, tmp_path, has_room):
    (spare := tmp_path / "spare").mkdir()
    (config := tmp_path / "config").write_text(f"IdentityAgent none\nSetEnv TMPDIR={spare if has_room else config}\n")
    around = {"servers": {"remote": parse_server(sshd | {"config_file": str(config)})}}
    settings = {"server": "remote", "argv": ["touch", str(tmp_path / "ran")], "stdin": "{{ input }}"}
    outcome = act("command", tmp_path, file_of(BYTES, "a"), around=around, **settings)
    assert verdict(outcome) == ("done" if has_room else "error service_unavailable")
    assert ((tmp_path / "ran").exists(), list(spare.iterdir())) == (has_room, [])


def test_an_exit_code_is_a_fault_unless_accepted(run):
    argv = ("sh", "-c", "printf out; echo first >&2; echo No such order. > /dev/stderr; exit 3")
    failure = run(*argv)
    assert (verdict(failure), str(failure.reason)) == (
        "fault command_failed",
        "sh failed. The program ended with exit code 3: No such order.",
    )
    assert failure.data == {"exit_code": 3, "stdout": "out", "stderr": "first\nNo such order.\n"}
    assert run(*argv, accept=[3]).value == failure.data


@pytest.mark.parametrize(
    ("argv", "code"),
    [(["no-such-program"], 127), (["/"], 126), (["sh", "-c", "kill -9 $$"], 137), (["sh", "-c", "kill 0"], 143)],
)
def test_exit_codes_are_a_shells(run, argv, code):
    failure = run(*argv)
    assert (verdict(failure), failure.data["exit_code"]) == ("fault command_failed", code)


def test_a_null_character_is_refused(run):
    assert verdict(run("echo", "a\0b")) == "error request_invalid"


def test_none_of_our_variables_is_passed_on(run, monkeypatch):
    monkeypatch.setenv("LOOMWIRE_SECRET_OTHER", "x")
    assert "LOOMWIRE_" not in run("env").value["stdout"]


def test_a_secret_is_blanked_even_where_the_message_is_cut(run):
    complain = python("import os, sys; sys.exit('x' * 290 + os.environ['K'])")
    failure = shown(run(*complain, secrets={"K": "example-value-41d7"}, env={"K": "{{ secrets.K }}"}))
    assert failure.data["stderr"].endswith("x********\n")
    assert "example" not in str(failure.to_json())


@pytest.mark.parametrize("parent", ["stays", "exits"])
def test_a_cancel_ends_the_command_with_its_children(run, tmp_path, parent):
    lock, cancelled = tmp_path / "lock", threading.Event()
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(run, *python(STUBBORN), str(lock), parent, around={"cancelled": cancelled})
        assert eventually(lambda: lock.exists() and lock.read_text())
        cancelled.set()
        assert verdict(outcome.result(PATIENCE)) == "error outcome_unknown"
    assert eventually(partial(is_free, lock))


def test_a_timeout_ends_the_command_and_keeps_its_output(run, tmp_path):
    failure = run(*python(STUBBORN), str(tmp_path / "lock"), "stays", timeout="3s")
    assert (verdict(failure), failure.data["stdout"]) == ("error service_timeout", "working\n")
    assert eventually(partial(is_free, tmp_path / "lock"))


WORKER = """
import json, pathlib, sys
from loomwire_engine.effects.servers import parse_server
from tests.engine.kinds.acting import act
server, settings, *argv = sys.argv[1:]
servers = {"remote": parse_server(json.loads(settings))}
act("command", pathlib.Path.cwd(), around={"servers": servers}, server=server, argv=argv)
"""


def start_worker(pytestconfig, server, settings, *argv):
    argv = [*python(WORKER), server, json.dumps(settings), *argv]
    return subprocess.Popen(argv, cwd=pytestconfig.rootpath, start_new_session=True)


@pytest.mark.parametrize(("server", "parent"), [("local", "stays"), ("local", "exits"), ("remote", "stays")])
def test_a_command_and_its_children_end_with_a_killed_worker(pytestconfig, request, tmp_path, server, parent):
    lock, settings = tmp_path / "lock", request.getfixturevalue("sshd") if server == "remote" else {"host": "unused"}
    with start_worker(pytestconfig, server, settings, *python(STUBBORN), str(lock), parent) as worker:
        assert eventually(lambda: lock.exists() and lock.read_text())
        os.killpg(worker.pid, signal.SIGKILL)
    assert eventually(partial(is_free, lock))


def test_a_program_left_running_on_purpose_outlives_its_worker(pytestconfig, tmp_path):
    script = '(until [ -e "$1/go" ]; do sleep 0.1; done; touch "$1/alive") >/dev/null 2>&1 &'
    with start_worker(pytestconfig, "local", {"host": "unused"}, "sh", "-c", script, "sh", str(tmp_path)) as worker:
        assert worker.wait() == 0
    time.sleep(sessions.GRACE_SECONDS)  # in which a guard that was not released would strike
    (tmp_path / "go").touch()
    assert eventually((tmp_path / "alive").exists)


def test_children_are_found_on_a_system_with_no_proc_folder(tmp_path, monkeypatch):
    require_program("ps", "procps")
    argv = [*python(STUBBORN), tmp_path / "lock", "stays"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, start_new_session=True) as command:
        command.stdout.readline()
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", "darwin")
            sessions.end_session(command.pid, command.poll)
    assert eventually(partial(is_free, tmp_path / "lock"))


def test_endless_output_is_refused_without_filling_memory(run):
    tracemalloc.start()
    try:
        assert verdict(run("yes")) == "error output_too_large"
        assert tracemalloc.get_traced_memory()[1] < MAX_BYTES / 4
    finally:
        tracemalloc.stop()


def test_a_local_command_starts_in_the_flows_folder(tmp_path):
    (tmp_path / "where").write_text("#!/bin/sh\npwd -P\n")
    (tmp_path / "where").chmod(0o755)
    assert act("command", tmp_path, server="local", argv=["./where"]).value["stdout"] == f"{tmp_path.resolve()}\n"
    assert verdict(act("command", tmp_path / "gone", server="local", argv=["true"])) == "error flow_folder_gone"


def test_an_unknown_server_is_an_error(tmp_path):
    assert verdict(act("command", tmp_path, server="web-1", argv=["true"])) == "error server_unknown"


@pytest.mark.parametrize("known", ["not at all", "by another key"])
def test_the_host_key_is_checked(run_on, sshd, tmp_path, known):
    entry = f"[127.0.0.1]:{sshd['port']} {make_key(tmp_path / 'key')}" if known == "by another key" else ""
    (tmp_path / "hosts").write_text(entry)
    (tmp_path / "lax").write_text("StrictHostKeyChecking no\nNoHostAuthenticationForLocalhost yes\n")
    files = {"known_hosts": str(tmp_path / "hosts"), "config_file": str(tmp_path / "lax")}
    failure = run_on(["touch", str(tmp_path / "ran")], **files)
    assert (verdict(failure), (tmp_path / "ran").exists()) == ("error service_unavailable", False)
    assert "Host key verification failed" in str(failure.reason)
    assert (tmp_path / "hosts").read_text() == entry


def test_with_no_login_the_work_was_not_done(run_on, tmp_path, monkeypatch):
    make_key(tmp_path / "key")
    failures = [run_on(["true"], identity_file=str(tmp_path / "key"))]
    with closed_port() as closed, silent_port() as silent:
        failures += [run_on(["true"], port=closed), run_on(["true"], "300ms", port=silent)]
    monkeypatch.setenv("PATH", str(tmp_path))
    failures.append(run_on(["true"]))
    assert [verdict(failure) for failure in failures] == ["error service_unavailable"] * 4


@pytest.mark.parametrize(
    "setting",
    [
        "StdinNull yes",
        "SessionType none",
        "SessionType subsystem",
        "ForkAfterAuthentication yes",
        "RemoteCommand true",
        "RequestTTY force",
        "PermitLocalCommand yes\nLocalCommand cat",
        "ControlMaster auto\nControlPersist yes",
        "IgnoreUnknown UseKeychain\nUseKeychain yes",
    ],
)
def test_a_command_runs_whatever_the_users_configuration_says(run_on, tmp_path, setting):
    (config := tmp_path / "config").write_text(f"IdentityAgent none\n{setting}\n")
    failure = run_on(["sh", "-c", "echo ran; exit 3"], config_file=str(config))
    assert (verdict(failure), failure.data) == (
        "fault command_failed",
        {"exit_code": 3, "stdout": "ran\n", "stderr": ""},
    )


def put_on_path(monkeypatch, program, script):
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}:{os.environ['PATH']}")


def test_a_session_that_never_reads_the_command_is_no_success(run_on, tmp_path, monkeypatch):
    put_on_path(monkeypatch, tmp_path / "ssh", f'exec {shutil.which("ssh")} "$@" </dev/null')
    failure = run_on(["touch", str(tmp_path / "ran")])
    assert (verdict(failure), (tmp_path / "ran").exists()) == ("error service_unavailable", False)
    assert "without starting the command" in str(failure.reason)


def test_an_older_ssh_gets_no_option_that_it_would_refuse(run_on, tmp_path, monkeypatch):
    older = f'case "$*" in *StdinNull*|*SessionType*|*ForkAfter*) exit 255; esac; exec {shutil.which("ssh")} "$@"'
    put_on_path(monkeypatch, tmp_path / "ssh", older)
    assert run_on(["echo", "ran"]).value["stdout"] == "ran\n"


def test_exit_255_after_the_start_leaves_the_outcome_unknown(run_on):
    assert verdict(run_on(["sh", "-c", "exit 255"])) == "error outcome_unknown"


def test_nothing_of_the_command_is_on_sshs_command_line():
    launch = ssh_launch(parse_server({"host": "web"}), ["hidden-a"], {"K": "hidden-b"}, "hidden-c", dict(os.environ))
    assert "hidden" not in str([launch.argv, launch.environment.get("K")])
