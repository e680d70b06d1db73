from collections.abc import Iterator
from datetime import timedelta
from enum import StrEnum
from types import MappingProxyType
from typing import Annotated, Any

from pydantic import Field, StrictBool

from loomwire_engine.connections.mail import MAIL
from loomwire_engine.effects.secrets import SECRET_NAME
from loomwire_engine.kinds.base import (
    Config,
    ConnectionOf,
    Done,
    Family,
    Here,
    Kind,
    PathTo,
    Picks,
    Problem,
    Suggested,
    Text,
)
from loomwire_engine.kinds.base.inputs import Input, admit, input_problems
from loomwire_engine.kinds.base.web_request import AnyCaseMethod, Method
from loomwire_engine.values import Json, parse_duration
from loomwire_engine.values.cron import Schedule, cron_problem, is_zone, zone_names
from loomwire_engine.values.shape import nearest
from loomwire_i18n import Reason, kind_text, tr


class On(StrEnum):
    MANUAL = "manual"
    SCHEDULE = "schedule"
    FOLDER = "folder"
    MAIL = "mail"
    WEBHOOK = "webhook"
    FORM = "form"


class Auth(StrEnum):
    """How a webhook's sender proves who it is. All but the first sign what they send."""

    TOKEN = "token"
    GITHUB = "github"
    STRIPE = "stripe"
    SLACK = "slack"
    SHOPIFY = "shopify"
    STANDARD = "standard"


class Missed(StrEnum):
    ONCE = "once"
    ALL = "all"
    NONE = "none"


_SETTINGS: dict[str, tuple[str, ...]] = {
    On.SCHEDULE: ("cron", "timezone", "missed"),
    On.FOLDER: ("path", "pattern"),
    On.MAIL: ("connection", "folder"),
    On.WEBHOOK: ("auth", "secret", "methods", "timeout"),
    On.FORM: ("public", "timeout"),
}
# What a firing puts in `input`, with blank values.
FACTS: dict[On, dict[str, Json]] = {
    On.SCHEDULE: {"scheduled_at": ""},
    On.FOLDER: dict.fromkeys(("path", "name", "size", "modified"), ""),
    On.MAIL: {
        **dict.fromkeys(("from", "from_name", "subject", "text", "html", "date", "message_id"), ""),
        "to": [],
        "cc": [],
        "reply_to": [],
        "attachments": [],
        "headers": {},
    },
}
MOST_SECONDS_TO_ANSWER = 600
FOLDER_FILE = "file"  # the input that gets the file itself, if it is declared as one


class TriggerInput(Input):
    multiline: StrictBool = False


class TriggerConfig(Config):
    on: On = On.MANUAL
    cron: str | None = None
    timezone: str = "UTC"
    missed: Missed = Missed.ONCE
    path: Annotated[str | None, PathTo(Picks.FOLDER)] = None
    pattern: str = "*"
    connection: Annotated[str | None, ConnectionOf(MAIL)] = None
    folder: str = "INBOX"
    auth: Auth = Auth.TOKEN
    secret: str | None = None
    public: StrictBool = False
    inputs: list[TriggerInput] = Field(default_factory=list)
    title: Text = None
    methods: list[AnyCaseMethod] = Field(default_factory=lambda: [Method.POST], min_length=1)
    timeout: str = "30s"

    @property
    def is_signed(self) -> bool:
        return self.on is On.WEBHOOK and self.auth is not Auth.TOKEN

    @property
    def is_public(self) -> bool:
        return self.on is On.FORM and self.public

    @property
    def seconds_to_answer(self) -> float:
        return (parse_duration(self.timeout) or timedelta()).total_seconds()

    @property
    def schedule(self) -> Schedule | None:
        return Schedule(self.cron, self.timezone) if self.on is On.SCHEDULE and self.cron else None

    @property
    def file_inputs(self) -> list[Input]:
        return [each for each in self.inputs if each.type == "file"]

    @property
    def takes_folder_file(self) -> bool:
        return any(each.name == FOLDER_FILE for each in self.file_inputs)

    def wanted(self, facts: dict[str, Json]) -> Json:
        """Of what a firing knows, a flow that declares inputs gets only those."""
        declared = {each.name for each in self.inputs}
        return {name: value for name, value in facts.items() if name in declared or not declared}

    def admit(self, given: Json) -> Json:
        """The run's `input`: what was given, checked, with the defaults filled in. Raises `Refusal`."""
        return admit(self.inputs, given) if self.inputs else given


def schedule_problems(config: TriggerConfig) -> Iterator[Problem]:
    if problem := cron_problem(config.cron) if config.cron else Reason("shape_missing"):
        yield Problem(("cron",), problem)
    if not is_zone(config.timezone):
        by_city = {name.rpartition("/")[2]: name for name in sorted(zone_names())}
        hint = nearest(config.timezone[-40:].rpartition("/")[2], by_city)
        meant = hint and Reason("shape_timezone_near", name=by_city[str(hint.values["name"])])
        yield Problem(("timezone",), meant or Reason("shape_timezone"))


def _folder_problems(config: TriggerConfig) -> Iterator[Problem]:
    for name, text in (("path", config.path or ""), ("pattern", config.pattern)):
        if not text.strip():
            yield Problem((name,), Reason("shape_missing"))
        elif "{{" in text or "\0" in text:
            yield Problem((name,), Reason("setting_not_literal"))
        elif name == "pattern" and ("/" in text or "\\" in text):
            yield Problem((name,), Reason("shape_file_pattern"))


def _mail_problems(config: TriggerConfig) -> Iterator[Problem]:
    if config.connection is None:
        yield Problem(("connection",), Reason("shape_missing"))
    if not config.folder.strip():
        yield Problem(("folder",), Reason("shape_missing"))
    elif "{{" in config.folder or any(each < " " or "\ud800" <= each <= "\udfff" for each in config.folder):
        yield Problem(("folder",), Reason("setting_not_literal"))


def _webhook_problems(config: TriggerConfig) -> Iterator[Problem]:
    if not config.is_signed:
        if config.secret is not None:  # or its author would take the signature for checked
            senders = ", ".join(each for each in Auth if each is not Auth.TOKEN)
            yield Problem(("secret",), Reason("setting_needs_choice", selector="auth", choices=senders))
    elif not config.secret:
        yield Problem(("secret",), Reason("shape_missing"))
    elif not SECRET_NAME.fullmatch(config.secret) or config.secret.startswith("whsec_"):
        yield Problem(("secret",), Reason("shape_secret_name"))


def _timeout_problems(config: TriggerConfig) -> Iterator[Problem]:
    if not 1 <= config.seconds_to_answer <= MOST_SECONDS_TO_ANSWER:
        yield Problem(("timeout",), Reason("shape_time_to_answer"))


def signing_steps(config: TriggerConfig) -> list[str]:
    """What the author of a signed webhook has to do once it is published."""
    at_sender = {
        Auth.GITHUB: tr("publish.sender.github"),
        Auth.STRIPE: tr("publish.sender.stripe"),
        Auth.SLACK: tr("publish.sender.slack"),
        Auth.SHOPIFY: tr("publish.sender.shopify"),
        Auth.STANDARD: tr("publish.sender.standard"),
    }
    return [at_sender[config.auth], tr("publish.secret_needed", name=config.secret or "")] if config.is_signed else []


class TriggerKind(Kind[TriggerConfig]):
    name = "trigger"
    model = TriggerConfig
    family = Family.TRIGGER
    rank = 1
    icon = "play-circle-outline"
    failure_ports = ()
    selector = "on"
    suggestions = MappingProxyType({"timezone": Suggested.TIME_ZONES, "secret": Suggested.SECRETS})

    def unused_fields(self, draft: dict[str, Any]) -> list[str]:
        own = next((names for on, names in _SETTINGS.items() if on == draft.get("on")), ())
        of_others = list(dict.fromkeys(name for names in _SETTINGS.values() for name in names if name not in own))
        has_token = draft.get("on") == On.WEBHOOK and draft.get("auth", Auth.TOKEN) == Auth.TOKEN
        return [*of_others, "secret"] if has_token else of_others

    def check(self, config: TriggerConfig) -> Iterator[Problem]:
        if config.on is On.SCHEDULE:
            yield from schedule_problems(config)
        elif config.on is On.FOLDER:
            yield from _folder_problems(config)
        elif config.on is On.MAIL:
            yield from _mail_problems(config)
        elif config.on is On.WEBHOOK:
            yield from _webhook_problems(config)
        if config.on in (On.WEBHOOK, On.FORM):
            yield from _timeout_problems(config)
        yield from input_problems(config.inputs, "inputs")

    def summary(self, config: TriggerConfig) -> str:
        if config.on is On.SCHEDULE:
            return tr("summary.trigger_schedule", cron=config.cron or "…", timezone=config.timezone)
        if config.on is On.FOLDER:
            return tr("summary.trigger_folder", path=f"{(config.path or '…').rstrip('/')}/{config.pattern}")
        if config.on is On.MAIL:
            return tr("summary.trigger_mail", folder=config.folder, connection=config.connection or "…")
        if config.is_signed:
            sender = kind_text(self.name, "fields", "auth", "choices", config.auth)
            return tr("summary.trigger_signed", sender=sender or config.auth)
        if config.on is On.WEBHOOK:
            return tr("summary.trigger_webhook")
        if config.on is On.FORM:
            return tr("summary.trigger_public_form") if config.public else tr("summary.trigger_form")
        names = ", ".join(each.name for each in config.inputs)
        return tr("summary.trigger_inputs", names=names) if names else tr("summary.trigger_manual")

    def step(self, config: TriggerConfig, here: Here) -> Done:
        return Done(run_title=here.text(config.title) or None)


KIND = TriggerKind()
