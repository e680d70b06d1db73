"""The kinds of node. Each module or package here defines one as `KIND`; `base` holds what they are made of."""

from loomwire_engine.kinds.base.registry import KINDS

__all__ = ["KINDS"]
