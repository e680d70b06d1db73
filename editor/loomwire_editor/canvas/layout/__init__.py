"""Where nodes stand and how wires run between them. Nothing here needs Qt."""

from loomwire_editor.canvas.layout.regions import place_missing, tidy
from loomwire_editor.canvas.layout.routing import route

__all__ = ["place_missing", "route", "tidy"]
