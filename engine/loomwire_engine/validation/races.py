"""Finds reads of a variable that the rounds of a parallel loop set, each for itself.

Such a variable is shared from the start of each round, and again from the end of the loop, until something sets it.
The analysis keeps the paths on which each variable is shared, and a read on one of those paths is an error.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from loomwire_engine.kinds.base import When
from loomwire_engine.validation.findings import Finding
from loomwire_engine.validation.paths import EVERY_PATH, NO_PATH, Checkpoint, PathAnalysis, PathSet, Phase
from loomwire_engine.validation.structure import MAX_LOOP_DEPTH
from loomwire_engine.validation.variables import MAX_LOOPS_SEARCHED
from loomwire_engine.values.steps import Steps
from loomwire_i18n import Reason


class _Variable(NamedTuple):
    name: str
    item_of: str | None  # inside a loop, the name of its item means the item


class _Sharing(NamedTuple):
    """Where a variable is shared, and by which parallel loop."""

    paths: PathSet = NO_PATH
    loop: str = ""
    set_since: bool = False  # on any path


_UNSHARED = _Sharing()


class RaceAnalysis:
    """Gives a `parallel_shares_variable` for each read of a shared variable."""

    def __init__(self, analysis: PathAnalysis) -> None:
        self._structure, self._analysis, self._algebra = analysis.structure, analysis, analysis.algebra
        self._items: dict[str, str] = {}
        # By loop: the variables that outlast it and that a parallel round sets, of its own or of a loop inside.
        self._set_in_parallel: dict[str, dict[_Variable, None]] = {}
        # By loop that is not parallel itself: what one of its rounds leaves shared for the next.
        self._carried: dict[str, dict[_Variable, _Sharing]] = {}
        self._shared: dict[_Variable, _Sharing] = {}
        self._before: dict[str, dict[_Variable, _Sharing]] = {}  # by parallel loop, as it began
        self._ever_shared: dict[str, dict[_Variable, _Sharing]] = {}  # by loop, at any time in a round
        self._found: dict[tuple[object, ...], Finding] = {}

    def steps(self) -> Steps[list[Finding]]:
        for node, _ in self._structure.outline:  # a loop comes before its nodes
            yield
            self._note_writes(node)
        # Each pass takes what is carried one loop further out.
        for _ in range(MAX_LOOP_DEPTH if self._set_in_parallel else 0):
            carried = self._carried.copy()
            yield from self._follow()
            if carried == self._carried:
                break
        return list(self._found.values())

    def _loops_around(self, node: str) -> Iterator[str]:
        return islice(self._structure.regions.around(node), MAX_LOOPS_SEARCHED)

    def _variable(self, name: str, node: str, when: When = When.VISIT) -> _Variable:
        loops = self._loops_around(node) if when is When.VISIT else (node, *self._loops_around(node))
        return _Variable(name, next((loop for loop in loops if self._items.get(loop) == name), None))

    def _writes(self, node: str) -> Iterator[_Variable]:
        for slot, read in self._structure.settings[node].uses:
            if read is None and slot.when is When.VISIT:
                yield self._variable(slot.text, node)

    def _note_writes(self, node: str) -> None:
        for slot, read in self._structure.settings[node].uses:
            if read is None and slot.when is When.ROUND_START:
                self._items[node] = slot.text
        for variable in self._writes(node):
            in_parallel = False
            for loop in self._loops_around(node):
                if loop == variable.item_of:
                    break
                if in_parallel := in_parallel or loop in self._structure.parallel_loops:
                    self._set_in_parallel.setdefault(loop, {})[variable] = None

    def _follow(self) -> Steps[None]:
        self._shared, self._found, self._ever_shared = {}, {}, defaultdict(dict)
        for checkpoint in self._analysis.checkpoints:
            yield
            if checkpoint.phase is Phase.VISIT:
                self._check_reads(checkpoint, When.VISIT)
                self._enter(checkpoint.node)
                self._check_reads(checkpoint, When.ROUND_START)
            elif checkpoint.phase is Phase.ROUND_END:
                self._check_reads(checkpoint, When.ROUND_END)
                self._end_round(checkpoint)
            else:
                self._leave(checkpoint)
                self._set(checkpoint)

    def _enter(self, loop: str) -> None:
        if loop in self._structure.parallel_loops:
            variables = self._set_in_parallel.get(loop, {})
            self._before[loop] = {variable: self._shared.get(variable, _UNSHARED) for variable in variables}
            self._shared.update(dict.fromkeys(variables, _Sharing(EVERY_PATH, loop)))
        for variable, sharing in self._carried.get(loop, {}).items():
            self._share(self._shared, variable, sharing)

    def _end_round(self, end: Checkpoint) -> None:
        if end.node in self._set_in_parallel and end.node not in self._structure.parallel_loops:
            self._carried[end.node] = carried = {}
            for variable in self._set_in_parallel[end.node]:
                sharing = self._shared.get(variable, _UNSHARED)
                paths = self._analysis.in_some_round(end.node, self._algebra.both(sharing.paths, end.paths))
                if paths != NO_PATH:
                    carried[variable] = sharing._replace(paths=paths)

    def _leave(self, finish: Checkpoint) -> None:
        loop = finish.node
        if loop not in self._set_in_parallel:
            return
        parent = self._structure.regions.parents[loop]
        ran = self._algebra.either(finish.paths, finish.failed)
        for variable in self._set_in_parallel[loop]:
            if loop in self._structure.parallel_loops:
                self._shared[variable] = self._before[loop][variable]
                inside = _Sharing(ran, loop)
                self._share(self._shared, variable, inside)
            else:
                inside = self._ever_shared[loop].get(variable, _UNSHARED)
                # A failure can end a round at any node, so also before the variable is set again.
                anyhow = self._analysis.whether_or_not_it_fails(loop, inside.paths)
                self._share(self._shared, variable, inside._replace(paths=self._algebra.both(anyhow, finish.failed)))
                inside = inside._replace(paths=anyhow)
            if parent:
                self._share(self._ever_shared[parent], variable, inside)

    def _share(self, table: dict[_Variable, _Sharing], variable: _Variable, sharing: _Sharing) -> None:
        if sharing.paths != NO_PATH:
            paths = self._algebra.either(table.get(variable, _UNSHARED).paths, sharing.paths)
            table[variable] = sharing._replace(paths=paths)

    def _set(self, finish: Checkpoint) -> None:
        for variable in self._writes(finish.node):
            if sharing := self._shared.get(variable):
                self._shared[variable] = _Sharing(
                    self._algebra.without(sharing.paths, finish.paths), sharing.loop, True
                )

    def _check_reads(self, checkpoint: Checkpoint, when: When) -> None:
        node, nodes, just_set = checkpoint.node, self._structure.nodes, set()
        for slot, read in self._structure.settings[node].uses:
            if read is None:
                just_set.update([slot.text] if slot.is_key else [])
            elif slot.when is when and read.name not in just_set:
                sharing = self._shared.get(self._variable(read.name, node, when))
                if sharing is None or sharing.paths == NO_PATH:
                    continue
                in_round = self._structure.regions.holds(sharing.loop, node) or (
                    sharing.loop == node and when is When.ROUND_END
                )
                if self._is_race(checkpoint, sharing, in_round=in_round):
                    titles = {"node": nodes[node].title, "loop": nodes[sharing.loop].title}
                    reason = Reason("parallel_shares_variable", name=read.name, **titles)
                    hint = Reason("hint_set_first_or_collect") if in_round else Reason("hint_collect")
                    finding = Finding(reason, node=node, path=slot.path, span=(read.start, read.end), hint=hint)
                    self._found.setdefault((node, slot.path, read.name), finding)

    def _is_race(self, reader: Checkpoint, sharing: _Sharing, *, in_round: bool) -> bool:
        racing = self._algebra.both(reader.paths, sharing.paths)
        if racing == NO_PATH or self._algebra.is_exact:
            return racing != NO_PATH
        # The paths are too many to tell apart. An error must not be a guess, so only what the wires prove counts.
        follows = bool(self._loops_upstream[reader.node] & self._loop_bits[sharing.loop])
        return not sharing.set_since and (in_round or follows)

    @cached_property
    def _loop_bits(self) -> dict[str, int]:
        return {loop: 1 << number for number, loop in enumerate(self._structure.parallel_loops)}

    @cached_property
    def _loops_upstream(self) -> dict[str, int]:
        """For each node, the bits of the parallel loops that lead to it."""
        upstream: dict[str, int] = {}
        for node, _ in self._structure.outline:
            sources = (wire.source for wire in self._analysis.arriving.get(node, ()))
            upstream[node] = reduce(or_, (upstream[each] | self._loop_bits.get(each, 0) for each in sources), 0)
        return upstream
