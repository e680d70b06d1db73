import pytest

from loomwire_engine.values.text import one_line


@pytest.mark.parametrize(
    ("text", "plain", "exact"),
    [
        ("", "", ""),
        ("12345678", "12345678", "12345678"),
        ("123456789", "12345678…", "12345678…"),
        ("a\r\n  b", "a b", "a   b"),
        ("a\tb\u2028c", "a b c", "a\tb c"),
    ],
)
def test_one_line(text, plain, exact):
    assert (one_line(text, 8), one_line(text, 8, keep_spaces=True)) == (plain, exact)
