"""The input that a flow's form opens with. These read and write files, so they are for a background thread."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from loomwire_engine.flow import SUFFIX
from loomwire_engine.kinds.trigger import TriggerConfig
from loomwire_engine.values import Json, dump_json
from loomwire_engine.values.credentials import credentials_in
from loomwire_engine.values.files import replace_file
from loomwire_engine.values.folders import data_folder
from loomwire_engine.values.hidden import Hidden
from loomwire_engine.values.user_input import read_input

SAMPLE_SUFFIX = ".input.json"


def recall_input(flow_file: Path) -> Json:
    """The last one given or the sample beside the flow, whichever is newer; else None. Raises `Refusal`."""
    sample = flow_file.with_name(flow_file.name.removesuffix(SUFFIX) + SAMPLE_SUFFIX)
    written = {}
    for path in (_kept_at(flow_file), sample):
        with suppress(OSError):
            written[path] = path.stat().st_mtime_ns
    return read_input(max(written, key=written.__getitem__)) if written else None


def keep_input(flow_file: Path, trigger: TriggerConfig, given: Json) -> None:
    """Without what a run would hide. A file input is given as its path."""
    kept, given = _kept_at(flow_file), _without_hidden(trigger, given)
    with suppress(OSError):  # the run has its own copy
        kept.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(kept, dump_json(given, compact=True).encode())


def _without_hidden(trigger: TriggerConfig, given: Json) -> Json:
    hidden = Hidden().with_texts(credentials_in(given))
    if not (trigger.inputs and isinstance(given, dict)):
        return _blanked(given, hidden)
    sensitive = {each.name for each in trigger.inputs if each.sensitive}
    hidden = hidden.with_all_of([value for name, value in given.items() if name in sensitive])
    left = {name: _blanked(value, hidden) for name, value in given.items() if name not in sensitive}
    return {name: value for name, value in left.items() if value is given[name] or isinstance(value, list | dict)}


def _blanked(value: Json, hidden: Hidden) -> Json:
    """Blank and not masked, or the next run would start with the mask. The field stays, to be filled in again."""
    if not hidden.finds(value):
        return value
    if isinstance(value, dict):
        return {key: _blanked(item, hidden) for key, item in value.items() if not hidden.finds(key)}
    return [_blanked(item, hidden) for item in value] if isinstance(value, list) else ""


def _kept_at(flow_file: Path) -> Path:
    return data_folder() / "inputs" / f"{sha256(os.fsencode(flow_file)).hexdigest()[:32]}.json"
