"""The check, on Loomwire itself."""

import pytest

from loomwire_i18n.catalog import CATALOGS
from loomwire_i18n.translating.check import check
from loomwire_i18n.translating.samples import preview
from loomwire_i18n.translating.stack import CatalogStack

STACK = CatalogStack(CATALOGS)


@pytest.mark.parametrize("language", STACK.languages())
def test_the_check_finds_nothing(uses, language):
    assert [finding.message for finding in check(STACK, uses, [language])] == []


def test_every_preview_has_an_example_for_each_value():
    lacking = [key for key, each in STACK.messages().items() if "‹" in preview(each.wording, "en", 1, key)]
    assert lacking == [], "give them a note in catalogs/notes/en.json"
