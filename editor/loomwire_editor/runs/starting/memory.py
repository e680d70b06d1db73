"""The input that a flow's form opens with. These read and write files, so they are for a background thread."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from loomwire_engine.flow import SUFFIX
from loomwire_engine.values import Json, dump_json
from loomwire_engine.values.files import replace_file
from loomwire_engine.values.folders import data_folder
from loomwire_engine.values.typed import read_input

SAMPLE_SUFFIX = ".input.json"


def recall_input(flow_file: Path) -> Json:
    """The last one given or the sample beside the flow, whichever is newer; else None. Raises `Refusal`."""
    sample = flow_file.with_name(flow_file.name.removesuffix(SUFFIX) + SAMPLE_SUFFIX)
    written = {}
    for path in (_kept_at(flow_file), sample):
        with suppress(OSError):
            written[path] = path.stat().st_mtime_ns
    return read_input(max(written, key=written.__getitem__)) if written else None


def keep_input(flow_file: Path, given: Json) -> None:
    kept = _kept_at(flow_file)
    with suppress(OSError):  # the run has its own copy
        kept.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(kept, dump_json(given, compact=True).encode())


def _kept_at(flow_file: Path) -> Path:
    return data_folder() / "inputs" / f"{sha256(os.fsencode(flow_file)).hexdigest()[:32]}.json"
