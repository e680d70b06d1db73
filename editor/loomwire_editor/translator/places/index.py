"""Which scene shows each sentence. `python -m tests.editor.survey` records that in `scenes.json`."""

import json
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

from loomwire_i18n.text import REASONS, RETIRED

INDEX = Path(__file__).with_name("scenes.json")


class MessageForm(StrEnum):
    """Stands in the index in place of a scene, which is written `route/scene`."""

    PROBLEM = auto()
    FAILURE = auto()
    BOX = auto()
    TERMINAL = auto()
    PAGE = auto()
    QUESTION = auto()  # followed by the keys of its title, its text and its buttons, with spaces between


@cache
def recorded_scenes() -> dict[str, str]:
    return {key: scene for scene, keys in json.loads(INDEX.read_bytes()).items() for key in keys}


def scene_of(key: str) -> str | None:
    """For a plug-in's key, or one that is newer than the index, the likeliest."""
    if scene := recorded_scenes().get(key):
        return scene
    if key.startswith("kinds."):
        return f"kinds/kind-{key.split('.')[1]}"
    return MessageForm.BOX if key.startswith((REASONS, RETIRED)) else None
