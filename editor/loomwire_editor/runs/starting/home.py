"""Whether a flow's work depends on where its file is."""

from pathlib import Path

from loomwire_editor.document.document import Document
from loomwire_engine.expressions import to_text
from loomwire_engine.flow import Node
from loomwire_engine.kinds import file


def lacks_folder(document: Document) -> bool:
    """With no file of its own, it would work wherever the window happened to be started."""
    return document.path is None and any(map(_starts_at_home, document.flow.nodes))


def _starts_at_home(node: Node) -> bool:
    folders = [to_text(node.config.get("folder")), *filter(None, [to_text(node.config.get("to_folder"))])]
    return node.kind == file.KIND.name and not all(each.startswith("~") or Path(each).is_absolute() for each in folders)
