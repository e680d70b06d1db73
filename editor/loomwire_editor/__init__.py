"""The window: everything in Loomwire that imports Qt."""
