"""Turns a webhook's request into a run, whatever web server received it."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from hmac import compare_digest
from typing import Any, NamedTuple

import sqlalchemy as sa

from loomwire_engine.effects.secrets import read_secret
from loomwire_engine.kinds.base.web_request import Method
from loomwire_engine.kinds.trigger import On, TriggerConfig
from loomwire_engine.runtime.first_steps import Started, start_and_walk
from loomwire_engine.runtime.starting import checked_input, upload_files
from loomwire_engine.runtime.triggers import bodies
from loomwire_engine.runtime.triggers.bodies import Body
from loomwire_engine.runtime.triggers.senders import SENDERS, Sender
from loomwire_engine.runtime.triggers.watch import TriggerChanged, fire
from loomwire_engine.runtime.worker import Worker
from loomwire_engine.store import inbox, runs, triggers, versions
from loomwire_engine.store.database import Store, StoreError
from loomwire_engine.store.shared_commits import commit_together
from loomwire_engine.store.triggers import TriggerRow
from loomwire_engine.store.versions import Version
from loomwire_engine.values import Json
from loomwire_i18n import Reason, Refusal

SMALL_BYTES = 32 * 1024

_TOKEN = "token"
_SECRET_UNUSABLE = "hook_secret_unusable"
_CREDENTIAL_HEADER = re.compile(
    r"authoriz|authenticat|cookie|signature|hmac|token|secret|passw|credential|jwt"
    r"|(?:api|access|private|subscription|functions)[-_]?key|(?:^|[-_])(?:auth|sig)(?:$|[-_]key)"
)


@dataclass(frozen=True)
class Delivery:
    """A request, up to its body."""

    flow: str
    method: str = Method.POST.value
    headers: dict[str, str] = field(default_factory=dict, repr=False)  # by their names in lower case
    query: list[tuple[str, str]] = field(default_factory=list, repr=False)

    @property
    def tokens(self) -> list[str]:
        scheme, _, bearer = self.headers.get("authorization", "").partition(" ")
        in_header = [bearer.strip()] if scheme.lower() == "bearer" else []
        return in_header + [value for name, value in self.query if name == _TOKEN][:1]

    @property
    def keys(self) -> list[str]:
        return [key] if (key := self.headers.get("idempotency-key")) else []

    @property
    def is_small(self) -> bool:
        """Whether its body is read and stored so quickly that other requests may wait for it."""
        if "content-encoding" in self.headers or "transfer-encoding" in self.headers:
            return False
        return int(self.headers.get("content-length", 0)) <= SMALL_BYTES

    @property
    def is_multipart(self) -> bool:
        return self.headers.get("content-type", "").lower().startswith("multipart/form-data")

    def facts(self, *tokens: str | None) -> dict[str, Json]:
        """`run.request`. A proxy may repeat the address, and with it a token, in a header of its own."""

        def is_safe(name: str, value: str) -> bool:
            return not any(token and (token in name or token in value) for token in tokens)

        query = bodies.gathered([pair for pair in self.query if pair[0] != _TOKEN and is_safe(*pair)], {})
        headers: dict[str, Json] = {
            name: value
            for name, value in self.headers.items()
            if is_safe(name, value) and not _CREDENTIAL_HEADER.search(name)
        }
        return {"method": self.method, "query": query, "headers": headers}


def read_delivery(delivery: Delivery, body: Body, trigger: TriggerConfig) -> Json:
    """Of a sender that signs it is all that was sent, and not only the inputs. Raises `Refusal`."""
    if sender := SENDERS.get(trigger.auth):
        return bodies.read_signed(body, trigger, wraps_json=sender.wraps_json)
    in_query = delivery.query if delivery.method != Method.POST else []
    return bodies.read_input(body, trigger, [pair for pair in in_query if pair[0] != _TOKEN])


class Hook(NamedTuple):
    """A trigger that a delivery may use, if its signature turns out right."""

    trigger: TriggerRow
    delivery: Delivery
    token: str | None = None  # the right one
    key: bytes = b""  # of a sender that signs
    is_recalled: bool = False  # its trigger may have changed long ago

    @property
    def config(self) -> TriggerConfig:
        return self.trigger.publication.trigger

    @property
    def takes_files(self) -> bool:
        """Not from a sender that signs, which is a stranger until all of its body is in."""
        return self.token is not None and (self.delivery.is_multipart or bool(self.config.file_inputs))


class Admission(NamedTuple):
    """A request that has been read and checked, and whose run is still to be stored."""

    hook: Hook
    given: Json
    keys: list[str]  # by which it is known if it comes again
    request: dict[str, Json]


class Accepted(NamedTuple):
    run: int
    responds: bool  # its flow has a node that answers
    seconds_to_answer: float
    is_fresh: bool  # it has just been queued, so the store has no outcome of it yet
    response: Any  # if it has given one in the commit that stored it


class Handshake(NamedTuple):
    """The sender only tried the address out, and no run was started."""

    answer: dict[str, Json]


class MethodRefused(Refusal):
    def __init__(self, methods: list[Method]) -> None:
        self.allowed = ", ".join(dict.fromkeys(methods))
        only_post = self.allowed == Method.POST
        super().__init__(
            Reason("hook_request_wrong") if only_post else Reason("hook_method_wrong", methods=self.allowed)
        )


class Webhooks:
    def __init__(self, store: Store, worker: Worker | None = None) -> None:
        """The `worker` of this process begins each run of its pools at once."""
        self._store, self._worker = store, worker
        self._last_read: dict[str, TriggerRow] = {}

    def open(self, delivery: Delivery) -> Hook:
        """Comes before the body is read, so that a stranger's is kept only to check a signature. Raises `Refusal`."""
        with self._store.read() as connection:
            trigger = _known(self._find(connection, delivery.flow))
        config = trigger.publication.trigger
        if delivery.method not in config.methods:
            raise MethodRefused(config.methods)
        if (sender := SENDERS.get(config.auth)) is None:
            return Hook(trigger, delivery, _right_token(trigger, delivery))
        if not sender.signing(delivery.headers).signatures:
            raise Refusal(Reason("hook_signature_wrong"))
        return Hook(trigger, delivery, key=self._signing_key(trigger, sender))

    def recall(self, delivery: Delivery) -> Hook | None:
        """As `open`, by the trigger as it was last read and with no I/O. None if that does not simply let it in."""
        if delivery.is_small and (trigger := self._last_read.get(delivery.flow)):
            config = trigger.publication.trigger
            if delivery.method in config.methods and config.auth not in SENDERS:
                with suppress(Refusal):
                    hook = Hook(trigger, delivery, _right_token(trigger, delivery), is_recalled=True)
                    return None if hook.takes_files else hook
        return None

    def accept(self, hook: Hook, body: Body) -> Accepted | Handshake:
        """Returns once the run is stored, in a commit of its own. Raises `Refusal`."""
        if not isinstance(admitted := self.admit(hook, body), Admission):
            return admitted
        [outcome] = self.start([admitted])
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def admit(self, hook: Hook, body: Body) -> Admission | Accepted | Handshake:
        """All that comes before `start`. Raises `Refusal`."""
        version, headers, sender = (
            hook.trigger.publication.version,
            hook.delivery.headers,
            SENDERS.get(hook.config.auth),
        )
        signature = sender.verify(hook.key, headers, body.whole(), time.time()) if sender else ""
        keys = hook.delivery.keys
        try:
            given = read_delivery(hook.delivery, body, hook.config)
            if sender:
                payload = given if isinstance(given, dict) else {}
                if (answer := sender.handshake(headers, payload)) is not None:
                    return Handshake(answer)
                ids = [each for each in sender.delivery_ids(headers, payload) if each and isinstance(each, str)]
                # No header holds a line break, so these are never taken for an `Idempotency-Key`.
                keys = [f"delivery\n{each}" for each in dict.fromkeys(ids or [signature])] + keys
                given = hook.config.wanted(given) if isinstance(given, dict) else given
            admission = _admission(hook, given, keys)
        except StoreError:
            raise
        except Refusal as refusal:
            return self._refuse(hook, keys, refusal)
        upload_files(self._store, version.program, given)
        return admission

    def read(self, hook: Hook, body: Body) -> Admission:
        """As `admit`, for a hook that was recalled and with no I/O. Raises `Refusal`."""
        return _admission(hook, read_delivery(hook.delivery, body, hook.config), hook.delivery.keys)

    def start(self, admissions: Sequence[Admission]) -> list[Accepted | Exception]:
        """Stores their runs in one commit, and gives each one's outcome. Raises `StoreError` for all of them.

        The outcome is `TriggerChanged` for a hook that was recalled from an earlier state of its trigger.
        """
        locked: dict[str, TriggerRow | None] = {}
        started: list[Started] = []

        def lock(connection: sa.Connection) -> None:
            started.clear()  # the transaction may be starting over
            # It makes two requests with one key take turns, and lets none slip past an `unpublish` or a new token.
            # All locks come first and in one order, so that two listeners never wait for each other.
            for flow in sorted({each.hook.delivery.flow for each in admissions}):
                with suppress(Refusal):  # a version that cannot be read is the trouble of its own requests
                    locked[flow] = self._find(connection, flow, lock=True)

        def write(admission: Admission, connection: sa.Connection) -> Accepted | Exception:
            hook, flow = admission.hook, admission.hook.delivery.flow
            try:
                trigger = _still_open(hook, locked[flow] if flow in locked else self._find(connection, flow, lock=True))
            except (Refusal, TriggerChanged) as objection:  # not raised, which would have all the others start over
                return objection
            if earlier := _earlier(connection, trigger, admission.keys):
                return earlier
            started.append(new := self._start_run(connection, trigger, admission))
            for key in admission.keys:
                triggers.note_key(connection, trigger.id, key, new.run)
            return _accepted(new.run, trigger.publication.version, trigger, not new.has_ended, new.response)

        def queued() -> int:
            return sum(not each.has_ended for each in started)

        writes = [partial(write, each) for each in admissions]
        if self._worker is None:
            return commit_together(self._store, writes, first=lock)
        outcomes = self._worker.commit_and_claim(writes, first=lock, queued=queued)
        self._worker.claims_executed += len(started) - queued()
        return outcomes

    def _start_run(self, connection: sa.Connection, trigger: TriggerRow, admission: Admission) -> Started:
        if self._worker and self._worker.serves(trigger.publication.pool) and admission.hook.delivery.is_small:
            return start_and_walk(connection, trigger.publication, admission.given, admission.request)
        return Started(fire(connection, trigger, admission.given, request=admission.request))

    def _find(self, connection: sa.Connection, flow: str, *, lock: bool = False) -> TriggerRow | None:
        if trigger := triggers.find(connection, flow, On.WEBHOOK, lock=lock):
            self._last_read[flow] = trigger
        else:
            self._last_read.pop(flow, None)
        return trigger

    def _signing_key(self, trigger: TriggerRow, sender: Sender) -> bytes:
        name = trigger.publication.trigger.secret or ""
        try:
            if key := sender.key(read_secret(name)):
                return key
        except (Refusal, ValueError):
            pass
        if trigger.trouble != _SECRET_UNUSABLE:
            self._leave_notice(trigger, Reason("hook_secret_unusable", name=name))
        raise Refusal(Reason("hook_unavailable"))

    def _refuse(self, hook: Hook, keys: list[str], refusal: Refusal) -> Accepted:
        """A request that an earlier version took is still answered with its run."""
        with self._store.read() as connection:
            if earlier := _earlier(connection, hook.trigger, keys):
                return earlier
        # Senders seldom pass a refusal on, so the inbox hears of a version's first.
        if hook.trigger.trouble in (None, _SECRET_UNUSABLE) and refusal.reason.code != "hook_too_large":
            self._leave_notice(hook.trigger, refusal.reason)
        raise refusal

    def _leave_notice(self, trigger: TriggerRow, trouble: Reason) -> None:
        with self._store.write() as connection:
            if triggers.advance(connection, trigger, trouble=trouble.code):
                inbox.add_trigger_notice(connection, trigger.publication.name, trouble)


def _known(trigger: TriggerRow | None) -> TriggerRow:
    if trigger is None:
        raise Refusal(Reason("hook_unknown"))
    return trigger


def _admission(hook: Hook, given: Json, keys: list[str]) -> Admission:
    checked_input(hook.trigger.publication.version, given)
    return Admission(hook, given, keys, hook.delivery.facts(hook.token))


def _still_open(hook: Hook, now: TriggerRow | None) -> TriggerRow:
    if now and now.revision == hook.trigger.revision:
        return now
    if hook.is_recalled:
        raise TriggerChanged
    trigger = _known(now)
    config = trigger.publication.trigger
    if (config.auth, config.secret) != (hook.config.auth, hook.config.secret):
        raise Refusal(Reason("hook_unavailable"))
    if hook.token:
        _right_token(trigger, hook.delivery)
    return trigger


def _accepted(run: int, version: Version, trigger: TriggerRow, is_fresh: bool, response: Json = None) -> Accepted:
    return Accepted(run, version.program.responds, trigger.publication.trigger.seconds_to_answer, is_fresh, response)


def _right_token(trigger: TriggerRow, delivery: Delivery) -> str:
    for token in delivery.tokens:
        if compare_digest(triggers.hashed(token), trigger.token_hash or ""):
            return token
    raise Refusal(Reason("hook_token_wrong"))


def _earlier(connection: sa.Connection, trigger: TriggerRow, keys: list[str]) -> Accepted | None:
    for key in keys:
        if run := triggers.run_with_key(connection, trigger.id, key):
            return _accepted(run, versions.get(connection, runs.get(connection, run).version), trigger, is_fresh=False)
    return None
