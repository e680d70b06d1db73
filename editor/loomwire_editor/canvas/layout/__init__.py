"""Where nodes stand and how wires run between them. Nothing here needs Qt."""

from loomwire_editor.canvas.layout.boxes import Box
from loomwire_editor.canvas.layout.missing import place_missing
from loomwire_editor.canvas.layout.regions import tidy
from loomwire_editor.canvas.layout.routing import route

__all__ = ["Box", "place_missing", "route", "tidy"]
