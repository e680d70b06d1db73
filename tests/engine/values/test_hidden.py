import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loomwire_engine.values.credentials import credentials_in
from loomwire_engine.values.hidden import MASK, NOTHING


def masked(value):
    return NOTHING.with_texts(credentials_in(value)).value(value)


@pytest.mark.parametrize(
    "name",
    ["access_token", "refreshToken", "id_token", "PASSWORD", "db_password", "client-secret", "X-Api-Key", "token"],
)
def test_a_credential_field_is_hidden_at_any_depth(name):
    assert masked([{"a": {name: "example-41d7", "n": 1}}]) == [{"a": {name: MASK, "n": 1}}]


@pytest.mark.parametrize(
    "value",
    [
        {"has_password": True, "password": None, "token_type": "Bearer", "next_page_token": "abcdefghij"},
        {"token": "USDT", "key": "PROJECT-1234", "valid_token": "abcdefghij", "cookie": "chocolate chip"},
        "Password: required. Press any key=continue",
    ],
)
def test_ordinary_data_is_not(value):
    assert masked(value) is value


@pytest.mark.parametrize(
    "text",
    [
        "access_token={}&scope=repo",
        '{{"ok": true, "refresh_token" : "{}"}}',
        "<auth><Password>{}</Password></auth>",
        "https://shop.test/?page=2&api_key={}&sort=up",
        "postgresql://ann:{}@db.test/shop",
        "HOME=/home/ann\nAWS_SECRET_ACCESS_KEY={}\n",
    ],
)
def test_a_credential_inside_a_text_is_hidden(text):
    assert masked(text.format("example-41d7")) == text.format(MASK)


def test_a_cookie_is_hidden_as_a_header_and_in_its_parts():
    hidden = NOTHING.with_texts(credentials_in({"set-cookie": "sid=example-77aa; Path=/, lang=en; Max-Age=60"}))
    assert hidden.text("example-77aa, lang=en, en, Path=/") == f"{MASK}, {MASK}, en, Path=/"


def test_a_short_text_is_hidden_only_as_a_whole_word():
    hidden = NOTHING.with_texts(["pw12"])
    assert hidden.text(r"pw12 (pw12) é:pw12 \npw12 %20pw12 pw123 xpw12") == r"# (#) é:# \n# %20# pw123 xpw12".replace(
        "#", MASK
    )


@given(st.text(max_size=400).map("Secret{}Z".format), st.text(max_size=5))
def test_a_text_is_hidden_in_each_spelling_that_a_flow_gives_it(text, before):
    hidden = NOTHING.with_texts([text])
    for spelling in (text, quote(text), quote(text, safe=""), quote_plus(text), json.dumps(text)[1:-1]):
        assert hidden.text(f"{before}<{spelling}") == f"{before}<{MASK}" or MASK in text


def test_texts_that_overlap_leave_no_part_of_each_other():
    hidden = NOTHING.with_secrets(["abcdefgh-middle"]).with_texts(["middle-ijklmnop"])
    assert hidden.text("é abcdefgh-middle-ijklmnop é") == f"é {MASK} é"
    assert hidden.cut("é abcdefgh-middle é", 6) == "é "


def test_many_texts_make_few_batches():
    hidden = NOTHING
    for number in range(1000):
        hidden = hidden.with_texts([f"cookie-{number}-value"])
    assert len(hidden.batches) <= 10
    assert hidden.with_texts(["cookie-7-value"]) is hidden
    assert hidden.for_value(["a cookie-7-value"]).batches == (["cookie-7-value"],)
