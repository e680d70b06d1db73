"""Finds a table among rows of cells, and types its columns. Nothing here knows what kind of file the rows are from."""
