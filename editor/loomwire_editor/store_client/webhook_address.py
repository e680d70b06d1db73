"""The address at which the window's worker receives webhooks."""

from urllib.parse import quote

from loomwire_editor.preferences import Key, Preferences

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


def listening_at(preferences: Preferences) -> tuple[str, int] | None:
    host, _, port = preferences.text(Key.LISTEN).rpartition(":")
    return (host or LOOPBACK, int(port)) if port.isdecimal() and len(port) <= 5 else None


def hook_url(address: tuple[str, int] | None, flow: str) -> str:
    """With no address, it shows where one would go."""
    host, port = address or ("HOST", "PORT")
    return f"http://{host}:{port}/hooks/{quote(flow, safe='', errors='replace')}"
