"""The command line: parse, call, print. A command imports what it needs when it runs, so that each starts quickly."""

from loomwire_engine.cli.app import app, main

__all__ = ["app", "main"]
