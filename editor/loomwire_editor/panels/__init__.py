"""The lists around the canvas."""
