"""The node kinds. Every module here defines one as `KIND`; `base` holds what they are made of."""

import pkgutil
from importlib import import_module
from typing import Any

from loomwire_engine.kinds.base import Family, Kind

_found: list[Kind[Any]] = [
    import_module(f"{__name__}.{module.name}").KIND for module in pkgutil.iter_modules(__path__) if not module.ispkg
]

# In the order of the palette.
KINDS = {kind.name: kind for kind in sorted(_found, key=lambda kind: (list(Family).index(kind.family), kind.rank))}
