"""Finds out, before Qt is loaded, what would make it abort on Linux: a missing library, or no screen."""

import ctypes
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from loomwire_i18n import Reason, Refusal, tr


class Library(NamedTuple):
    file: str
    debian: str  # its package there


ALWAYS = (
    Library("libEGL.so.1", "libegl1"),
    Library("libGL.so.1", "libgl1"),
    Library("libdbus-1.so.3", "libdbus-1-3"),
    Library("libfontconfig.so.1", "libfontconfig1"),
    Library("libglib-2.0.so.0", "libglib2.0-0"),
    Library("libxkbcommon.so.0", "libxkbcommon0"),
)
ON_X11 = (
    Library("libX11-xcb.so.1", "libx11-xcb1"),
    Library("libxcb-cursor.so.0", "libxcb-cursor0"),
    Library("libxcb-icccm.so.4", "libxcb-icccm4"),
    Library("libxcb-image.so.0", "libxcb-image0"),
    Library("libxcb-keysyms.so.1", "libxcb-keysyms1"),
    Library("libxcb-randr.so.0", "libxcb-randr0"),
    Library("libxcb-render-util.so.0", "libxcb-render-util0"),
    Library("libxcb-shape.so.0", "libxcb-shape0"),
    Library("libxcb-sync.so.1", "libxcb-sync1"),
    Library("libxcb-xfixes.so.0", "libxcb-xfixes0"),
    Library("libxcb-xkb.so.1", "libxcb-xkb1"),
    Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
)
ON_WAYLAND = (
    Library("libwayland-client.so.0", "libwayland-client0"),
    Library("libwayland-cursor.so.0", "libwayland-cursor0"),
)


def check_desktop() -> None:
    """Raises `Refusal`, with all that is wrong in one message."""
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    on_wayland = not platform.startswith("xcb") and _wayland_is_there()
    if platform and not platform.startswith(("xcb", "wayland")):
        needed, no_screen = list(ALWAYS), None
    elif on_wayland:
        needed, no_screen = [*ALWAYS, *ON_WAYLAND], None
    else:
        needed, no_screen = [*ALWAYS, *ON_X11], _why_no_x_screen()
    lacking = libraries_missing(needed)
    if lacking and no_screen:
        raise Refusal(Reason("desktop_missing", libraries=lacking, screen=no_screen))
    if reason := lacking or no_screen:
        raise Refusal(reason)


def not_installed(missing: ModuleNotFoundError) -> str:
    return tr("launch.not_installed", module=missing.name or "")


def libraries_missing(needed: list[Library] | tuple[Library, ...]) -> Reason | None:
    missing = [library for library in needed if _load(library.file) is None]
    if not missing:
        return None
    if shutil.which("dnf"):
        command = "sudo dnf install " + " ".join(f"'{library.file}()(64bit)'" for library in missing)
    else:
        command = "sudo apt-get install " + " ".join(library.debian for library in missing)
    return Reason("libraries_missing", names=", ".join(library.file for library in missing), command=command)


def _load(file: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(file)
    except OSError:
        return None


def _wayland_is_there() -> bool:
    name = os.environ.get("WAYLAND_DISPLAY")
    return name is not None and Path(os.environ.get("XDG_RUNTIME_DIR", ""), name).is_socket()


def _why_no_x_screen() -> Reason | None:
    display = os.environ.get("DISPLAY")
    if not display:
        return Reason("screen_missing", detail=Reason("screen_not_named"))
    xcb = _load("libxcb.so.1")
    if xcb is None:  # the libraries that need it are reported
        return None
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # The connection stays open: some X servers reset when their last client leaves, and would then refuse Qt.
    if xcb.xcb_connection_has_error(connection):
        return Reason("screen_missing", detail=Reason("screen_not_answering", display=display))
    return None
