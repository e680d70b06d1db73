"""Writes the generated pages of the reference: `python -m tests.docs.reference [FOLDER]`, by default docs/reference."""

import os
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

GENERATED = ("kinds", "commands", "keys")
MARK = "<!-- Made by `python -m tests.docs.reference`. Change the source or the English catalog, not this page. -->"


def write_pages(folder):
    with TemporaryDirectory() as home:
        # Before anything of Loomwire is imported, since the commands take their help from the catalog at import.
        os.environ.update(LOOMWIRE_HOME=home, LOOMWIRE_LANG="en", QT_QPA_PLATFORM="offscreen")
        for name in GENERATED:
            paragraphs = import_module(f"{__package__}.{name}").paragraphs()
            (folder / f"{name}.md").write_bytes(("\n\n".join([MARK, *paragraphs]) + "\n").encode())


if __name__ == "__main__":
    write_pages(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[3] / "docs" / "reference")
