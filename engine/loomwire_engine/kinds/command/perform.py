"""Runs a command, here or on a server."""

from collections import deque
from typing import Any

from loomwire_engine.effects.context import EffectContext, timeout_of
from loomwire_engine.effects.processes.environment import inherited_environment
from loomwire_engine.effects.processes.running import ProcessEnd, ProcessResult, ProcessSpec, run
from loomwire_engine.effects.servers import LOCAL
from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.kinds.command.ssh import SSH_FAILED, check_receipt, ssh_launch
from loomwire_engine.values import FileValue, Json
from loomwire_engine.values.folders import require_flow_folder
from loomwire_i18n import Reason, Refusal

_NOT_RUNNABLE, _NOT_FOUND = 126, 127  # a shell's exit codes, so that `local` and a server agree
_QUOTED_CHARACTERS = 300


def perform(request: dict[str, Any], context: EffectContext) -> Result | Failure:
    if any("\0" in text for text in (*request["argv"], *request["env"].values())):
        raise Refusal(Reason("request_invalid", detail=Reason("argument_holds_null")))
    inherited = inherited_environment(context)
    if request["server"] == LOCAL:
        texts = [*request["argv"], *request["env"].values()]
        with context.watched.given_to_program(texts, context.folder, in_doubt=context.in_doubt):
            return _run_here(request, inherited, context)
    return _run_on_server(request, inherited, context)


def _run_here(request: dict[str, Any], inherited: dict[str, str], context: EffectContext) -> Result | Failure:
    argv = request["argv"]
    launch = ProcessSpec(argv, inherited | request["env"], request["stdin"], context.folder)
    try:
        finished = _run(launch, request, context)
    except UnicodeEncodeError:
        raise Refusal(Reason("request_invalid", detail=Reason("argument_not_text"))) from None
    except OSError as error:
        require_flow_folder(context.folder)
        code = _NOT_FOUND if isinstance(error, FileNotFoundError) else _NOT_RUNNABLE
        stdout = FileValue.of([], "stdout") if request.get("as_file") else ""
        finished = ProcessResult(ProcessEnd.EXITED, code, stdout, f"{argv[0]}: {error.strerror}\n")
    return _judge(finished, request, context)


def _run_on_server(request: dict[str, Any], inherited: dict[str, str], context: EffectContext) -> Result | Failure:
    name, timeout = request["server"], timeout_of(request)
    if name not in context.servers:
        return Failure.error(Reason("server_unknown", name=name))
    try:
        launch = ssh_launch(context.servers[name], request["argv"], request["env"], request["stdin"], inherited)
        finished = check_receipt(_run(launch, request, context))
    except OSError as error:
        missing = Reason("ssh_not_started", cause=error.strerror or str(error))
        return Failure.error(Reason("service_unavailable", target=name, detail=missing))
    if finished.began and not (finished.ending is ProcessEnd.EXITED and finished.exit_code == SSH_FAILED):
        return _judge(finished, request, context)
    detail = {
        ProcessEnd.TIMED_OUT: Reason("connection_timeout", timeout=timeout),
        ProcessEnd.CANCELLED: Reason("effect_cancelled"),
    }.get(finished.ending) or _last_words(finished.stderr, context)
    if finished.began:
        return Failure.error(Reason("outcome_unknown", detail=Reason("ssh_broke", server=name)), _describe(finished))
    silence = Reason("connection_broken") if finished.exit_code == SSH_FAILED else Reason("ssh_ran_nothing")
    reason = Reason("service_unavailable", target=name, detail=detail or silence)
    return Failure.error(reason, _describe(finished))


def _run(launch: ProcessSpec, request: dict[str, Any], context: EffectContext) -> ProcessResult:
    return run(launch, timeout_of(request), context.cancelled, as_file=request.get("as_file", False))


def _judge(finished: ProcessResult, request: dict[str, Any], context: EffectContext) -> Result | Failure:
    program, code, data = request["argv"][0], finished.exit_code, _describe(finished)
    match finished.ending:
        case ProcessEnd.OVERFLOWED:
            return Failure.error(Reason("output_too_large", program=program, megabytes=finished.limit))
        case ProcessEnd.TIMED_OUT:
            return Failure.error(Reason("service_timeout", target=program, timeout=timeout_of(request)), data)
        case ProcessEnd.CANCELLED:
            return Failure.error(Reason("outcome_unknown", detail=Reason("effect_cancelled")), data)
    if code == 0 or code in request["accept"]:
        return Result(data)
    said = _last_words(finished.stderr, context)
    detail = Reason("exit_code_and_words", code=code, words=said) if said else Reason("exit_code", code=code)
    return Failure.fault(Reason("command_failed", program=program, detail=detail), data)


def _describe(finished: ProcessResult) -> Json:
    code = finished.exit_code if finished.ending is ProcessEnd.EXITED else None
    return {"exit_code": code, "stdout": finished.stdout, "stderr": finished.stderr}


def _last_words(stderr: str | FileValue, context: EffectContext) -> str:
    if isinstance(stderr, FileValue):
        end = b"".join(deque(stderr.chunks(), maxlen=2))
        # The first line of a part may start in the middle of a secret, which would not be recognised.
        stderr = (end if len(end) == stderr.size else end.partition(b"\n")[2]).decode(errors="replace")
    last_line = stderr.strip().rpartition("\n")[2]
    return context.hidden_before.merged(context.hidden).cut(last_line, _QUOTED_CHARACTERS).strip()
