"""Cuts a text to one line, for a table, a label or a message."""


def one_line(text: str, longest: int = 240, *, keep_spaces: bool = False) -> str:
    """The first `longest` characters, and an ellipsis if there were more. The rest of the text is never read.

    Each run of white space becomes one space. With `keep_spaces`, for a value that must be seen exactly, only line
    breaks do.
    """
    start = text[:longest]
    return " ".join(start.splitlines() if keep_spaces else start.split()) + "…" * (len(text) > longest)
