"""Works out the shape of each variable, and finds the keys and types that cannot be right."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from typing import Any, NamedTuple, Self

from loomwire_engine.expressions import CompiledExpression, ExpressionInvalid, compile_expression, compile_template
from loomwire_engine.expressions.tree import Expr
from loomwire_engine.flow import BODY, ERROR
from loomwire_engine.flow.editing import setting_at
from loomwire_engine.kinds.base import Config, Ends, Kind, Loop, Role, Slot, When, mismatch
from loomwire_engine.kinds.base.foresight import CalledFlow, Foresight
from loomwire_engine.kinds.base.inputs import shape_of_inputs
from loomwire_engine.kinds.trigger import TriggerConfig
from loomwire_engine.shapes import ANY, BOOLEAN, NEVER, NULL, NUMBER, TEXT, Shape, list_of, object_of, union
from loomwire_engine.shapes.inference import AbsentKey, Inference, expecting
from loomwire_engine.shapes.model import shape_of_value
from loomwire_engine.validation.config import ParsedConfig
from loomwire_engine.validation.findings import Finding, Severity
from loomwire_engine.validation.paths import NO_PATH, Checkpoint, PathAnalysis, PathSet, Phase
from loomwire_engine.validation.spelling import place_of, respelt
from loomwire_engine.values import Json, JsonType, type_name
from loomwire_engine.values.shape import nearest, spell_path
from loomwire_engine.values.steps import Steps
from loomwire_i18n import Reason

FindCalled = Callable[[str], CalledFlow | None]

ROUNDS_FOLLOWED = 3  # a variable whose shape still changes after these is unknown
_KEYS_LISTED = 12
_REMEMBERED = 8  # sets of shapes for each node, which a loop meets in turn

_ERROR_KEYS = dict.fromkeys(("kind", "code", "message", "node", "flow"), TEXT)
_REQUEST = object_of({"method": TEXT, "query": object_of({}, ANY), "headers": object_of({}, TEXT)})
BUILT_IN_SHAPES = {
    "now": TEXT,
    "run": object_of({"id": ANY, "flow": ANY, "started_at": ANY, "request": _REQUEST}),
    "error": object_of(_ERROR_KEYS | {"node": union(TEXT, NULL), "data": ANY, "run": ANY, "cause": ANY}),
    "secrets": object_of({}, TEXT),
}
_ROUND_FACTS = {"index": NUMBER, "index0": NUMBER, "first": BOOLEAN}
_OF_A_ROUND, _OF_AN_ITEM = object_of(_ROUND_FACTS), object_of(_ROUND_FACTS | {"last": BOOLEAN, "length": NUMBER})


class _Suspect(NamedTuple):
    finding: Finding  # with no node yet
    key: str | int | None = None  # that is absent
    fails: bool = True  # the step would, where a condition is only false


class _Foreseen(NamedTuple):
    """What one phase of a node does with the shapes that it reads."""

    suspects: list[_Suspect]
    probed: set[str | int]
    assigned: dict[str, Shape]
    result: Shape
    item: Shape
    ports_not_taken: frozenset[str]


class ShapeAnalysis:
    """Follows the outline. A variable has the shapes of all that may have set it, also in an earlier round."""

    def __init__(self, analysis: PathAnalysis, find_called: FindCalled) -> None:
        self.findings: list[Finding] = []
        self.output = NEVER
        self._structure = structure = analysis.structure
        self._analysis, self._find_called = analysis, find_called
        trigger = structure.settings[structure.trigger].config if structure.trigger else None
        declared = isinstance(trigger, TriggerConfig) and trigger.inputs
        self._variables = BUILT_IN_SHAPES | {"input": shape_of_inputs(declared) if declared else ANY}
        self._changes = list(self._variables.items())  # a copy of the variables for each node would be quadratic
        self._seen: dict[tuple[str, Phase], tuple[int, dict[str, Shape]]] = {}  # so many changes, and the open rounds
        self._set_on: dict[str, PathSet] = {}
        self._rounds: list[dict[str, Shape]] = []  # the item and `loop` of each open loop
        self._foreseen: dict[str, _Foreseen] = {}
        self._probed: set[str | int] = set()
        self._not_taken, self._is_final = NO_PATH, True

    def steps(self) -> Steps[Self]:
        for loop, checkpoints in groupby(self._analysis.checkpoints, lambda each: self._outermost_loop(each.node)):
            yield from (self._follow_loop if loop else self._follow)(checkpoints)
        return self

    def seen_by(self, node: str, phase: Phase) -> Mapping[str, Shape]:
        """For a node that never runs, the shapes at the end of the flow."""
        changes, of_rounds = self._seen.get((node, phase), (None, {}))
        return dict(self._changes[:changes]) | of_rounds

    def _assign(self, name: str, shape: Shape) -> None:
        self._variables[name] = shape
        self._changes.append((name, shape))

    def _outermost_loop(self, node: str) -> str | None:
        around = list(self._structure.regions.around(node)) if self._structure.regions.depth[node] else []
        return around[-1] if around else node if self._structure.is_loop(node) else None

    def _follow_loop(self, checkpoints: Iterable[Checkpoint]) -> Steps[None]:
        self._is_final, inside, written = False, [], set[str]()
        for checkpoint in checkpoints:
            yield
            inside.append(checkpoint)
            written.update(slot.text for slot, read in self._structure.settings[checkpoint.node].uses if read is None)
        # The loop's own list is read once, before any round, and its result is set after them all.
        first, *body, last = inside
        yield from self._follow([first], report=True)
        opened = dict(self._rounds[-1]) if self._rounds else None
        for passes in range(ROUNDS_FOLLOWED + 2):
            before = {name: self._variables.get(name) for name in written}
            self._rounds = [dict(opened)] if opened else []
            yield from self._follow(body)
            if not (changed := [name for name in written if self._variables.get(name) is not before[name]]):
                break
            if passes >= ROUNDS_FOLLOWED:
                for name in changed if passes == ROUNDS_FOLLOWED else written:
                    self._assign(name, ANY)
        self._rounds = [opened] if opened else []
        yield from self._follow(body, report=True)
        self._is_final = True
        yield from self._follow([last])

    def _follow(self, checkpoints: Iterable[Checkpoint], *, report: bool = False) -> Steps[None]:
        for checkpoint in checkpoints:
            yield
            settings, reports = self._structure.settings[checkpoint.node], report or self._is_final
            if checkpoint.phase is Phase.FINISHED:
                self._finish(checkpoint, settings)
                continue
            if reports:
                of_rounds = {name: shape for each in self._rounds for name, shape in each.items()}
                self._seen[checkpoint[:2]] = len(self._changes), of_rounds
            foreseen = self._foreseen[checkpoint.node] = self._foresee(checkpoint.phase, settings)
            if reports:
                self._report(checkpoint, foreseen)
            if isinstance(settings.kind, Loop) and checkpoint.phase is Phase.VISIT:
                self._open_round(settings, foreseen)
            elif isinstance(settings.kind, Loop):
                self._rounds.pop()

    def _scope(self) -> Mapping[str, Shape]:
        return ChainMap(*reversed(self._rounds), self._variables) if self._rounds else self._variables

    def _foresee(self, phase: Phase, settings: ParsedConfig) -> _Foreseen:
        """An edit leaves most nodes with the shapes that they had, so their answers are kept with their settings."""
        scope = self._scope()
        key = (phase, *(scope.get(read.name) for _, read in settings.uses if read))
        if (known := settings.foreseen.get(key)) is None:
            foresight = _NodeForesight(settings, scope, self._find_called)
            known = foresight.follow(phase)
            if len(settings.foreseen) > _REMEMBERED:
                settings.foreseen.clear()
            if not foresight.looked_outside:
                settings.foreseen[key] = known
        assert isinstance(known, _Foreseen)
        return known

    def _open_round(self, settings: ParsedConfig, foreseen: _Foreseen) -> None:
        items = [slot.text for slot, read in settings.uses if read is None and slot.when is When.ROUND_START]
        self._rounds.append(dict.fromkeys(items, foreseen.item) | {"loop": _OF_AN_ITEM if items else _OF_A_ROUND})

    def _finish(self, checkpoint: Checkpoint, settings: ParsedConfig) -> None:
        foreseen, algebra = self._foreseen[checkpoint.node], self._analysis.algebra
        if settings.kind and settings.kind.ends is Ends.RUN:
            self.output = union(self.output, foreseen.result)
        for slot, read in settings.uses:
            if read or slot.when is not When.VISIT:
                continue
            name = slot.text
            shape = foreseen.assigned.get(name, ANY) if slot.is_key else foreseen.result
            if holders := [each for each in self._rounds if name in each]:
                holders[-1][name] = union(holders[-1][name], shape)
                continue
            before = self._set_on.get(name, NO_PATH)
            replaces = self._is_final and algebra.without(before, checkpoint.paths) == NO_PATH
            self._assign(name, shape if replaces else union(self._variables.get(name, NEVER), shape))
            self._set_on[name] = algebra.either(before, checkpoint.paths)

    def _report(self, checkpoint: Checkpoint, foreseen: _Foreseen) -> None:
        node, algebra = checkpoint.node, self._analysis.algebra
        is_reported = foreseen.suspects and algebra.without(checkpoint.paths, self._not_taken) != NO_PATH
        for port in foreseen.ports_not_taken:
            self._not_taken = algebra.either(self._not_taken, self._analysis.taken[node, port])
        self._probed |= foreseen.probed
        if not is_reported:
            return
        is_caught = any(self._analysis.taken[each, ERROR] for each in (node, *self._structure.regions.around(node)))
        for finding, key, fails in foreseen.suspects:
            if key not in self._probed:
                severity = Severity.WARNING if fails and is_caught else finding.severity
                self.findings.append(replace(finding, node=node, severity=severity))


class _NodeForesight(Foresight):
    def __init__(self, settings: ParsedConfig, scope: Mapping[str, Shape], find_called: FindCalled) -> None:
        self._settings, self._find_called = settings, find_called
        self._assigned: dict[str, Shape] = {}
        self._scope = ChainMap(self._assigned, scope)  # type: ignore[arg-type]
        self._suspects: dict[object, _Suspect] = {}
        self._probed: set[str | int] = set()
        self.looked_outside = False

    def expression(self, text: str) -> Shape:
        with suppress(ExpressionInvalid):
            return Inference(self._scope).of(compile_expression(text).root)
        return ANY

    def holds(self, condition: str) -> bool | None:
        with suppress(ExpressionInvalid):
            return self._condition(Inference(self._scope), condition)
        return None

    def _condition(self, inference: Inference, text: str) -> bool | None:
        truth = inference.condition(compile_expression(text).root).truth
        if truth is None:  # or else what it guards lies behind a port that is not taken
            self._probed |= inference.probed
        return truth

    def value(self, template: Json) -> Shape:
        if isinstance(template, list):
            return list_of(union(*map(self.value, template)))
        if isinstance(template, dict):
            return object_of({key: self.value(item) for key, item in template.items()})
        if not (isinstance(template, str) and "{{" in template):
            return shape_of_value(template)
        with suppress(ExpressionInvalid):
            return Inference(self._scope).template(compile_template(template))
        return ANY

    def called(self, name: str) -> CalledFlow | None:
        self.looked_outside = True
        return self._find_called(name)

    def follow(self, phase: Phase) -> _Foreseen:
        kind, config = self._settings.kind, self._settings.config
        if kind is None or config is None:
            return _Foreseen([], set(), {}, ANY, ANY, frozenset())
        self._check_slots(kind, config, phase)
        is_loop = isinstance(kind, Loop)
        item = kind.item_shape(config, self) if isinstance(kind, Loop) and phase is Phase.VISIT else ANY
        result = ANY if is_loop and phase is Phase.VISIT else kind.result_shape(config, self)
        not_taken: frozenset[str] = frozenset()
        if phase is Phase.VISIT:
            not_taken = frozenset([BODY] if not item.types else kind.ports_not_taken(config, self))
            for problem in kind.doubts(config, self):
                finding = Finding(problem.reason, Severity.WARNING, path=problem.path)
                self._suspects[problem.path, problem.reason] = _Suspect(finding)
        return _Foreseen(list(self._suspects.values()), self._probed, self._assigned, result, item, not_taken)

    def _check_slots(self, kind: Kind[Any], config: Config, phase: Phase) -> None:
        draft, is_decided = self._settings.draft, False
        unused = {*kind.unused_fields(draft), *kind.fields_not_read(config, self)}
        for slot in kind.slots(draft):
            if slot.path[0] in unused:
                continue
            if slot.is_key and slot.role is Role.VARIABLE:
                self._assigned[slot.text] = self.value(setting_at(draft, slot.path))
            # What is read before each round also sees what earlier ones have set, as does the end of a round.
            elif (slot.when is When.VISIT) == (phase is Phase.VISIT) and not is_decided:
                with suppress(ExpressionInvalid):
                    # A case that surely holds keeps a run from the later ones.
                    is_decided = self._check_slot(kind, slot) is True

    def _check_slot(self, kind: Kind[Any], slot: Slot) -> bool | None:
        """Of a condition, it gives what `holds` does."""
        inference, truth = Inference(self._scope), None
        if slot.role is Role.CONDITION:
            truth = self._condition(inference, slot.text)
        elif slot.role.is_expression:
            _check_setting(inference, kind, slot, compile_expression(slot.text).root)
        elif slot.role.is_template and "{{" in slot.text:
            template = compile_template(slot.text)
            match template.parts:
                case [CompiledExpression() as only]:
                    _check_setting(inference, kind, slot, only.root)
                case _:
                    inference.template(template)
        for absent in inference.absent:
            if absent.key not in inference.probed and not (absent.is_input and not absent.owner.likely):
                suspect = _Suspect(_absence(slot, absent), absent.key, slot.role is not Role.CONDITION)
                self._suspects.setdefault((slot.path, absent.key), suspect)
        for detail, span in inference.mismatches:
            finding = Finding(Reason("type_mismatch", detail=detail), path=slot.path, span=span)
            self._suspects.setdefault((slot.path, detail), _Suspect(finding))
        return truth


def _check_setting(inference: Inference, kind: Kind[Any], slot: Slot, root: Expr) -> None:
    """Holds a slot that is one expression against what its field takes."""
    field = str(slot.path[0])
    if len(slot.path) == 1 and (expected := _expected(kind, field)):
        inference.outcomes(root, expecting(mismatch, field, *expected), inference.of(root))
    elif slot.role in (Role.TEXT, Role.PROSE) and field not in kind.takes_files:
        inference.text(root)
    elif inference.of(root).is_never(JsonType.TEXT) and slot.role is Role.DURATION:
        inference.refuse(root, Reason("setting_not_duration", field=spell_path(slot.path), value=slot.text[:80]))


@cache
def _expected(kind: Kind[Any], field: str) -> tuple[JsonType, ...]:
    wholes = (spec.role for spec in kind.fields if spec.name == field and spec.or_expression)
    return kind.expects.get(field) or tuple(JsonType.LIST if role is Role.LIST else JsonType.OBJECT for role in wholes)


def _absence(slot: Slot, absent: AbsentKey) -> Finding:
    key, keys = str(absent.key)[:80], list(absent.owner.known_keys)
    meant = nearest(key, keys)
    if keys:
        listed = ", ".join([*keys[:_KEYS_LISTED], "…"] if keys[_KEYS_LISTED:] else keys)
        hint = meant or Reason("hint_fields", names=listed)
    else:
        hint = Reason("hint_no_fields", actual=type_name(absent.owner.main_type))
    span = place_of(slot, key, absent.after)
    replacement = respelt(slot, span, str(meant.values["name"])) if meant else None
    finding = partial(Finding, path=slot.path, span=span, hint=hint, correction=replacement)
    if absent.owner.likely:
        return finding(Reason("field_unlikely", name=key), Severity.WARNING)
    return finding(Reason("field_unknown", name=key))
