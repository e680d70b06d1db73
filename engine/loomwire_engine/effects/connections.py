"""Connections: named addresses with their credentials. A flow holds only the name."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Annotated, Any, Generic, Protocol, TypeVar
from urllib.parse import unquote_plus

from pydantic import BaseModel, ConfigDict, ValidationError

from loomwire_engine.values.credentials import is_credential
from loomwire_engine.values.hidden import MASK
from loomwire_engine.values.matching import SHORTEST_ANYWHERE
from loomwire_engine.values.shape import describe_error, nearest, spell_path
from loomwire_i18n import Reason, Refusal

TEST_SECONDS = 15  # how long a type's `test` may take

_QUERY_PAIR = re.compile(r"(?<=[?&])([^=&?]+)=([^&#]+)")


class SecretMark:
    """Marks a setting that is stored encrypted and never shown."""


Secret = Annotated[str, SecretMark()]


class ConnectionSettings(BaseModel):
    """Declare a secret part as `name: Secret = ""`. A setting that is empty counts as left out."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, coerce_numbers_to_str=True)

    def __repr_args__(self) -> Iterable[tuple[str, Any]]:
        return ()

    @classmethod
    def secret_fields(cls) -> list[str]:
        fields = cls.model_fields.items()
        return [name for name, each in fields if any(isinstance(mark, SecretMark) for mark in each.metadata)]


S = TypeVar("S", bound=ConnectionSettings)


class SettingInvalid(Refusal):
    """A mistake in a connection's settings. `problem` is a sentence to follow the setting's name."""

    def __init__(self, setting: str, problem: Reason) -> None:
        super().__init__(Reason("connection_invalid", field=setting, problem=problem))
        self.setting, self.problem = setting, problem


class ConnectionType(Generic[S]):
    """A kind brings a type by naming it in a field: `connection: Annotated[str, ConnectionOf(TYPE)]`."""

    name: str
    model: type[S]
    icon = "power-plug-outline"
    in_view: tuple[str, ...] = ()  # the optional settings that the form does not fold away, besides the secret ones
    synonyms: Mapping[str, str] = MappingProxyType({})  # other names that are taken for a setting's own

    def address(self, settings: S) -> str:
        """Where it leads, with no secret in it, for lists."""
        return ""

    def check(self, settings: S) -> Iterable[tuple[str, Reason]]:
        """Rules that the model's types cannot state: each a setting's name, and a sentence about its value."""
        return ()

    def unused_fields(self, draft: dict[str, Any]) -> Iterable[str]:
        """The settings that mean nothing with these others. The form leaves them out, and `parse` refuses them."""
        return ()

    def test(self, connection: "Connection[S]") -> Reason | None:
        """Reaches the service and logs in, changing nothing. Raises `Refusal`. It may give a sentence to show."""
        raise Refusal(Reason("connection_untestable"))

    def shown(self, settings: S) -> dict[str, Any]:
        """The settings that were given, with a mask for each secret part."""
        given = settings.model_dump(mode="json", exclude_unset=True)
        given = {name: without_credentials(value) for name, value in given.items()}
        return given | {name: MASK for name in self.model.secret_fields() if given.get(name)}

    def secret_texts(self, settings: S) -> Iterable[str]:
        """What a run hides once it has used the connection, in case the service repeats it."""
        found: list[str] = []
        for value in settings.model_dump(mode="json", exclude_unset=True).values():
            without_credentials(value, found.append)
        # Also what follows "Bearer". A short one may be no credential, and would be masked all over the run.
        texts = (text for each in found for text in (each, each.rpartition(" ")[2]) if len(text) >= SHORTEST_ANYWHERE)
        return [*(getattr(settings, name) for name in self.model.secret_fields()), *texts]

    def parse(self, draft: dict[str, Any]) -> S:
        """Raises `SettingInvalid`."""
        given = {name: value for name, value in draft.items() if value not in (None, "", [], {})}
        for synonym, name in self.synonyms.items():
            if synonym in given and given.setdefault(name, given[synonym]) == given[synonym]:
                del given[synonym]
        try:
            settings = self.model.model_validate(given)
        except ValidationError as invalid:
            error = min(invalid.errors(), key=lambda each: each["type"] != "extra_forbidden")
            problem = describe_error(error)
            if error["type"] == "extra_forbidden":
                problem = self._unknown(str(error["loc"][0]))
            raise SettingInvalid(spell_path(error["loc"])[:80], problem) from None
        for setting, problem in (*self._left_over(given), *self.check(settings)):
            raise SettingInvalid(setting, problem)
        return settings

    def _unknown(self, setting: str) -> Reason:
        if meant := nearest(setting, self.model.model_fields, cutoff=0.8):
            return Reason("connection_setting_misspelled", name=meant.values["name"])
        own_first = sorted(self.model.model_fields, key=lambda name: name not in self.model.__annotations__)
        return Reason("connection_setting_unknown", names=", ".join(own_first))

    def _left_over(self, given: dict[str, Any]) -> Iterator[tuple[str, Reason]]:
        """A `token` with no `auth` would be kept and never sent."""
        for name in self.unused_fields(given):
            if name in given and given[name] != self.model.model_fields[name].default:
                yield name, Reason("connection_setting_unused")


def without_credentials(setting: Any, note: Callable[[str], object] = str) -> Any:
    """With a mask for each credential among its headers or in its address's query. `note` is given those."""

    def masked(name: str, value: Any) -> Any:
        if not (isinstance(value, str) and value and is_credential(name, value)):
            return value
        note(value)
        return MASK

    def masked_pair(pair: re.Match[str]) -> str:
        return f"{pair[1]}={MASK}" if masked(unquote_plus(pair[1]), unquote_plus(pair[2])) == MASK else pair[0]

    if isinstance(setting, dict):
        return {name: masked(name, value) for name, value in setting.items()}
    is_address = isinstance(setting, str) and setting.strip().lower().startswith(("http://", "https://"))
    return _QUERY_PAIR.sub(masked_pair, setting) if is_address else setting


class TokenSource(Protocol):
    def __call__(self, rejected: str | None) -> str: ...


@dataclass(frozen=True)
class Connection(Generic[S]):
    name: str
    type: ConnectionType[S]
    settings: S
    tokens: TokenSource | None = field(default=None, repr=False)
    _given: list[str] = field(default_factory=list, repr=False)

    def access_token(self, rejected: str | None = None) -> str:
        """For OAuth. It blocks while one is fetched. `rejected` is one that the service has just refused.

        Raises `Refusal`, before the caller has sent anything: `sign_in_needed`, `token_refused`, `service_unavailable`.
        """
        assert self.tokens
        self._given.append(token := self.tokens(rejected))
        return token

    @property
    def secret_texts(self) -> list[str]:
        return [*filter(None, self.type.secret_texts(self.settings)), *self._given]
