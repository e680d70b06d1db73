"""The Translate view: a workbench for people who translate Loomwire."""
