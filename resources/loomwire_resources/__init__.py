"""Icons, themes and example flows."""

from pathlib import Path

HERE = Path(__file__).parent
APP_ICON = HERE / "icons" / "loomwire.svg"

_SIMPLEST_FIRST = ("big-invoices", "invoice-folder", "reminder", "order-webhook", "nightly-sync", "rolling-patch")


def examples() -> dict[str, Path]:
    """Each example is a folder, with a flow of the folder's name and whatever that flow needs."""
    return {name: HERE / "examples" / name / f"{name}.flow.json" for name in _SIMPLEST_FIRST}
