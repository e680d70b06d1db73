"""The syntax of a PO file, and gettext's numbers for plural forms."""

import gettext
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from babel.messages.plurals import get_plural

from loomwire_i18n.formats import locale_name, plural_form
from loomwire_i18n.reading import BYTE_ORDER_MARK, Broken, read_text
from loomwire_i18n.text import Reason, Refusal
from loomwire_i18n.translating.messages import EVERYDAY_COUNTS

_SOUND_LINE = re.compile(r'#.*|((msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d\])\s+)?"([^"\\]|\\.)*"|')


def parse_po(file: Path) -> polib.POFile:
    if not file.exists():
        raise Refusal(Reason("file_not_found", file=str(file)))
    try:
        lines = re.split(r"\r\n?|\n", read_text(file)[0].removeprefix(BYTE_ORDER_MARK))
        for number, line in enumerate(lines, 1):
            if not _SOUND_LINE.fullmatch(line.strip()):  # polib would cut a letter in place of a missing quote
                raise Broken(file, number)
        with TemporaryDirectory() as folder:  # given text, polib would also end a line at U+2028
            copy = Path(folder, "clean.po")
            copy.write_text("\n".join(lines), encoding="utf-8")
            return polib.pofile(str(copy), encoding="utf-8")
    except Broken as broken:
        raise Refusal(Reason("po_invalid", file=str(file), line=broken.line)) from broken
    except (OSError, ValueError) as error:
        found = re.search(r"\(line (\d+)\)", str(error))
        raise Refusal(Reason("po_invalid", file=str(file), line=int(found[1]) if found else 1)) from error


def numbered_forms(language: str, rule: str) -> dict[int, str]:
    """The catalog's name for each of a rule's numbers that everyday counts take."""
    number_of = gettext.c2py(rule.partition("plural=")[2].strip("; "))
    return dict(sorted({number_of(n): plural_form(n, language) for n in reversed(EVERYDAY_COUNTS)}.items()))


def usual_rule(language: str) -> str:
    return get_plural(locale_name(language)).plural_forms
