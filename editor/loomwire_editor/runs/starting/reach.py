"""What a flow can touch outside Loomwire. A part that is worked out during the run is shown as it is written."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from loomwire_editor.look.names import kind_name
from loomwire_engine.effects.file.paths import folder_at
from loomwire_engine.expressions import to_text
from loomwire_engine.flow import Flow, Node
from loomwire_engine.kinds import KINDS, await_, call, command, file, http
from loomwire_engine.kinds.base import Action
from loomwire_engine.values import dump_json
from loomwire_i18n import Refusal, tr

_SECRET = re.compile(r"\bsecrets\W+(\w+)")
_HOST = re.compile(r"[a-z]+://(?:[^/?#]*@)?([^/?#]*)", re.IGNORECASE)


def reaches_out(node: Node) -> bool:
    return isinstance(KINDS.get(node.kind), Action) and node.kind != await_.KIND.name


def reach_of(flow: Flow, home: Path) -> dict[str, list[str]]:
    """Lines under their headings. The flow has no errors."""
    found: dict[str, dict[str, None]] = {}
    for node in filter(reaches_out, flow.nodes):
        for heading, line in _lines(node, home):
            found.setdefault(heading, {})["".join(map(_visible, line))] = None
    return {heading: list(lines) for heading, lines in found.items()}


def _lines(node: Node, home: Path) -> Iterator[tuple[str, str]]:
    config: Any = KINDS[node.kind].model.model_validate(node.config)
    if isinstance(config, command.CommandConfig):
        yield tr("runs.trust.commands"), _command(config)
    elif isinstance(config, http.HttpConfig):
        url = to_text(config.url).strip()
        host = _HOST.match(url)
        yield tr("runs.trust.hosts"), host[1] if host and "{{" not in host[0] else url
    elif isinstance(config, file.FileConfig):
        reads = config.op in (file.Operation.READ, file.Operation.LIST, file.Operation.COPY)
        yield tr("runs.trust.reads") if reads else tr("runs.trust.changes"), _folder(home, config.folder)
        if config.op in (file.Operation.COPY, file.Operation.MOVE):
            yield (
                tr("runs.trust.changes"),
                _folder(home, config.folder if config.to_folder is None else config.to_folder),
            )
    elif node.kind == call.KIND.name:
        for name in ("flow", "callback"):
            if node.config.get(name):
                yield tr("runs.trust.flows"), to_text(node.config[name])
    else:
        yield kind_name(node.kind), dump_json(node.config)
    for name in _SECRET.findall(dump_json(node.config)):
        yield tr("runs.trust.secrets"), name


def _command(config: command.CommandConfig) -> str:
    env, argv = config.env, config.argv
    settings = [env] if isinstance(env, str) else [f"{name}={shlex.quote(to_text(env[name]))}" for name in env]
    words = argv if isinstance(argv, str) else shlex.join(map(to_text, argv))
    line = " ".join([f"{to_text(config.server)}:", *settings, words])
    return f"{line} <<< {shlex.quote(to_text(config.stdin))}" if config.stdin else line


def _folder(home: Path, folder: Any) -> str:
    """A step cannot leave its folder, whatever its path comes to."""
    named = to_text(folder)
    with suppress(Refusal):
        return named if "{{" in named else str(folder_at(home, named))
    return named


def _visible(character: str) -> str:
    """So that no line break or change of direction can hide the rest of a line."""
    return character if character.isprintable() else character.encode("unicode_escape").decode()
