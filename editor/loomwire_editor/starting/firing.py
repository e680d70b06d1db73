"""What a trigger would give if it fired now, for a flow that is started by hand. For a background thread."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from loomwire_engine.kinds.trigger import FACTS, On, TriggerConfig
from loomwire_engine.values import Json, JsonType, format_iso


def as_if_fired(trigger: TriggerConfig, folder: Path | None) -> dict[str, Json]:
    """An input that has a default is left to it."""
    facts = dict.fromkeys(FACTS.get(trigger.on, ()), "") | _known(trigger, folder)
    defaulted = {each.name for each in trigger.inputs if not each.required}
    return {name: value for name, value in facts.items() if name not in defaulted}


def _known(trigger: TriggerConfig, folder: Path | None) -> dict[str, Json]:
    from loomwire_engine.runtime.triggers.folders import list_folder  # it brings the store's libraries

    if trigger.on is On.SCHEDULE:
        return {"scheduled_at": format_iso(datetime.now(UTC).replace(microsecond=0))}
    if trigger.on is On.FOLDER and folder:
        watched = folder / os.path.expanduser(trigger.path or "")  # noqa: PTH111 (Path.expanduser can raise)
        with suppress(OSError):
            if files := list_folder(watched, trigger.pattern).files:
                newest = max(files, key=lambda name: files[name].modified)
                return of_file(trigger, watched / newest)
    return {}


def of_file(trigger: TriggerConfig, path: Path) -> dict[str, Json]:
    """What a folder trigger gives for this file. The form knows a file input by its path."""
    from loomwire_engine.runtime.triggers.folders import FileStat

    try:
        found = path.stat()
    except OSError:
        return {}
    facts = FileStat(found.st_size, found.st_mtime_ns, found.st_ctime_ns).describe(path)
    takes_bytes = any((each.name, each.type) == ("file", JsonType.FILE) for each in trigger.inputs)
    return facts | {"file": str(path)} if takes_bytes else facts
