"""Finds the keys and reason codes that the source uses, in its syntax tree."""

import ast
import os
import warnings
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from loomwire_i18n.aliases import entry_key
from loomwire_i18n.plugins import plugin_catalogs
from loomwire_i18n.text import REASONS
from loomwire_i18n.translating.stack import FileLine

_PREFIXES = {"Reason": REASONS, "tr": ""}
_TAKES_A_CODE = {"Fault", "Error"}
_CALLS_ITS_ARGUMENT = {"partial", "map", "starmap"}


class Need(Enum):
    """How much a key needs an English sentence."""

    REQUIRED = auto()
    ADVISED = auto()  # without one, a name is made from an identifier
    OPTIONAL = auto()  # without one, there is another good text


class KeyUse(NamedTuple):
    location: FileLine
    key: str | None  # None where it is no literal
    values: frozenset[str] | None = frozenset()  # None where `**` hides their names
    dotted: str | None = None  # the code or the kind's name, if it has a dot
    is_python: bool = True  # False for a file that does not parse, and so may hide any key
    need: Need = Need.REQUIRED
    languages: frozenset[str] | None = None  # those that must have it, if not all: the ones that its plug-in brings


def find_uses(folders: Iterable[Path]) -> list[KeyUse]:
    return [use for uses in dict(scan(folders)).values() for use in uses]


def places_by_key(uses: Iterable[KeyUse]) -> dict[str, list[FileLine]]:
    found: dict[str, list[FileLine]] = {}
    for use in uses:
        found.setdefault(entry_key(use.key or ""), []).append(use.location)
    return found


def within_package(file: Path) -> tuple[str, ...]:
    """The path from its package on, which is the same on every machine."""
    packages = {folder.parent.name for folder in plugin_catalogs()}
    starts = (at for at, part in enumerate(file.parts[:-1]) if part.startswith("loomwire_") or part in packages)
    return file.parts[max(starts, default=-2) :]


def scan(folders: Iterable[Path]) -> Iterator[tuple[Path, list[KeyUse]]]:
    """A file at a time. Files come again, to replace what was said, if a module passes on an alias."""
    files = [file for folder in folders for file in _python_files(folder)]
    aliases: dict[tuple[str, str], str] = {}
    consulted: dict[Path, set[tuple[str, str]]] = {}
    while files:
        known = set(aliases)
        for file in files:
            try:
                module = _Module(file, aliases)
            except (SyntaxError, ValueError, OSError) as error:
                yield file, [KeyUse(FileLine(file, getattr(error, "lineno", None)), None, is_python=False)]
            else:
                yield file, list(module.uses())
                consulted[file] = module.consulted
        new = aliases.keys() - known
        files = [file for file, names in consulted.items() if not names.isdisjoint(new)]


def _python_files(folder: Path) -> Iterator[Path]:
    for parent, inner, names in os.walk(folder):
        inner[:] = sorted(
            name
            for name in inner
            if name[0] != "." and name != "tests" and not Path(parent, name, "pyvenv.cfg").exists()
        )
        yield from (Path(parent, name) for name in sorted(names) if name.endswith(".py"))


class _Module:
    def __init__(self, file: Path, aliases: dict[tuple[str, str], str]) -> None:
        """`aliases` has the catalog prefix by module and name, and gains this module's."""
        self._file, self._aliases = file, aliases
        self.consulted: set[tuple[str, str]] = set()  # what it looked for in `aliases`
        self._names = dict(_PREFIXES)
        self._imported: dict[str, str] = {}
        self._assigned: set[ast.AST] = set()
        with warnings.catch_warnings(action="ignore"):
            self._nodes = list(ast.walk(ast.parse(file.read_bytes())))
        for node in self._nodes:
            self._learn(node)
        own_name = file.parent.name if file.stem == "__init__" else file.stem
        aliases |= {(own_name, name): prefix for name, prefix in self._names.items() if name not in _PREFIXES}

    def uses(self) -> Iterator[KeyUse]:
        accounted = set(self._assigned)
        for node in self._nodes:  # a call comes before its parts
            if isinstance(node, ast.Call):
                accounted.add(node.func)
                if (prefix := self._prefix(node.func)) is not None:
                    yield self._use(node, prefix)
                elif _last_name(node.func) in _TAKES_A_CODE and (code := _literal(node.args)):
                    yield KeyUse(FileLine(self._file, node.lineno), REASONS + code, None, need=Need.OPTIONAL)
                elif _last_name(node.func) in _CALLS_ITS_ARGUMENT and node.args and self._prefix(node.args[0]):
                    yield KeyUse(FileLine(self._file, node.lineno), None)
            # `Reason` also stands alone as a type, but `tr` alone is on its way to be called out of sight.
            elif isinstance(node, ast.expr) and node not in accounted and self._prefix(node) == "":
                yield KeyUse(FileLine(self._file, node.lineno), None)

    def _use(self, call: ast.Call, prefix: str) -> KeyUse:
        location, names = FileLine(self._file, call.lineno), [word.arg for word in call.keywords]
        match call.args:
            case [ast.Constant(str(literal))] if literal:
                values = None if None in names else frozenset(filter(None, names))
                return KeyUse(location, prefix + literal, values, literal if prefix and "." in literal else None)
        return KeyUse(location, None)

    def _learn(self, node: ast.AST) -> None:
        match node:
            case ast.Import(names) | ast.ImportFrom(_, names):
                home = (getattr(node, "module", None) or "").rpartition(".")[2]
                for each in names:
                    local = each.asname or each.name.partition(".")[0]
                    self._imported[local] = each.name.rpartition(".")[2] if each.asname else local
                    self._name(local, self._member(home, each.name))
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                self._assigned.add(value)
                self._name(name, self._prefix(value))
            case ast.ClassDef(name, bases):
                for base in bases:
                    self._name(name, self._prefix(base))

    def _name(self, name: str, prefix: str | None) -> None:
        if prefix is not None:
            self._names[name] = prefix

    def _member(self, module: str, name: str) -> str | None:
        self.consulted.add((module, name))
        return _PREFIXES.get(name, self._aliases.get((module, name)))

    def _prefix(self, node: ast.expr) -> str | None:
        """What goes before a key that this is called with, or None if it is neither `tr` nor `Reason`."""
        if isinstance(node, ast.Name):
            return self._names.get(node.id) if isinstance(node.ctx, ast.Load) else None
        if not isinstance(node, ast.Attribute):
            return None
        root = node.value
        while isinstance(root, ast.Attribute):
            root = root.value
        if not isinstance(root, ast.Name) or root.id not in self._imported:
            return None  # such as Qt's own `self.tr`
        return self._member(self._imported[root.id] if root is node.value else _last_name(node.value), node.attr)


def _literal(arguments: list[ast.expr]) -> str | None:
    match arguments:
        case [ast.Constant(str(literal)), *_]:
            return literal
    return None


def _last_name(node: ast.expr) -> str:
    return str(getattr(node, "attr", getattr(node, "id", "")))
