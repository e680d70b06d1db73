"""Writes a file value to the disk. These stream its bytes, so they are for a background thread."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from loomwire_engine.values.file_value import FileValue, plain_name, type_of
from loomwire_engine.values.files import replacing
from loomwire_i18n import Reason, Refusal

# Only what is known to be read and not run: no list of programs is complete. Pages, SVG and XML can hold scripts,
# and the older office formats macros.
_DOCUMENTS = (
    *(".txt", ".log", ".md", ".csv", ".tsv", ".json", ".yaml", ".yml", ".eml", ".ics", ".vcf"),
    *(".pdf", ".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".epub"),
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".avif"),
    *(".mp3", ".m4a", ".wav", ".ogg", ".flac", ".mp4", ".mov", ".webm", ".mkv"),
    *(".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".7z"),
)
_PROGRAM_STARTS = (b"#!", b"\x7fELF", b"[Desktop Entry]")  # some desktops go by the content, whatever the name


def name_to_open(file: FileValue) -> str | None:
    """None unless it is a document. A name with no ending gets that of the file's type."""
    name = plain_name(file.name)
    if suffix := Path(name).suffix.lower():
        return name if suffix in _DOCUMENTS else None
    own = (each for each in _DOCUMENTS if type_of(f"_{each}") == file.type != type_of(""))
    return next((plain_name(name + suffix) for suffix in own), None)


def first_bytes(file: FileValue) -> bytes:
    """Raises `Refusal` if it is hidden, or no longer in the store."""
    return next(file.chunks(), b"")


def write_copy(chunks: Iterable[bytes], target: Path) -> None:
    try:
        with replacing(target) as stream:
            stream.writelines(chunks)
    except OSError as error:
        raise _unwritable(target, error) from None


def private_copy(file: FileValue, chunks: Iterable[bytes]) -> Path:
    """Read-only, in a folder that only this user can enter and that goes when the program ends."""
    name = name_to_open(file)
    if name is None or first_bytes(file).startswith(_PROGRAM_STARTS):
        raise Refusal(Reason("file_not_opened", file=file.name))
    try:
        copy = Path(mkdtemp(dir=_folder().name), name)
        write_copy(chunks, copy)
        copy.chmod(0o400)
    except OSError as error:
        raise _unwritable(Path(name), error) from None
    return copy


@cache
def _folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="loomwire-opened-", ignore_cleanup_errors=True)


def _unwritable(path: Path, error: OSError) -> Refusal:
    return Refusal(Reason("file_unwritable", file=str(path), cause=error.strerror or str(error)))
