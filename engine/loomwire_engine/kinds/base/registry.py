"""The one registry of kinds: the built-in ones, and then the entry points of installed packages."""

import pkgutil
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from pydantic import ConfigDict

from loomwire_engine.kinds.base.fields import Config, Variable
from loomwire_engine.kinds.base.guards import check_kind, describe_exception, guard_kind
from loomwire_engine.kinds.base.here import Here
from loomwire_engine.kinds.base.kind import Family, Kind
from loomwire_engine.kinds.base.outcomes import Answer, Done, Failure, Outcome, Result
from loomwire_i18n import Reason, Refusal

GROUP = "loomwire.kinds"

_HOME = __name__.rsplit(".", 2)[0]


@dataclass(frozen=True)
class Plugin:
    """An entry point that is not built in."""

    name: str
    package: str
    version: str
    module: str
    kind: Kind[Any] | None = None
    error: Reason | None = None

    def to_json(self) -> dict[str, Any]:
        error, kind = self.error and str(self.error), self.kind and self.kind.name
        return {"name": self.name, "package": self.package, "version": self.version, "kind": kind, "error": error}


class Registry(Mapping[str, Kind[Any]]):
    """By name, in the order of the palette. It loads on first use, since a plug-in imports Loomwire itself."""

    def __init__(self) -> None:
        self._kinds: dict[str, Kind[Any]] = {}
        self._plugins: list[Plugin] = []
        self._lock, self._begun, self._loaded = threading.RLock(), False, False

    def __getitem__(self, name: str) -> Kind[Any]:
        return self._all()[name]

    def __contains__(self, name: object) -> bool:
        return name in self._all()

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    @property
    def plugins(self) -> list[Plugin]:
        self._all()
        return self._plugins

    def or_missing(self, name: str) -> Kind[Any]:
        """For a stored flow, which may come from a machine with other plug-ins."""
        return self.get(name) or MissingKind(name)

    def _all(self) -> dict[str, Kind[Any]]:
        if not self._loaded:
            with self._lock:
                if not self._begun:
                    self._begun = True
                    self._load()
                    self._loaded = True
        return self._kinds

    def _load(self) -> None:
        # The built-in ones are listed from their folder, so that a checkout runs without being installed.
        own = (each.name for each in pkgutil.iter_modules([str(Path(__file__).parents[1])]) if each.name != "base")
        for name in own:
            kind = EntryPoint(name, f"{_HOME}.{name}:KIND", GROUP).load()
            self._kinds[kind.name] = kind
        installed = sorted(entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value))
        self._plugins = list(map(self._add_plugin, installed))
        order = sorted(self._kinds.values(), key=lambda kind: (list(Family).index(kind.family), kind.rank))
        self._kinds = {kind.name: kind for kind in order}

    def _add_plugin(self, entry: EntryPoint) -> Plugin:
        package, version = (entry.dist.name, entry.dist.version) if entry.dist else ("", "")
        plugin = Plugin(entry.name, package, version, entry.value.partition(":")[0].strip())
        try:
            with redirect_stdout(sys.stderr):  # or what it prints would spoil `--json`
                kind = entry.load()
            check_kind(kind)
            if kind.name in self._kinds:
                raise Refusal(Reason("plugin_name_taken", kind=kind.name))
        except Refusal as refusal:
            return replace(plugin, error=refusal.reason)
        except (Exception, SystemExit) as error:
            return replace(plugin, error=Reason("plugin_not_loaded", error=describe_exception(error)))
        guard_kind(kind)
        self._kinds[kind.name] = kind
        return replace(plugin, kind=kind)


KINDS = Registry()


class _AnyConfig(Config):
    model_config = ConfigDict(extra="ignore")

    save_as: Variable | None = None
    sensitive: bool = False


class MissingKind(Kind[_AnyConfig]):
    """Stands for a kind that this machine lacks. Its step fails, and can be resubmitted once it is installed."""

    model = _AnyConfig

    def __init__(self, name: str) -> None:
        self.name = name

    def step(self, config: _AnyConfig, here: Here) -> Failure:
        return Failure.error(Reason("kind_not_installed", kind=self.name))

    def resume(self, config: _AnyConfig, here: Here, answer: Answer) -> Outcome:
        return Done(result=answer.value) if isinstance(answer, Result) else self.step(config, here)
