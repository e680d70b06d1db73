"""CSV text as a list of objects."""

import threading
from collections.abc import Mapping
from itertools import islice
from typing import Any

from loomwire_engine.kinds.file.csv.layout import find_layout
from loomwire_engine.kinds.file.tables.columns import read_table
from loomwire_engine.values import Json


def read_rows(text: str, settings: Mapping[str, Any], file: str, cancelled: threading.Event) -> Json:
    layout = find_layout(text, settings.get("columns", {}), settings.get("header"))
    if layout is None:
        return []
    rows = islice(layout.rows(text), layout.start.has_header, None)
    return read_table(layout.start, rows, settings, file, cancelled)
