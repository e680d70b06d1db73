"""What a tooltip says about a node, a port or a wire."""

from html import escape

from loomwire_editor.canvas.hits import Hit, OnNode
from loomwire_editor.canvas.items.node import Part
from loomwire_editor.canvas.sheet import Sheet
from loomwire_editor.document.edits import Socket
from loomwire_engine.flow import WireKey
from loomwire_engine.store.words import status_word
from loomwire_i18n import kind_text, tr

_MOST_LINES, _LONGEST_LINE = 8, 400


def tip_for(sheet: Sheet, hit: Hit) -> str:
    """Escaped, because Qt reads a tooltip as rich text."""
    lines = [line[:_LONGEST_LINE] for line in _lines(sheet, hit) if line][:_MOST_LINES]
    return "".join(f"<div>{escape(line)}</div>" for line in lines)


def _lines(sheet: Sheet, hit: Hit) -> list[str | None]:
    match hit:
        case Socket(node, str(port)):
            return [kind_text(sheet.plan.nodes[node].kind, "ports", port, "help") or port, *_flags(sheet, node, port)]
        case WireKey():
            turn = sheet.turns.get(hit)
            return [*_findings(sheet, hit), tr("canvas.tip.turn", turn=turn) if turn else None]
        case OnNode(_, Part.FOLD):
            return [tr("canvas.action.collapse")]
        case OnNode(node, Part.BREAKPOINT):
            return [tr("debug.toggle_breakpoint"), *_flags(sheet, node, None)]
        case OnNode(node, Part.HANDLE):
            status = sheet.marks.statuses.get(node) if sheet.marks else None
            about = [sheet.title(node), sheet.summary(node), status and status_word(status)]
            return [*(_findings(sheet, node) or about), *_flags(sheet, node, None)]
    return []


def _findings(sheet: Sheet, subject: str | WireKey) -> list[str | None]:
    return [finding.message for finding in sheet.findings.get(subject, ())]


def _flags(sheet: Sheet, node: str, port: str | None) -> list[str | None]:
    condition = None if port else sheet.flags.breakpoints.get(node)
    return [
        tr("tests.uncovered") if (node, port) in sheet.flags.uncovered else None,
        condition and tr("debug.stops_when", condition=condition),
    ]
