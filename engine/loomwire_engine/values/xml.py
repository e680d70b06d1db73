"""XML as JSON, read by Expat with no entity expansion and no fetching.

The root element is the one key. An element is its text, or null if it is empty. One with attributes or children is an
object, with `@name` for an attribute and `#text` for its text. A name that repeats is a list.
"""

import codecs
import re
from collections.abc import Collection
from typing import Any, NoReturn

from loomwire_engine.values.json import MAX_NESTING, Json, JsonTooDeep, check_nesting
from loomwire_i18n import Reason, Refusal

MAX_PARTS = 5_000_000  # elements and attributes: no value holds more

_SPACE = " \t\r\n"
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]{1,40})["']""")
_DECLARATION = re.compile(r"\ufeff?\s*(?:<\?xml\s[^>]*\?>)?")
# Without it, Expat takes an unknown entity for one from a DTD that it has not read, and drops it silently.
_STANDALONE = '<?xml version="1.0" standalone="yes"?>'
_NAMED_CHARACTER = re.compile(
    r"<!\[CDATA\[.*?(?:]]>|\Z)|<!--.*?(?:-->|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(\w{2,32};)", re.DOTALL
)


class XmlInvalid(Refusal):
    """Text that is not XML, or not safe to read. The reason is to follow a sentence that names the source."""


def parse_xml(source: bytes | str, lists: Collection[str] = ()) -> dict[str, Json]:
    """Elements with a name in `lists` are a list even where there is only one. Raises `XmlInvalid`."""
    from xml.parsers import expat

    text = _prepared(source if isinstance(source, str) else _decoded(source))
    parser = expat.ParserCreate("utf-8")
    builder = _Builder(frozenset(lists), len(text))

    def refuse_entity(name: str, *_: object) -> NoReturn:
        raise XmlInvalid(Reason("xml_entity", line=parser.CurrentLineNumber, name=name[:40]))

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.text, refuse_entity
    content = text.encode("utf-8", "surrogatepass")
    try:
        parser.Parse(content, True)
        if 2 * builder.deepest >= MAX_NESTING:  # an element may be two levels: a list, and an object in it
            check_nesting(builder.members)
    except expat.ExpatError as error:
        raise XmlInvalid(_syntax_reason(content, parser.ErrorByteIndex, error.lineno)) from None
    except JsonTooDeep as too_deep:
        raise XmlInvalid(too_deep.reason) from None
    return builder.members


def _decoded(content: bytes) -> str:
    """Expat itself knows only a few encodings."""
    encoding = "utf-8"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif (declared := _DECLARED_ENCODING.match(content)) and not declared[1].lower().startswith(b"utf"):
        encoding = declared[1].decode()  # a declaration that reads as ASCII is not in UTF-16, whatever it says
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise XmlInvalid(Reason("xml_encoding", line=line, encoding=encoding.upper())) from None
    except (LookupError, ValueError):
        raise XmlInvalid(Reason("text_not_encoding", text=encoding)) from None


def _prepared(text: str) -> str:
    """Feeds often start with empty lines, and use HTML's names for characters. Each line keeps its number."""
    from html.entities import html5

    def by_number(found: re.Match[str]) -> str:
        return "".join(f"&#{ord(each)};" for each in html5[found[1]]) if found[1] in html5 else found[0]

    start = next(_DECLARATION.finditer(text))[0]
    if len(start) == len(text):
        raise XmlInvalid(Reason("json_empty"))
    return _STANDALONE + "\n" * start.count("\n") + _NAMED_CHARACTER.sub(by_number, text[len(start) :])


def _syntax_reason(content: bytes, at: int, line: int) -> Reason:
    if not content[at:].strip():
        return Reason("xml_cut_short", line=line)
    start = max(at - 12, content.rfind(b"\n", 0, at) + 1, len(_STANDALONE))
    near = content[start : at + 20].decode(errors="ignore").partition("\n")[0].strip()
    return Reason("xml_syntax", line=line, near=near)


class _Builder:
    """Takes Expat's events. `members` are those of the element that is open, and at the end those of the document."""

    def __init__(self, lists: frozenset[str], length: int) -> None:
        self.members: dict[str, Any] = {}
        self.deepest = 0
        self._lists = lists
        self._texts: list[str] = []
        self._around: list[tuple[dict[str, Any], list[str]]] = []
        self._parts_left = MAX_PARTS
        self._characters_left = length + MAX_PARTS  # a DOCTYPE can give each element a long attribute by default

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._around.append((self.members, self._texts))
        self.members, self._texts = {}, []
        self._parts_left -= 1 + len(attributes)
        for key, value in attributes.items():
            self.members[f"@{key}"] = value
            self._characters_left -= len(key) + len(value)
        if self._parts_left < 0 or self._characters_left < 0:
            raise XmlInvalid(Reason("costly_size", limit=MAX_PARTS))
        if len(self._around) > self.deepest:
            self.deepest += 1
            if self.deepest > MAX_NESTING:
                raise JsonTooDeep

    def text(self, text: str) -> None:
        self._texts.append(text)

    def end(self, name: str) -> None:
        text = "".join(self._texts).strip(_SPACE)
        if text and self.members:
            self.members["#text"] = text
        value = self.members or text or None
        self.members, self._texts = self._around.pop()
        if name not in self.members:
            self.members[name] = [value] if name in self._lists and self._around else value
        elif type(earlier := self.members[name]) is list:
            earlier.append(value)
        else:
            self.members[name] = [earlier, value]
