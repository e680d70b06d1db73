import sys

import pytest

from tests.soak.soak import soak


@pytest.mark.skipif(sys.platform == "win32", reason="a worker is stalled with SIGSTOP")
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_short_soak(database):
    facts, faults = soak(database, runs=40, workers=3, disturbances=4, lease=2)
    assert {name: found for name, found in faults.items() if found} == {}
    assert (facts["runs"], facts["kills"], facts["stalls"]) == (40, 2, 2)
    assert facts["database restarts"] == (database == "postgresql")
