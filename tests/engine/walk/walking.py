"""Walks a flow to its end in memory, and says what happened."""

from loomwire_engine.validation import Validator
from loomwire_engine.walk import Program
from tests.generated import transitions


class Walked:
    def __init__(self, flow, given=None, *, checked=True):
        if checked:
            Validator().check(flow).raise_errors()
        made = list(transitions(Program(flow), given))
        self.state = made[-1].state
        self.entries = sorted((entry for each in made for entry in each.entries), key=lambda entry: entry.visit)
        self.log = [entry.log.text for entry in self.entries if entry.log]
        self.visited = " ".join(entry.node for entry in self.entries if entry.node != "start")
        self.code = self.state.failure and self.state.failure.code

    def entry(self, node):
        return next(entry for entry in self.entries if entry.node == node)
