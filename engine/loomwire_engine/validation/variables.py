"""Checks that each variable is set before it is read."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Self

from loomwire_engine.expressions import Read
from loomwire_engine.kinds.base import Slot, When
from loomwire_engine.kinds.trigger import TriggerConfig
from loomwire_engine.validation.config import ParsedConfig
from loomwire_engine.validation.findings import Finding, Severity
from loomwire_engine.validation.paths import NO_PATH, Checkpoint, PathAnalysis, PathSet, Phase
from loomwire_engine.validation.spelling import place_of, respelt
from loomwire_engine.validation.structure import Structure
from loomwire_engine.values.shape import nearest
from loomwire_engine.values.steps import Steps
from loomwire_i18n import Reason

ALWAYS_SET = ("input", "run", "now")
# Looking for a near name compares with every known one, so a flow full of mistakes gets only so many suggestions.
MAX_SUGGESTIONS = 50
MAX_LOOPS_SEARCHED = 20  # far past the depth that is allowed, so that a hopeless flow is still judged quickly


class VariableAnalysis:
    """Which variables each node can read, and the findings about those that are or may be unset."""

    def __init__(self, analysis: PathAnalysis) -> None:
        self._structure, self._checkpoints = analysis.structure, analysis.checkpoints
        self._algebra = analysis.algebra
        self._set_on: dict[str, PathSet] = {}  # in the order in which they are first set
        self._setters: dict[str, str] = {}
        self._set_before: dict[tuple[str, Phase], int] = {}
        self._set_inside: dict[str, dict[str, None]] = {}  # by outermost loop
        self.inputs = _inputs(self._structure)
        self._found: dict[tuple[object, ...], Finding] = {}

    def steps(self) -> Steps[Self]:
        yield from self._note_names_set_inside()
        for checkpoint in self._checkpoints:
            yield
            self._set_before[checkpoint.node, checkpoint.phase] = len(self._set_on)
            if checkpoint.phase is Phase.FINISHED:
                self._finish(checkpoint)
            else:
                self._check_reads(checkpoint)
        return self

    @property
    def findings(self) -> list[Finding]:
        return list(self._found.values())

    def visible(self, node: str, when: When = When.VISIT) -> list[str]:
        """The names that a setting of this node may read. For a node that is not wired up yet, all there are."""
        phase = Phase.ROUND_END if when is When.ROUND_END else Phase.VISIT
        earlier = list(self._set_on)[: self._set_before.get((node, phase))]
        secrets = ["secrets"] if (kind := self._structure.settings[node].kind) and kind.reads_secrets else []
        names = (*self._loop_names(node, when), *earlier, *self._set_in_loop_around(node, when), *ALWAYS_SET, *secrets)
        return list(dict.fromkeys(names))

    def _loops(self, node: str, when: When) -> list[str]:
        around = list(islice(self._structure.regions.around(node), MAX_LOOPS_SEARCHED))
        return around if when is When.VISIT else [node, *around]

    def _loop_names(self, node: str, when: When) -> list[str]:
        if not self._structure.regions.depth[node] and when is When.VISIT:
            return []
        loops = self._loops(node, when)
        items = [slot.text for loop in loops for slot in self._writes(loop) if slot.when is When.ROUND_START]
        return [*items, "loop"]

    def _writes(self, node: str) -> Iterator[Slot]:
        return (slot for slot, read in self._structure.settings[node].uses if read is None)

    def _lasting_writes(self, node: str) -> Iterator[Slot]:
        """Less a loop's item, which ends with its round, also where a node inside gives it another value."""
        for slot in self._writes(node):
            if slot.when is When.VISIT and slot.text not in self._loop_names(node, When.VISIT):
                yield slot

    def _note_names_set_inside(self) -> Steps[None]:
        for node, depth in self._structure.outline:
            yield
            if not depth:
                names = self._set_inside[node] = {}
            else:
                names.update((slot.text, None) for slot in self._lasting_writes(node))

    def _set_in_loop_around(self, node: str, when: When) -> dict[str, None]:
        loops = self._loops(node, When.VISIT if when is When.ROUND_START else when)
        return self._set_inside.get(loops[-1], {}) if loops else {}

    def _finish(self, checkpoint: Checkpoint) -> None:
        for slot in self._lasting_writes(checkpoint.node):
            before = self._set_on.get(slot.text, NO_PATH)
            if slot.path == ("save_as",):
                before = self._algebra.without(before, checkpoint.failed)
            self._set_on[slot.text] = self._algebra.either(before, checkpoint.paths)
            self._setters[slot.text] = checkpoint.node
        if checkpoint.failed != NO_PATH:
            self._set_on["error"] = self._algebra.either(self._set_on.get("error", NO_PATH), checkpoint.failed)

    def _check_reads(self, checkpoint: Checkpoint) -> None:
        just_set = set()
        for slot, read in self._structure.settings[checkpoint.node].uses:
            if read is None:
                just_set.update([slot.text] if slot.is_key else [])
            elif (slot.when is When.ROUND_END) == (checkpoint.phase is Phase.ROUND_END) and read.name not in just_set:
                finding = self._judge(checkpoint, slot, read)
                if finding:
                    self._found.setdefault((checkpoint.node, slot.path, finding.reason), finding)

    def _judge(self, checkpoint: Checkpoint, slot: Slot, read: Read) -> Finding | None:
        node, name = checkpoint.node, read.name

        def finding(reason: Reason, severity: Severity, hint: Reason | None = None) -> Finding:
            span, corrected = (read.start, read.end), None
            if hint:
                wrong = str(read.keys[0]) if name == "input" else name
                corrected = respelt(slot, place_of(slot, wrong, read.start), str(hint.values["name"]))
            return Finding(reason, severity, node, path=slot.path, span=span, hint=hint, correction=corrected)

        if _misses_inputs(read, self.inputs):
            key = str(read.keys[0])
            reason = Reason("variable_unknown", detail=Reason("variable_not_an_input", name=key))
            return finding(reason, Severity.ERROR, nearest(key, self.inputs))
        if name in ALWAYS_SET or name == "secrets" or name in self._loop_names(node, slot.when):
            return None
        if name not in self._set_on and name not in self._set_in_loop_around(node, slot.when):
            if skipped := self._structure.skipped_setters.get(name):
                if read.guarded or checkpoint.paths == NO_PATH:
                    return None
                detail = Reason("variable_setter_disabled", name=name, setter=self._structure.nodes[skipped].title)
                return finding(Reason("variable_unknown", detail=detail), Severity.ERROR)
            hint = nearest(name, self.visible(node, slot.when)) if len(self._found) < MAX_SUGGESTIONS else None
            return finding(Reason("variable_unknown", detail=_why_unknown(name)), Severity.ERROR, hint)
        if read.guarded or self._algebra.without(checkpoint.paths, self._set_on.get(name, NO_PATH)) == NO_PATH:
            return None
        reason = Reason("variable_maybe_unset", name=name, detail=self._why_unset(name))
        return finding(reason, Severity.WARNING)

    def _why_unset(self, name: str) -> Reason:
        if name == "error":
            return Reason("unset_without_failure")
        if name not in self._setters:
            return Reason("unset_in_first_round")
        return Reason("unset_on_some_ways", setter=self._structure.nodes[self._setters[name]].title)


def may_read_unset(structure: Structure, settings: Iterable[ParsedConfig]) -> bool:
    """False if these settings read only what every run has, so that `VariableAnalysis` would find nothing in them."""
    inputs = _inputs(structure)
    reads = (read for each in settings for _, read in each.uses if read)
    return any(read.name not in ALWAYS_SET or _misses_inputs(read, inputs) for read in reads)


def _inputs(structure: Structure) -> list[str]:
    trigger = structure.settings[structure.trigger].config if structure.trigger else None
    return [each.name for each in trigger.inputs] if isinstance(trigger, TriggerConfig) else []


def _misses_inputs(read: Read, inputs: list[str]) -> bool:
    return read.name == "input" and bool(inputs and read.keys) and read.keys[0] not in inputs


def _why_unknown(name: str) -> Reason:
    if name == "error":
        return Reason("variable_error_too_early")
    return Reason("variable_loop_outside") if name == "loop" else Reason("variable_never_set", name=name)
