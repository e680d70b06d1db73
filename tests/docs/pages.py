"""The manual, as the tests read it."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "docs").rglob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def tokens(page):
    """The blocks, each followed by the spans in it."""
    blocks = MarkdownIt().enable("table").parse(text_of(page))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def blocks(page):
    """The language and the text of each block of code. An indented one has no language."""
    return [(each.info, each.content) for each in tokens(page) if each.type in ("fence", "code_block")]


def code_spans(page):
    return [each.content for each in tokens(page) if each.type == "code_inline"]


def tables(page):
    """The rows under each first heading, of all tables that have it. A cell that is all code loses its backticks."""
    found = {}
    for table in re.findall(r"(?:^\|.*\n)+", text_of(page), re.MULTILINE):
        headings, _, *rows = (
            [_cell(cell) for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in table.splitlines()
        )
        found.setdefault(headings[0], []).extend(rows)
    return found


def _cell(text):
    return re.sub(r"^`([^`]*)`$", r"\1", text.strip().replace(r"\|", "|"))
