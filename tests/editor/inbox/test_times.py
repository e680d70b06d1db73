from datetime import UTC, datetime, timedelta

import pytest

from loomwire_editor.inbox.times import relative_time


@pytest.mark.parametrize(("seconds", "said"), [(17.9, "in 17 seconds"), (70, "in 1 minute"), (-30, "just now")])
def test_a_near_deadline_is_not_made_to_look_later(seconds, said):
    assert relative_time(datetime.now(UTC) + timedelta(seconds=seconds)) == said
