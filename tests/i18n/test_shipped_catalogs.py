"""The check, on Loomwire itself."""

import pytest

from loomwire_i18n.catalog import CATALOGS
from loomwire_i18n.translating.check import check
from loomwire_i18n.translating.stack import CatalogStack

STACK = CatalogStack(CATALOGS)


@pytest.mark.parametrize("language", STACK.languages())
def test_the_check_finds_nothing(uses, language):
    assert [finding.message for finding in check(STACK, uses, [language])] == []
