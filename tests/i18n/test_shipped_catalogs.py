"""The check, on Loomwire itself."""

import pytest

from loomwire_engine.cli.i18n import installed_source, kind_uses
from loomwire_engine.kinds import KINDS
from loomwire_i18n.catalog import CATALOGS
from loomwire_i18n.translating.check import check
from loomwire_i18n.translating.shelf import Shelf
from loomwire_i18n.translating.source import find_uses

SHELF = Shelf(CATALOGS)


@pytest.fixture(scope="module")
def uses():
    return [*find_uses(installed_source()), *kind_uses(KINDS.values())]


@pytest.mark.parametrize("language", SHELF.languages())
def test_the_check_finds_no_error(uses, language):
    assert [finding.message for finding in check(SHELF, uses, [language]) if finding.code.is_error] == []
