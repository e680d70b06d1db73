"""Icons, themes, example flows with the demo server's data, and descriptions of APIs."""

import json
from functools import cache
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
APP_ICON = HERE / "icons" / "loomwire.svg"
SHIPPED_APIS = {"github": "GitHub", "sheets": "Google Sheets", "slack": "Slack", "telegram": "Telegram"}


def api_description(name: str) -> Path:
    return HERE / "apis" / f"{name}.yaml"


def examples() -> dict[str, Path]:
    """Each example is a folder, with a flow of the folder's name and whatever that flow needs."""
    return {name: HERE / "examples" / name / f"{name}.flow.json" for name in _index()}


def kinds_taught(example: str) -> tuple[str, ...]:
    return tuple(_index()[example]["teaches"])


def goal_of(example: str) -> str:
    """What a user wants to do, by which the welcome page groups it."""
    return str(_index()[example]["goal"])


@cache
def demo_data() -> dict[str, Any]:
    return dict(json.loads((HERE / "demo.json").read_bytes()))


@cache
def _index() -> dict[str, dict[str, Any]]:
    """The examples, in the order of the welcome page."""
    return dict(json.loads((HERE / "examples" / "index.json").read_bytes()))
