"""Checks that a test case fits its flow."""

from collections.abc import Iterator

from loomwire_engine.debug.cases.model import Case
from loomwire_engine.flow import Flow, Node
from loomwire_engine.kinds import KINDS, approval
from loomwire_engine.kinds.base import Action
from loomwire_engine.values import parse_instant
from loomwire_engine.values.shape import nearest
from loomwire_i18n import Reason


def is_action(node: Node) -> bool:
    return isinstance(KINDS.get(node.kind), Action)


def is_approval(node: Node) -> bool:
    return node.kind == approval.KIND.name


def case_problem(case: Case, flow: Flow) -> Reason | None:
    return next(_problems(case, {node.id: node for node in flow.nodes}), None)


def _problems(case: Case, nodes: dict[str, Node]) -> Iterator[Reason]:
    if case.expect.is_empty:
        yield Reason("case_expects_nothing")
    if case.now is not None and not ((now := parse_instant(case.now)) and 1900 <= now.year < 9000):
        yield Reason("shape_at", key="now", problem=Reason("shape_instant"))
    for name in dict.fromkeys((*case.mocks, *(case.expect.visited or ()), *case.expect.requests)):
        if name not in nodes:
            hint = nearest(name, nodes)
            yield (
                Reason("case_node_misspelled", node=name, hint=hint) if hint else Reason("case_node_unknown", node=name)
            )
    yield from (Reason("case_not_an_action", node=name) for name in case.expect.requests if not is_action(nodes[name]))
    for name, mocks in case.mocks.items():
        node = nodes[name]
        if not is_action(node) and not is_approval(node):
            yield Reason("mock_not_needed", node=name)
        for mock in mocks:
            if is_approval(node) and (mock.answers != 1 or not mock.decision):
                yield Reason("mock_needs_decision", node=name)
            if is_action(node) and (mock.answers != 1 or mock.decision):
                yield Reason("mock_needs_answer", node=name)
