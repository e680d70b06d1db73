"""Reads the text of a PDF, page by page."""

import logging
import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

from pypdf import PasswordType, PdfReader
from pypdf.errors import LimitReachedError
from pypdf.generic import IndirectObject, StreamObject

from loomwire_engine.effects.context import MAX_BYTES, MAX_MEGABYTES, cancelled_in_time
from loomwire_engine.kinds.file.paths import too_large, unreadable
from loomwire_engine.kinds.file.pdf_forms import filled_fields
from loomwire_engine.values import Json
from loomwire_i18n import Reason, Refusal

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_NO_CHARACTER = re.compile("[\0\ud800-\udfff]")

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports each flaw that it gets past, in English


def read_pages(content: bytes, path: Path, cancelled: threading.Event) -> Json:
    pages: list[Json] = []
    try:
        reader = PdfReader(BytesIO(content))
        # With only an owner's password, which restricts printing or editing, anyone may open it.
        if reader.is_encrypted and reader.decrypt("") is PasswordType.NOT_DECRYPTED:
            raise unreadable(path, Reason("file_has_password"))
        _check_size(map(len, _streams(reader)), path)
        _check_size((len(each.get_data()) for page in reader.pages if (each := page.get_contents()) is not None), path)
        _check_size((len(line) for page in reader.pages for line in filled_fields(page)), path)
        for page in reader.pages:
            if cancelled.is_set():
                raise cancelled_in_time(str(path))
            pages.append(_plain("\n".join([page.extract_text().rstrip(), *filled_fields(page)])))
    except LimitReachedError:
        raise too_large(path, Reason("pdf_too_complex")) from None
    except (Refusal, MemoryError):
        raise
    except Exception:  # on damaged bytes pypdf raises whatever it runs into
        raise unreadable(path, Reason("pdf_damaged")) from None
    if not any(pages):
        raise unreadable(path, Reason("pdf_no_text"))
    return pages


def _streams(reader: PdfReader) -> Iterator[bytes]:
    """Unpacked, but for images and attachments, which the text does not need."""
    for generation, numbers in list(reader.xref.items()):
        for number in list(numbers):
            try:
                found = reader.get_object(IndirectObject(number, generation, reader))
                if isinstance(found, StreamObject) and "/Width" not in found and found.get("/Type") != "/EmbeddedFile":
                    yield found.get_data()
            except LimitReachedError:
                raise
            except Exception:  # it matters only if a page needs it
                continue


def _check_size(sizes: Iterable[int], path: Path) -> None:
    total = 0
    for size in sizes:
        if (total := total + size) > MAX_BYTES:
            raise too_large(path, Reason("file_over_size_unpacked", megabytes=MAX_MEGABYTES))


def _plain(text: str) -> str:
    """With "fi" as two letters, so that a search finds it."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _NO_CHARACTER.sub("\ufffd", text).strip()
