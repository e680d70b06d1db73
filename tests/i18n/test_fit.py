from loomwire_i18n.translating.check import FindingCode, flaws_of
from loomwire_i18n.translating.fit import fit_problem, room_of, width_of
from loomwire_i18n.translating.messages import SINGLE, Message
from loomwire_i18n.translating.states import Record, State

ON_A_CARD = "canvas.card.not_set_up"


def test_letters_count_by_their_width():
    count = round(room_of(ON_A_CARD) / width_of("n"))
    assert fit_problem(ON_A_CARD, "i" * count * 2) is None
    assert fit_problem(ON_A_CARD, "W" * count).values["limit"] < count
    assert width_of("未設定") == 3
    assert width_of("e\u0301\u200f") == width_of("é") == width_of("e")


def test_the_limit_is_as_much_of_the_text_as_fits():
    text = "Noch überhaupt nicht vollständig eingerichtet"
    limit = fit_problem(ON_A_CARD, text).values["limit"]
    assert fit_problem(ON_A_CARD, text[:limit]) is None
    assert fit_problem(ON_A_CARD, text[: limit + 1])


def test_a_control_that_grows_takes_any_length():
    assert fit_problem("button.cancel", "Abbrechen " * 30) is None


def test_the_check_warns_and_the_warning_can_be_dismissed():
    message, record = Message(ON_A_CARD, {SINGLE: "Not set up"}), Record(State.TRANSLATED, "Not set up")
    (flaw,) = flaws_of(message, "de", {SINGLE: "Noch überhaupt nicht vollständig eingerichtet"}, record)
    assert flaw.code is FindingCode.TEXT_TOO_LONG
    assert flaw.code.is_dismissible
    assert not flaw.code.is_error
