"""Imports, ahead of a fork, what a worker would import on first use."""

import gc
from importlib import import_module
from pkgutil import walk_packages

from loomwire_engine.kinds import KINDS

for package in map(import_module, (f"loomwire_engine.{name}" for name in ("cli", "connections", "kinds", "runtime"))):
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        if not module.name.startswith("loomwire_engine.kinds.python."):  # its runner is a program
            import_module(module.name)
for name in ("httpx2", "httpcore2", "psycopg", "sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.sqlite"):
    import_module(name)
import_module("loomwire_editor.commands")
for kind in KINDS.values():
    kind.model.model_rebuild()
gc.freeze()  # a collection would make each fork copy the pages that it shares
