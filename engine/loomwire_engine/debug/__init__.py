"""The walker, driven in memory on a virtual clock: the debugger, and in `cases` the flow tests. Nothing is stored."""

from loomwire_engine.debug.debugger import Debugger, StopReason
from loomwire_engine.debug.goals import Goal
from loomwire_engine.debug.replay import replay
from loomwire_engine.debug.timeline import Timeline

__all__ = ["Debugger", "Goal", "StopReason", "Timeline", "replay"]
