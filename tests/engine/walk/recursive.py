"""A second walker, by plain recursion and exceptions. It shares only the expression language with the real one."""

from collections import defaultdict
from itertools import count

from loomwire_engine.expressions import compile_expression, render
from loomwire_i18n import Refusal
from tests.generated import verdict_at


class _Broke(Exception):
    pass


class _Ended(Exception):
    pass


class _Failed(Exception):
    pass


class RecursiveWalk:
    """Gives `steps` as [node, rounds, port], `log`, `variables`, and `end` as (status, code or output)."""

    def __init__(self, document):
        self._nodes = {node["id"]: node for node in document["nodes"]}
        self._wires, self._limit = document["wires"], document["limits"]["visits"]
        self._reached = set(self._reach("start"))
        self.steps, self.log, self.variables = [], [], {}
        try:
            self._visit("start", (), defaultdict(list))
            self.end = ("succeeded", None)
        except _Ended as ended:
            self.end = ended.args
        except _Failed as failed:
            self.end = ("failed", *failed.args)

    def _leaving(self, name):
        return [wire for wire in self._wires if wire["from"] == name]

    def _reach(self, name):
        return {name}.union(*(self._reach(wire["to"]) for wire in self._leaving(name)))

    def _follow(self, name, port, rounds, arrived):
        ready = []
        for wire in self._leaving(name):
            if (wire["port"] == "body") == (port == "body"):
                target = wire["to"]
                arrived[target].append(wire["port"] == port)
                if len(arrived[target]) == sum(w["to"] == target and w["from"] in self._reached for w in self._wires):
                    ready.append(target)
        for target in ready:
            if (all if self._nodes[target].get("join") == "all" else any)(arrived[target]):
                self._visit(target, rounds, arrived)
            else:
                self._follow(target, None, rounds, arrived)

    def _visit(self, name, rounds, arrived):
        if len(self.steps) == self._limit:
            raise _Ended("failed", "visit_limit_exceeded")
        self.steps.append(step := [name, rounds, None])
        node = self._nodes[name]
        try:
            step[2] = self._do(node["kind"], node["config"], name, rounds)
        except (Refusal, _Failed) as failure:
            self.variables.pop(node["config"].get("save_as"), None)
            if not any(wire["port"] == "error" for wire in self._leaving(name)):
                raise _Failed(failure.reason.code if isinstance(failure, Refusal) else failure.args[0]) from None
            step[2] = "error"
        self._follow(name, step[2], rounds, arrived)

    def _scope(self, rounds):
        return self.variables | {"input": {}} | ({"loop": {"index": rounds[-1]}} if rounds else {})

    def _value(self, text, rounds):
        return compile_expression(text).value(self._scope(rounds))

    def _holds(self, text, rounds):
        return compile_expression(text).test(self._scope(rounds), False).holds

    def _do(self, kind, config, name, rounds):
        match kind:
            case "set":
                for variable, template in config["values"].items():
                    self.variables[variable] = render(template, self._scope(rounds))
            case "log":
                self.log.append(str(render(config["message"], self._scope(rounds))))
            case "if":
                return "true" if self._holds(config["when"], rounds) else "false"
            case "switch":
                return next((case["port"] for case in config["cases"] if self._holds(case["when"], rounds)), "default")
            case "approval":
                on_expiry = {"approve": "approved", "reject": "rejected", "skip": None}[config["on_expiry"]]
                return verdict_at(len(self.steps)) or on_expiry
            case "foreach" | "repeat":
                self._loop(config, name, rounds)
            case "break":
                raise _Broke
            case "stop":
                raise _Ended("succeeded", render(config["output"], self._scope(rounds)))
            case "fault":
                raise _Ended("faulted", config["code"])
        return "next"

    def _numbers(self, config, rounds):
        if "items" in config:
            items = self._value(config["items"], rounds)
            if not isinstance(items, list):
                raise _Failed("type_mismatch")
            return range(1, len(items) + 1)
        return range(1, self._value(config["times"], rounds) + 1) if "times" in config else count(1)

    def _loop(self, config, name, outer):
        collected = []
        for number in self._numbers(config, outer):
            rounds = (*outer, number)
            if not self._holds(config.get("while", "true"), rounds):
                break
            if number > config.get("max_rounds", 100):
                raise _Failed("loop_limit_exceeded")
            try:
                self._follow(name, "body", rounds, defaultdict(list))
            except _Broke:
                break
            if "collect" in config and self._holds(config.get("collect_when", "true"), rounds):
                collected.append(self._value(config["collect"], rounds))
            if self._holds(config.get("until", "false"), rounds):
                break
        if "save_as" in config:
            self.variables[config["save_as"]] = collected
