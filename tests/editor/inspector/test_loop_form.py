import pytest

from tests.flows import flow, node


def loop(inspect, **settings):
    return inspect(flow("start > l", node("l", "foreach", items="[1]", **settings)), "l")


def test_the_switch_gives_all_and_brings_the_number_back(inspect):
    user = loop(inspect, parallel=20)
    user.click("all:parallel")
    assert (user.config("l")["parallel"], user.find("parallel").text()) == ("all", "")
    user.click("all:parallel")
    assert (user.config("l")["parallel"], user.find("parallel").text()) == (20, "20")


def test_typing_moves_between_all_and_a_number(inspect):
    user = loop(inspect, parallel="all")
    assert user.find("all:parallel").isChecked()
    user.fill("parallel", "5")
    assert (user.config("l")["parallel"], user.find("all:parallel").isChecked()) == (5, False)
    user.fill("parallel", "All")
    assert (user.config("l")["parallel"], user.find("all:parallel").isChecked()) == ("all", True)


def test_a_rate_is_one_line_that_needs_only_its_number(inspect):
    user = loop(inspect)
    boxes = user.find("rate.rounds"), user.find("rate.per")
    assert len({box.mapTo(user.panel, box.rect().center()).y() for box in boxes}) == 1
    user.fill("rate.rounds", "4")
    assert user.config("l")["rate"] == {"rounds": 4, "per": "1s"}
    user.fill("rate.per", "2m")
    user.fill("rate.rounds", "")
    assert "rate" not in user.config("l")
    user.type("9")
    assert user.config("l")["rate"] == {"rounds": 9, "per": "2m"}


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("rate.per", "0", "“Per”: The value must be a duration above zero, such as 1s or 1m."),
        ("rate.rounds", "0", "“Rounds”: The value must be at least 1."),
        ("rate.rounds", "x", "This needs a whole number."),
    ],
)
def test_a_mistake_in_a_rate_is_named_as_in_the_form(inspect, name, text, said):
    user = loop(inspect, rate={"rounds": 4, "per": "1s"})
    user.fill(name, text)
    assert said in user.texts()


def test_a_large_rate_stays_on_its_line(inspect):
    user = loop(inspect, rate={"rounds": 50000, "per": "1h"})
    assert user.find("rate.rounds").height() == user.find("rate.per").height()
    user.fill("rate.rounds", "100000")
    assert user.find("rate.rounds").height() == user.find("rate.per").height()
