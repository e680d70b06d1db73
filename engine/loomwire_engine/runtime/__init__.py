"""Runs in a store: what people may ask of them, and the workers that walk them."""

from loomwire_engine.runtime.report import RunReport, Step
from loomwire_engine.runtime.session import Session
from loomwire_engine.runtime.worker import Worker

__all__ = ["RunReport", "Session", "Step", "Worker"]
