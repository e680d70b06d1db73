import sys

import pytest

from tests.soak.soak import soak


@pytest.mark.skipif(sys.platform == "win32", reason="a worker is stalled with SIGSTOP")
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_short_soak(database):
    facts, faults = soak(database, runs=24, workers=3, kills=6, stalls=2, lease=2)
    assert {name: found for name, found in faults.items() if found} == {}
    assert (facts["runs"], facts["kills"], facts["stalls"]) == (24, 6, 2)
    assert facts["database restarts"] == (database == "postgresql")
