"""What the window and the process that draws its pictures say to each other, as a line of JSON each."""

import json
from typing import NamedTuple


class PictureRequest(NamedTuple):
    key: str
    language: str
    entries: dict[str, str]  # the whole catalog, with what has been typed
    number: int | None = None  # that takes the plural form in hand
    shade: str = "light"


class Picture(NamedTuple):
    key: str
    png: str = ""  # in base64; empty if the sentence has no picture
    marks: tuple[tuple[float, float, float, float], ...] = ()  # x, y, width and height
    is_spoken: bool = False  # the marks are on a control that a screen reader calls so
    is_message: bool = False


def to_line(message: PictureRequest | Picture) -> bytes:
    return json.dumps(message).encode() + b"\n"
