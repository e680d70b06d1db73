"""Loomwire's engine. `__all__` is its Python API; docs/python.md shows it at work."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from loomwire_engine.flow import Flow, load_flow, save_flow
    from loomwire_engine.runtime import RunReport, Session
    from loomwire_engine.store.statuses import Right, RunStatus
    from loomwire_engine.validation import Finding, FlowInvalid, outline, validate
    from loomwire_i18n import Refusal

__all__ = [
    "Finding",
    "Flow",
    "FlowInvalid",
    "Refusal",
    "Right",
    "RunReport",
    "RunStatus",
    "Session",
    "load_flow",
    "outline",
    "save_flow",
    "validate",
]

_HOMES = (
    "loomwire_i18n",
    "loomwire_engine.flow",
    "loomwire_engine.store.statuses",
    "loomwire_engine.validation",
    "loomwire_engine.runtime",
)


def __dir__() -> list[str]:
    return [*globals(), *__all__]


def __getattr__(name: str) -> object:
    """Imports on first use, so that a program that only validates loads no database library."""
    if name not in __all__:
        raise AttributeError(name)
    return next(getattr(home, name) for home in map(import_module, _HOMES) if hasattr(home, name))
