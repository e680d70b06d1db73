"""The Translate view, for people who translate Loomwire."""
