"""What the manual points at is there."""

import re
from itertools import pairwise

import pytest

from loomwire_i18n.catalog import entries
from tests.docs.pages import PAGES, ROOT, code_spans, text_of, tokens

# These put whole statements in bold, or the names of earlier releases.
FREE_WITH_BOLD = {"README.md", *(f"docs/{name}.md" for name in ("calls", "changelog", "guarantees", "performance"))}


def links(page):
    """The file and the anchor of each link and picture."""
    for token in tokens(page):
        if (target := token.attrs.get("href") or token.attrs.get("src")) and "://" not in target:
            file, _, anchor = target.partition("#")
            yield ((ROOT / page).parent / file).resolve() if file else ROOT / page, anchor


def anchors(page):
    headings = [after.content for before, after in pairwise(tokens(page)) if before.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_and_pictures_lead_somewhere(page):
    assert [(file, at) for file, at in links(page) if not file.exists() or (at and at not in anchors(file))] == []


def test_the_index_names_every_page_and_every_picture_is_shown():
    indexed = {file for file, _ in links("docs/README.md")}
    assert [page for page in PAGES if ROOT / page not in indexed] == ["README.md", "docs/README.md"]
    assert set((ROOT / "docs" / "images").iterdir()) <= {file for page in PAGES for file, _ in links(page)}


def test_the_architecture_names_real_modules():
    named = [each for each in code_spans("docs/architecture.md") if re.fullmatch(r"[a-z_/]+\.py", each)]
    absent = [name for name in named if not ((ROOT / name).exists() or any(ROOT.glob(f"[!.]*/loomwire_*/{name}")))]
    assert absent == ["engine/loomwire_engine/kinds/checksum.py"]  # the reader writes that one


@pytest.mark.parametrize("page", [page for page in PAGES if page not in FREE_WITH_BOLD])
def test_a_name_in_bold_is_the_windows_own(page):
    said = {sentence.replace("&", "").rstrip("…") for sentence in entries("en").values()}
    named = re.findall(r"\*\*([A-Z][^*]*\w)\*\*", text_of(page))
    assert [name for name in named if " ".join(name.split()) not in said] == []
