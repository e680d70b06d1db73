"""Keeps the mistakes in a plug-in's code from stopping anything else."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

from loomwire_engine.effects.faults import Error
from loomwire_engine.kinds.base.action import Action, ActionConfig, Touch, Touched
from loomwire_engine.kinds.base.fields import Config
from loomwire_engine.kinds.base.kind import Family, Kind, Problem
from loomwire_engine.kinds.base.outcomes import Done, Effect, Failure, Outcome, Result, Sleep, Stop
from loomwire_engine.values import exact
from loomwire_i18n import Reason, Refusal


def check_kind(kind: Any) -> None:
    """Raises `Refusal`, or whatever building its model does."""
    if not isinstance(kind, Kind):
        raise Refusal(Reason("plugin_not_a_kind"))
    name, model, is_action = getattr(kind, "name", None), getattr(kind, "model", None), isinstance(kind, Action)
    sound = {
        "name": isinstance(name, str) and name.isascii() and name.replace("-", "_").isidentifier(),
        "model": isinstance(model, type) and issubclass(model, ActionConfig if is_action else Config),
        "family": kind.family in (Family.LOGIC, Family.WAITING, Family.ACTION),
        "rank": isinstance(kind.rank, int),
        "icon": isinstance(kind.icon, str),
        "ports": isinstance(kind.ports, tuple | list) and all(isinstance(port, str) for port in kind.ports),
        "request": not is_action or getattr(type(kind), "request", None) is not Action.request,
        "perform": not is_action or getattr(type(kind), "perform", None) is not Action.perform,
    }
    for member in (member for member, holds in sound.items() if not holds):
        raise Refusal(Reason("plugin_member_invalid", member=member))
    kind.model.model_json_schema()  # a model is built on first use, and may fail then
    list(kind.slots({}))


def guard_kind(kind: Kind[Any]) -> None:
    """From now on an exception in its methods is its node's failure or finding."""

    def crashed(error: Exception) -> Reason:
        return Reason("plugin_crashed", kind=kind.name, error=describe_exception(error))

    def fail(error: Exception) -> Failure:
        if isinstance(error, Refusal):
            raise error
        return Failure.error(crashed(error))

    guards: dict[str, tuple[Callable[[Any], Any], Callable[[Exception], Any]]] = {
        "step": (_exact_outcome, fail),
        "resume": (_exact_outcome, fail),
        "check": (list, lambda error: [Problem((), crashed(error), whole=True)]),
        "summary": (str, lambda error: ""),
        "unused_fields": (list, lambda error: []),
    }
    if isinstance(kind, Action):
        guards["perform"] = (_exact_answer, _raise)
        guards["touches"] = (list, lambda error: [Touch(Touched.OTHER, str(crashed(error)))])
    for method, (convert, recover) in guards.items():
        setattr(kind, method, _guarded(getattr(kind, method), convert, recover))


def _guarded(method: Any, convert: Callable[[Any], Any], recover: Callable[[Exception], Any]) -> Any:
    @wraps(method)
    def call(*arguments: Any) -> Any:
        try:
            return convert(method(*arguments))
        except Error as error:
            error.data = exact(error.data)
            return recover(error)
        except Exception as error:
            return recover(error)

    return call


def _raise(error: Exception) -> None:
    raise error


def _exact_outcome(outcome: Any) -> Outcome:
    """Python's floats and tuples become the values that flows hold."""
    match outcome:
        case Done():
            return replace(outcome, result=exact(outcome.result))
        case Effect():
            return replace(outcome, request={key: exact(value) for key, value in outcome.request.items()})
        case Failure() | Sleep() | Stop():
            return outcome
    raise TypeError(type(outcome).__name__)


def _exact_answer(answer: Any) -> Any:
    try:
        return answer if isinstance(answer, Result | Failure) else exact(answer)
    except Refusal as refusal:  # the work is done, and only its result is unfit
        raise TypeError(str(refusal.reason)) from None


def describe_exception(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")[:500]
