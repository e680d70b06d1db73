"""The window's own ways to write a time, in every language."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loomwire_editor.inbox.times import full_time
from loomwire_editor.inspector.kind_forms.trigger import TIMES_SHOWN, spell_times
from loomwire_engine.values.cron import Schedule
from loomwire_i18n import PSEUDO_LANGUAGE, set_language
from loomwire_i18n.catalog import SHIPPED_LANGUAGES

gaps = st.sampled_from([1, 60, 3600, 86_400, 86_400 * 365]).flatmap(lambda unit: st.integers(-60 * unit, 60 * unit))
schedules = st.builds(
    Schedule,
    st.sampled_from(["@daily", "@monthly", "@yearly", "*/7 * * * * *"]),
    st.sampled_from(["UTC", "Europe/Berlin", "America/St_Johns"]),
)


@pytest.mark.parametrize("code", [*SHIPPED_LANGUAGES, PSEUDO_LANGUAGE])
@given(gaps, schedules)
@settings(max_examples=15)
def test_times_are_readable(code, seconds, schedule):
    set_language(code)
    instant = datetime.now(UTC) + timedelta(seconds=seconds)
    times = spell_times(schedule, instant)
    assert len(set(times)) == TIMES_SHOWN
    for text in (full_time(instant), *times):
        assert re.search(r"\d", text)
        assert not re.search(r"duration-|[{}]|None", text)
