"""The `loomwire` command."""

import os
import sys
from pathlib import Path

from loomwire_i18n import Refusal

FLOW_SUFFIX = ".flow.json"


def main() -> int:
    arguments = sys.argv[1:]
    is_completing = "_LOOMWIRE_COMPLETE" in os.environ  # a shell asks so, with no arguments
    if not is_completing and all(each.endswith(FLOW_SUFFIX) and not each.startswith("-") for each in arguments):
        return _open(list(map(Path, arguments)))
    from loomwire_editor.commands import cli

    return cli.main(["edit", *arguments] if arguments and arguments[0].endswith(FLOW_SUFFIX) else arguments)


def _open(files: list[Path]) -> int:
    """There is nothing to parse, and building all the commands would hold up the window."""
    from loomwire_editor.window.opening import open_window

    try:
        return open_window(files)
    except Refusal as refusal:
        from loomwire_engine.cli.output import Exit, output

        output.refuse(refusal.reason)
        return Exit.REFUSED
