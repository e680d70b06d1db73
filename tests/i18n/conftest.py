import pytest

from loomwire_engine.cli.i18n import own_uses
from tests.i18n.project import Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="session")
def uses():
    """The keys of Loomwire's own source, which take seconds to find."""
    return own_uses()
