import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, StrictBool

from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base import (
    Action,
    ActionConfig,
    Duration,
    Here,
    Problem,
    Prose,
    Text,
    TextEntries,
    Texts,
    mismatch,
    unfit,
)
from loomwire_engine.values import Json, JsonType, format_duration_code
from loomwire_i18n import Reason

LOCAL = "local"
OWN_VARIABLES = "LOOMWIRE_"

_VARIABLE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


class CommandConfig(ActionConfig):
    server: Text = None
    argv: Texts
    stdin: Prose = None
    env: TextEntries = Field(default_factory=dict)
    as_file: StrictBool = False
    accept: list[Annotated[int, Field(strict=True)]] = Field(default_factory=list)
    timeout: Duration = "10m"


class Command(Action[CommandConfig]):
    name = "command"
    model = CommandConfig
    rank = 2
    icon = "console"
    reads_secrets = True

    def check(self, config: CommandConfig) -> Iterator[Problem]:
        if not to_text(config.server).strip():
            yield Problem(("server",), Reason("server_missing"), whole=True)
        yield from _problems(config.argv, config.env)

    def summary(self, config: CommandConfig) -> str:
        line = config.argv if isinstance(config.argv, str) else " ".join(map(to_text, config.argv))
        return line if config.server in (None, "", LOCAL) else f"{to_text(config.server)}: {line}"

    def idempotent_by_default(self, config: CommandConfig) -> bool:
        return False

    def request(self, config: CommandConfig, here: Here) -> dict[str, Json]:
        argv, env = here.value(config.argv), here.entries(config.env, "env")
        if not isinstance(argv, list):
            raise mismatch("argv", JsonType.LIST, argv)
        for problem in _problems(argv, env):
            raise unfit(problem.path, problem.reason)
        return {
            "server": here.text(config.server).strip(),
            "argv": [to_text(argument) for argument in argv],
            "stdin": here.text_or_file(config.stdin),
            "env": {name: to_text(value) for name, value in env.items()},
            "accept": list(config.accept),
            "timeout": format_duration_code(here.duration(config.timeout, "timeout")),
            **({"as_file": True} if config.as_file else {}),
        }


def _problems(argv: Json, env: Json) -> Iterator[Problem]:
    """Either may still be an expression."""
    if isinstance(argv, list) and not (argv and to_text(argv[0])):
        yield Problem(("argv", 0), Reason("shape_empty"))
    for name in env if isinstance(env, dict) else ():
        if not _VARIABLE_NAME.fullmatch(name):
            yield Problem(("env", name), Reason("setting_not_name", name=name))
        elif name.upper().startswith(OWN_VARIABLES):
            yield Problem(("env", name), Reason("setting_reserved", name=name))


KIND = Command()
