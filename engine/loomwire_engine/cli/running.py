"""The two commands that walk runs: `run` and `worker`."""

import gc
import logging
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loomwire_engine.cli.flows import show_finding
from loomwire_engine.cli.options import Assignments, log_in, read_assignments, read_duration
from loomwire_engine.cli.output import Exit, output
from loomwire_engine.store.statuses import DEFAULT_LEASE, DEFAULT_POOL, DEFAULT_SLOTS, MOST_SLOTS, RunStatus, WorkerRole
from loomwire_engine.values import Json, format_duration_code, json_type, type_name
from loomwire_engine.values.user_input import is_saved_mail, read_assigned, read_input, read_saved_mail
from loomwire_i18n import Reason, Refusal, tr

if TYPE_CHECKING:
    from loomwire_engine.kinds.trigger import TriggerConfig
    from loomwire_engine.runtime import Worker
    from loomwire_engine.runtime.web.site import Site

SHORTEST_LEASE = timedelta(seconds=1)

commands = typer.Typer()

SlotCount = Annotated[int, typer.Option(min=1, max=MOST_SLOTS, metavar="N", help=tr("cli.slots"))]


@commands.command(help=tr("cli.run.help"))
def run(
    target: Annotated[str, typer.Argument(metavar="FILE|NAME", help=tr("cli.run.target"))],
    input_file: Annotated[
        Path | None, typer.Option("--input", metavar="FILE|-", help=tr("cli.run.input"), readable=False)
    ] = None,
    assignments: Assignments = None,
    request_file: Annotated[
        Path | None, typer.Option("--request", metavar="FILE", help=tr("cli.run.request"), readable=False)
    ] = None,
    wait: Annotated[bool, typer.Option("--wait", help=tr("cli.run.wait"))] = False,
    detach: Annotated[bool, typer.Option("--detach", help=tr("cli.run.detach"))] = False,
    slots: SlotCount = DEFAULT_SLOTS,
) -> int:
    from loomwire_engine.cli.run_report import Progress, print_run
    from loomwire_engine.flow import load_flow
    from loomwire_engine.flow.file import SUFFIX
    from loomwire_engine.runtime import Worker
    from loomwire_engine.validation import Validator
    from loomwire_engine.walk import Program

    if wait and detach:
        raise Refusal(Reason("options_clash", first="--wait", second="--detach"))
    flow = load_flow(target) if target.endswith(SUFFIX) else None
    if flow:
        checked = Validator().check(flow, Path(target).parent)
        checked.raise_errors()
        if sys.stdout.isatty() and not output.as_json:
            for warning in checked.findings:
                show_finding(warning)
    message = read_saved_mail(input_file) if input_file and is_saved_mail(input_file) else None
    given, assigned = read_input(input_file) if input_file and not message else {}, read_assignments(assignments)
    request = read_input(request_file) if request_file else None
    with log_in() as session:
        trigger = Program(flow).trigger_config if flow else session.flows.get(target).trigger
        given = _with_assignments(trigger, trigger.wanted(message) if message else given, assigned)
        if flow:
            run_id = session.runs.start(flow, given, path=Path(target), request=request)
        else:
            run_id = session.flows.start(target, given, request=request)
        if not detach:
            watched = sys.stdout.isatty() and not output.as_json
            progress = (
                output.console.status(Progress(session, run_id), refresh_per_second=4) if watched else nullcontext()
            )
            with _stopped_by_signals(Worker(session.store, run=run_id, slots=slots)) as worker, progress:
                worker.work(once=not wait)
        report = session.runs.show(run_id)
        print_run(session, report)
    if not report.status.has_ended:
        return Exit.NOT_ENDED
    return Exit.DONE if report.status is RunStatus.SUCCEEDED else Exit.FAILED


def _with_assignments(trigger: "TriggerConfig", given: Json, assignments: dict[str, str]) -> Json:
    if not isinstance(given, dict):
        if not assignments:
            return given
        raise Refusal(Reason("input_invalid", detail=Reason("input_not_object", actual=type_name(json_type(given)))))
    declared = {each.name: each.type for each in trigger.inputs}
    for name, value in given.items():
        # The JSON may have come from anyone, so a path in it opens nothing.
        if declared.get(name) == "file" and value is not None and name not in assignments:
            raise Refusal(Reason("input_invalid", detail=Reason("input_file_by_set", name=name)))
    return given | {name: read_assigned(text, declared.get(name)) for name, text in assignments.items()}


@commands.command(help=tr("cli.worker.help"))
def worker(
    once: Annotated[bool, typer.Option("--once", help=tr("cli.worker.once"))] = False,
    lease: Annotated[str, typer.Option(metavar="DURATION", help=tr("cli.worker.lease"))] = format_duration_code(
        DEFAULT_LEASE
    ),
    pool: Annotated[list[str] | None, typer.Option(metavar="NAME", help=tr("cli.worker.pool"))] = None,
    slots: SlotCount = DEFAULT_SLOTS,
    listen: Annotated[str | None, typer.Option(metavar="[HOST:]PORT", help=tr("cli.worker.listen"))] = None,
    public_url: Annotated[str | None, typer.Option(metavar="URL", help=tr("cli.worker.public_url"))] = None,
    tls_cert: Annotated[
        Path | None, typer.Option(metavar="FILE", help=tr("cli.worker.tls_cert"), readable=False)
    ] = None,
    tls_key: Annotated[Path | None, typer.Option(metavar="FILE", help=tr("cli.worker.tls_key"), readable=False)] = None,
    attached: Annotated[bool, typer.Option("--attached", help=tr("cli.worker.attached"))] = False,
    role: Annotated[WorkerRole, typer.Option(hidden=True)] = WorkerRole.TERMINAL,
) -> None:
    from loomwire_engine.runtime import Worker
    from loomwire_engine.runtime.heartbeat import heartbeat
    from loomwire_engine.runtime.web.mailer import mailing
    from loomwire_engine.runtime.web.site import Site, checked_public_url
    from loomwire_engine.store.schema import open_store

    length, pools = read_duration("--lease", lease), pool or [DEFAULT_POOL]
    if length < SHORTEST_LEASE:
        raise Refusal(Reason("option_invalid", option="--lease", problem=Reason("lease_short", limit=SHORTEST_LEASE)))
    if once and listen is not None:
        raise Refusal(Reason("options_clash", first="--once", second="--listen"))
    if tls_key and not tls_cert:
        raise Refusal(Reason("option_needs", option="--tls-key", other="--tls-cert"))
    if tls_cert and listen is None:
        raise Refusal(Reason("option_needs", option="--tls-cert", other="--listen"))
    leaving = threading.Event()
    public_url = None if public_url is None else checked_public_url(public_url)
    with (
        closing(open_store()) as store,
        _stopped_by_signals(Worker(store, pools=pools, lease=length, slots=slots)) as working,
        _serving(listen, site := Site(store, working, public_url), tls_cert, tls_key, leaving) as url,
        mailing(site, once=once),
        nullcontext() if once else heartbeat(store, role, pools, url, public_url),
    ):
        if attached:
            threading.Thread(target=_stop_at_end_of_input, args=(working, leaving), daemon=True).start()
        if not once and not output.as_json:
            output.say(tr("cli.worker.started", store=store.name, pools=", ".join(pools)))
        if url and not output.as_json:
            output.say(tr("cli.worker.listening", url=url))
            output.say(tr("cli.worker.inbox", url=public_url or url))
        if not once:
            gc.freeze()  # each full collection would go through all that was imported, and hold up every run
        working.work(once=once)
    output.give({"claims": working.claims_executed}, tr("cli.worker.stopped", count=working.claims_executed))


def _serving(
    address: str | None, site: "Site", chain: Path | None, key: Path | None, leaving: threading.Event
) -> AbstractContextManager[str | None]:
    if address is None:
        return nullcontext()
    from loomwire_engine.runtime.web.listener import Certificate, listening

    return listening(address, site, Certificate(chain, key) if chain else None, leaving)


def _stop_at_end_of_input(working: "Worker", leaving: threading.Event) -> None:
    """The window or the service may start another at once, which needs the port while this one finishes its steps."""
    with open(
        sys.stdin.fileno(), "rb", buffering=0, closefd=False
    ) as unbuffered:  # a buffer's lock would block the exit
        unbuffered.read()
    leaving.set()
    working.stop()


@contextmanager
def _stopped_by_signals(working: "Worker") -> Iterator["Worker"]:
    """The first signal lets the effects under way finish. The second ends the process at once."""

    def stop(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        working.stop()

    logging.basicConfig(format="%(asctime)s %(message)s")
    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield working
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
