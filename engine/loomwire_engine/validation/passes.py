"""Follows the outline once, and works out on which ways each node runs and each port is taken.

A loop's body stands for its first round: that is the one in which the least is known.
"""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import reduce
from typing import NamedTuple

from loomwire_engine.flow import BODY, NEXT, Join, WireKey
from loomwire_engine.kinds.base import Ends, Loop
from loomwire_engine.validation.structure import Structure
from loomwire_engine.validation.ways import EVERY_PATH, NO_PATH, PathAlgebra, PathSet


class Phase(Enum):
    VISIT = auto()
    ROUND_END = auto()
    FINISHED = auto()


class Checkpoint(NamedTuple):
    node: str
    stage: Phase
    ways: PathSet  # when finished, those on which it did not fail
    failed: PathSet = NO_PATH


class _AnalyzedLoop(NamedTuple):
    finish: Checkpoint
    alive: PathSet


class PathAnalysis:
    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        self.diagrams = PathAlgebra()
        self.taken: dict[tuple[str, str], PathSet] = defaultdict(lambda: NO_PATH)
        self.worked: dict[str, PathSet] = {}
        self.arriving: dict[str, list[WireKey]] = defaultdict(list)
        self._wired: dict[str, dict[str, None]] = defaultdict(dict)
        for wire in structure.wires:
            if wire.source in structure.reached:
                self.arriving[wire.target].append(wire)
                self._wired[wire.source][wire.port] = None
        self._alive = EVERY_PATH  # the ways on which no stop or break has come yet
        self.moments = list(self._follow())

    def _follow(self) -> Iterator[Checkpoint]:
        loops: list[_AnalyzedLoop] = []
        for node, depth in self._structure.outline:
            while len(loops) > depth:
                yield from self._close(loops.pop())
            runs = self._runs(node)
            yield Checkpoint(node, Phase.VISIT, runs)
            finish = self._choose_ports(node, runs)
            if self._structure.is_loop(node) or BODY in self._wired[node]:
                loops.append(_AnalyzedLoop(finish, self._alive))
            else:
                yield finish
        while loops:
            yield from self._close(loops.pop())

    def _close(self, loop: _AnalyzedLoop) -> Iterator[Checkpoint]:
        node = loop.finish.node
        yield Checkpoint(node, Phase.ROUND_END, self.diagrams.both(self.taken[node, BODY], self._alive))
        self._alive = loop.alive
        yield loop.finish

    def _runs(self, node: str) -> PathSet:
        join = self.diagrams.both if self._structure.nodes[node].join is Join.ALL else self.diagrams.either
        arriving = [self.taken[wire.source, wire.port] for wire in self.arriving[node]]
        return self.diagrams.both(reduce(join, arriving or [EVERY_PATH]), self._alive)

    def _choose_ports(self, node: str, runs: PathSet) -> Checkpoint:
        settings, wired = self._structure.settings[node], self._wired[node]
        kind, config = settings.kind, settings.config
        if kind is None:
            self.taken.update({(node, port): runs for port in wired})
            return Checkpoint(node, Phase.FINISHED, runs)
        if kind.ends in (Ends.RUN, Ends.LOOP):
            self._alive = self.diagrams.without(self._alive, runs)
        worked = runs
        # A failure with no wire ends the run or the loop, so no later node of this pass sees it.
        for port in kind.failure_ports:
            if port in wired:
                self.taken[node, port], worked = self.diagrams.split(worked)
        self.worked[node] = rest = worked
        if isinstance(kind, Loop):
            certain = config is None or kind.always_has_a_round(config)
            self.taken[node, BODY] = worked if certain else self.diagrams.split(worked)[0]
            self.taken[node, NEXT] = worked
        else:
            ports = [port for port in settings.ports if port not in kind.failure_ports]
            for port in ports:
                is_last = port == ports[-1] and not (config and kind.may_skip(config))
                self.taken[node, port], rest = (rest, NO_PATH) if is_last else self.diagrams.split(rest)
        return Checkpoint(node, Phase.FINISHED, worked, self.diagrams.without(runs, worked))
