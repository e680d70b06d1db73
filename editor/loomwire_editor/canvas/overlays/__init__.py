"""The widgets that float over a canvas."""
