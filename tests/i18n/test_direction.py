"""The direction of a language, and the marks around what runs the other way."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from babel import Locale
from hypothesis import given
from hypothesis import strategies as st

from loomwire_engine.kinds.base import Failure
from loomwire_i18n import PSEUDO_RTL_LANGUAGE, Reason, is_right_to_left, set_language, tr
from loomwire_i18n.catalog import SHIPPED_LANGUAGES
from loomwire_i18n.direction import displaying, isolated, without_marks
from loomwire_i18n.text import described_text
from tests.i18n.right_to_left import speak

LRI, RLI, FSI, PDI, RLO, RLM = "\u2066", "\u2067", "\u2068", "\u2069", "\u202e", "\u200f"


@pytest.fixture
def hebrew(monkeypatch):
    speak("he", monkeypatch)
    with displaying():
        yield


def test_the_direction_is_cldrs():
    mirrored = ["ar", "he", "ur", "fa", "ps", "ckb", "yi", "pa_Arab", "ar_XX", PSEUDO_RTL_LANGUAGE]
    assert [code for code in (*mirrored, "pa", "tr", "xx", "pseudo") if is_right_to_left(code)] == mirrored
    assert {(is_right_to_left(code), Locale(code).text_direction) for code in SHIPPED_LANGUAGES} == {(False, "ltr")}


def test_a_shipped_language_needs_no_babel_for_it():
    asking = "import sys, loomwire_i18n; loomwire_i18n.is_right_to_left('de'); print('babel' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", asking], text=True).strip() == "False"


def test_what_is_inserted_is_isolated(hebrew):
    assert tr("run.of_flow", run=7, flow="Pay it!") == f"הרצה 7 של {FSI}Pay it!{PDI}"
    assert tr("run.of_flow", run=-7, flow="a\nb") == f"הרצה {FSI}-7{PDI} של {FSI}a{PDI}\n{FSI}b{PDI}"


def test_a_fallback_is_isolated_unless_nothing_in_it_can_flip(hebrew):
    assert (tr("command.open"), tr("files.untitled")) == (f"{LRI}Open…{PDI}", "Untitled")
    assert str(Reason.from_json({"code": "new_code", "values": {"at": "!"}})) == f"{LRI}New code (at: {FSI}!{PDI}){PDI}"
    letterless = Reason("shape_at", key="Code", problem="Odd.")
    assert str(letterless).startswith(LRI)
    assert without_marks(tr("command.open")) == "Open…"


def test_only_a_right_to_left_display_gets_marks(hebrew):
    def sentence():
        return tr("run.of_flow", run=7, flow="pay")

    with ThreadPoolExecutor() as other_thread:
        assert other_thread.submit(sentence).result() == "הרצה 7 של pay"
    set_language("en")
    assert sentence() == "Run 7 of pay"


def test_what_may_become_a_label_has_no_marks(hebrew):
    assert described_text("slack", "help").isprintable()


def test_a_failure_that_a_flow_can_read_has_no_marks(hebrew):
    failure = Failure.error(Reason("division_by_zero"))
    assert PDI in str(failure.reason)
    assert failure.worded({}).message == failure.shown()["message"] == "A number was divided by zero."


@given(st.text([LRI, RLI, FSI, PDI, RLO, "a", "א"], min_size=1))
def test_a_users_own_marks_stay_inside_the_isolate(text):
    set_language(PSEUDO_RTL_LANGUAGE)
    with displaying():
        shown = isolated(text)
    depths = [sum(map(shown[:end].count, (LRI, RLI, FSI))) - shown[:end].count(PDI) for end in range(1, len(shown) + 1)]
    assert (min(depths[:-1]), depths[-1]) == (1, 0)
    assert shown[1:].replace(PDI, "") == text.replace(PDI, "")
