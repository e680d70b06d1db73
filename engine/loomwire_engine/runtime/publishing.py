"""Published flows: those that can be started by name, by a call and by their triggers."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from loomwire_engine.flow import Flow
from loomwire_engine.flow.file import SUFFIX
from loomwire_engine.kinds.base.web_request import checked_request
from loomwire_engine.kinds.trigger import On
from loomwire_engine.runtime.runs import NO_INPUT, checked_flow
from loomwire_engine.runtime.service import Service
from loomwire_engine.runtime.starting import has_files, start_run, upload_files
from loomwire_engine.runtime.triggers.folders import stamp_of, watched_folder
from loomwire_engine.runtime.triggers.forms import FormAddress, form_address
from loomwire_engine.runtime.triggers.mail import FolderSurvey, mark_start, survey_folder
from loomwire_engine.runtime.triggers.schedules import clock_correction
from loomwire_engine.runtime.triggers.watch import BATCH
from loomwire_engine.store import accounts, inbox, memory, publications, runs, triggers, versions
from loomwire_engine.store.database import Lock, lock
from loomwire_engine.store.publications import Publication
from loomwire_engine.store.statuses import DEFAULT_POOL, PAGE, AuditAction, Right, checked_pool
from loomwire_engine.values import exact
from loomwire_engine.walk import Program
from loomwire_i18n import Reason, Refusal

LONGEST_NAME = 200


class Published(NamedTuple):
    publication: Publication
    is_new: bool  # false if this very version was live already
    token: str | None = None  # a webhook's, the one time that it is shown
    form: FormAddress | None = None


def is_same_folder(one: Path, other: Path) -> bool:
    """However each is spelt: through a link, with `..`, or in another letter case."""
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def _follow_clock(connection: sa.Connection, name: str) -> None:
    """After the clock was set back, a schedule counts from its publishing, and not from a worker's next look."""
    trigger = triggers.find(connection, name, On.SCHEDULE, lock=True)
    if trigger and (correction := clock_correction(trigger, runs.now(connection))) and correction.changes:
        triggers.advance(connection, trigger, **correction.changes)
        inbox.add_trigger_notice(connection, name, correction.notice)


def _follow_files(connection: sa.Connection, name: str, last: Publication) -> None:
    """Files that came along to the folder which is now watched, with their size and date, stay handled."""
    trigger = triggers.find(connection, name, On.FOLDER)
    if trigger is None:
        return
    folder = Path(os.path.realpath(watched_folder(trigger.publication)))
    if last.trigger.on is On.FOLDER and Path(os.path.realpath(watched_folder(last))) == folder:
        return
    handled = triggers.files_seen_elsewhere(connection, trigger.id, str(folder))
    stamps = [(file, stamp) for file, stamp in handled if stamp_of(folder / file) == stamp]
    for start in range(0, len(stamps), BATCH):
        triggers.note_files(connection, trigger.id, str(folder), dict(stamps[start : start + BATCH]))


def _refuse_taken_name(connection: sa.Connection, last: Publication) -> None:
    """For a flow from another folder, which may have nothing to do with the one that had the name."""
    name, folder = last.name, str(last.version.folder)
    if (remembered := memory.find(connection, memory.MemoryOwner(name))) and memory.count_keys(
        connection, remembered.id
    ):
        raise Refusal(Reason("memory_name_taken", name=name, folder=folder))
    if last.live:
        raise Refusal(Reason("flow_name_taken", name=name, folder=folder))


class Flows(Service):
    def publish(
        self,
        flow: Flow | Path | str,
        *,
        path: Path | None = None,
        pool: str | None = None,
        new_token: bool = False,
        replace: bool = False,
    ) -> Published:
        """With no `pool`, the flow stays in the one that it had. Raises `FlowInvalid` if it has errors.

        A flow of that name that is published from another folder gives way only with `replace`, as does its memory.
        """
        flow, name, folder = checked_flow(flow, path)
        if ".." in folder.parts:  # or the flow would depend on the folder from which the path was typed
            folder = Path(os.path.realpath(folder))
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable() and name == name.strip().removesuffix(SUFFIX)):
            raise Refusal(Reason("flow_name_invalid", name=name[:LONGEST_NAME], limit=LONGEST_NAME))
        survey = self._survey_mail(flow, name)
        with self._acting(Right.EDIT) as connection:
            lock(connection, Lock.PUBLISHING)
            last = next(iter(publications.history(connection, name, 1)), None)
            if last and not (replace or is_same_folder(last.version.folder, folder)):
                _refuse_taken_name(connection, last)
            _follow_clock(connection, name)
            pool = checked_pool((last.pool if last else DEFAULT_POOL) if pool is None else pool)
            version = versions.keep(connection, flow, name, folder, self._account)
            is_new = not (last and last.live and (last.version.id, last.pool) == (version, pool))
            if is_new:
                number = last.number + 1 if last else 1
                publications.add(connection, name, number, version, pool)
                accounts.audit(connection, self._account, AuditAction.PUBLISHED, flow=name, version=number, pool=pool)
            publication = publications.get(connection, name)
            if is_new:
                triggers.arm(connection, publication, last)
                mark_start(connection, name, last, survey)
                if last:
                    with suppress(UnicodeEncodeError):  # no folder can have such a path, as its watch will report
                        _follow_files(connection, name, last)
            token = self._issue_token(connection, name, replace=new_token)
            form = form_address(connection, name, self._store.keys)
            return Published(publication, is_new, None if form else token, form)

    def _survey_mail(self, flow: Flow, name: str) -> FolderSurvey | None:
        """Before the transaction, since it waits for a server."""
        config = Program(flow).trigger_config
        if config.on is not On.MAIL:
            return None
        with self._store.read() as connection:
            accounts.require(connection, self._account, Right.EDIT)
            live = publications.find(connection, name)
        return survey_folder(self._store, config, live)

    def new_token(self, name: str) -> str:
        """Replaces the token of a webhook or of a public form's link, and makes no new version."""
        with self._acting(Right.EDIT) as connection:
            lock(connection, Lock.PUBLISHING)
            publications.get(connection, name)
            token = self._issue_token(connection, name, replace=True)
        assert token
        return token

    def _issue_token(self, connection: sa.Connection, name: str, *, replace: bool) -> str | None:
        if publications.get(connection, name).trigger.is_signed:
            if replace:
                raise Refusal(Reason("token_with_signature", name=name))
            return None
        if publications.get(connection, name).trigger.is_public:
            token = triggers.issue_link_token(connection, name, self._store.keys, replace=replace)
        else:
            token = triggers.issue_token(connection, name, replace=replace)
        if replace and token is None:
            raise Refusal(Reason("token_without_webhook", name=name))
        if token:
            accounts.audit(connection, self._account, AuditAction.TOKEN_ISSUED, flow=name)
        return token

    def form_address(self, name: str) -> FormAddress | None:
        """None for a flow that is no form. A public link starts runs, so an account with no such right gets none."""
        with self._store.read() as connection:
            found = form_address(connection, name, self._store.keys)
            if found and not {Right.RUN, Right.EDIT} & accounts.rights_of(connection, self._account):
                return found._replace(token=None)
            return found

    def unpublish(self, name: str) -> None:
        """Runs that have started go on, on their versions."""
        with self._acting(Right.EDIT) as connection:
            lock(connection, Lock.PUBLISHING)
            number = publications.get(connection, name).number
            publications.withdraw(connection, name)
            triggers.disarm(connection, name)
            accounts.audit(connection, self._account, AuditAction.UNPUBLISHED, flow=name, version=number)

    def all(self) -> list[Publication]:
        """By name."""
        with self._store.read() as connection:
            return publications.all_live(connection)

    def get(self, name: str) -> Publication:
        with self._store.read() as connection:
            return publications.get(connection, name)

    def versions(self, name: str, limit: int = PAGE) -> list[Publication]:
        """Newest first. They outlast an `unpublish`."""
        with self._store.read() as connection:
            found = publications.history(connection, name, limit)
            if not found:
                raise publications.unwired(connection, name)
            return found

    def version(self, name: str, number: int) -> Publication:
        newest = self.versions(name, 1)[0].number
        if not 0 < number <= newest:
            raise Refusal(Reason("version_unknown", name=name, version=number, newest=newest))
        return next(each for each in self.versions(name, newest - number + 1) if each.number == number)

    def start(self, name: str, input: object = NO_INPUT, *, request: object = None) -> int:
        """Queues a run of the newest version, and gives its id."""
        given = {} if input is NO_INPUT else exact(input)
        facts = None if request is None else checked_request(exact(request))
        if has_files(given):
            with self._store.read() as connection:
                accounts.require(connection, self._account, Right.RUN)
                program = publications.get(connection, name).version.program
            upload_files(self._store, program, given)
        with self._acting(Right.RUN) as connection:
            found = publications.get(connection, name)
            return start_run(connection, found.version, given, pool=found.pool, starter=self._account, request=facts).id
