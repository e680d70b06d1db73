"""Icons, themes and example flows."""

from pathlib import Path

HERE = Path(__file__).parent
APP_ICON = HERE / "icons" / "loomwire.svg"


def examples() -> dict[str, Path]:
    """Each example is a folder, with a flow of the folder's name and whatever that flow needs."""
    folders = sorted((HERE / "examples").iterdir())
    return {folder.name: flow for folder in folders if (flow := folder / f"{folder.name}.flow.json").exists()}
