"""Installs and removes the service, and says how it is."""

import os
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from loomwire_engine.service import settings as stored
from loomwire_engine.service.managers import system_manager
from loomwire_engine.service.settings import ServiceSettings
from loomwire_engine.values.files import replace_file, try_lock
from loomwire_engine.values.folders import data_folder
from loomwire_i18n import unwritable


class ServiceStatus(NamedTuple):
    settings: ServiceSettings | None  # none while it is not installed
    running: bool


def log_file() -> Path:
    return data_folder().absolute() / "service.log"


def open_lock() -> IO[bytes]:
    """The supervisor holds it while it lives."""
    return (data_folder() / "service.lock").open("ab")


def loomwire_command(python: str, *arguments: str) -> list[str]:
    # -P: a module in the current folder must not stand in for ours.
    return [python, "-P", "-m", "loomwire_editor", *arguments]


def status() -> ServiceStatus:
    """Quick enough to poll. Raises `Refusal`."""
    settings, running = stored.load(), False
    if settings:
        with suppress(OSError), open_lock() as lock:
            running = not try_lock(lock)
    return ServiceStatus(settings, running)


def install(wanted: ServiceSettings, location: str) -> None:
    """Or changes the one that is installed. After a `Refusal` all is as it was before."""
    manager, former = system_manager(), stored.load_if_whole()
    manager.check()
    settings = wanted.with_environment(location, os.environ)
    command = loomwire_command(settings.python, "service", "run", str(data_folder().absolute()))
    found_by = {name: value for name, value in settings.plain_variables.items() if name == "PYTHONPATH"}
    try:
        stored.save(settings, None)
        try:
            manager.file.parent.mkdir(parents=True, exist_ok=True)
            replace_file(manager.file, manager.definition(command, found_by))
        except OSError as error:
            raise unwritable(manager.file, error) from None
        manager.register()
    except BaseException:
        if not former:
            with suppress(OSError):
                manager.unregister()
        stored.save(former, settings)
        raise
    stored.save(settings, former)
    with suppress(OSError):  # the service works without it
        manager.add_tray(loomwire_command(settings.python, "tray", str(data_folder().absolute())), found_by)


def uninstall() -> bool:
    """Whether there was one. The supervisor sees its settings go, and ends."""
    manager = system_manager()
    if not (stored.settings_file().exists() or manager.file.exists()):
        return False
    with suppress(OSError):
        manager.remove_tray()
    try:
        manager.unregister()
    except OSError as error:
        raise unwritable(manager.file, error) from None
    stored.save(None, stored.load_if_whole())
    return True
