"""Picks elements out of HTML by CSS selectors. Lexbor parses as a browser does, and the budget pays for its work.

Lexbor tries every way to satisfy a chain such as `nav div div a`, which takes hours on a page that is nested deeply. So
it only matches each link of the chain, and the links are joined here.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import comb
from typing import TYPE_CHECKING

from loomwire_engine.expressions.budget import CHARACTERS_PER_ITEM, Budget, check_weight
from loomwire_engine.values import Json
from loomwire_i18n import Reason, Refusal

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

Chain = list[tuple[str, str]]  # each compound selector, after the combinator that leads to it

_SELECTOR_PART = re.compile(
    r"""\\[0-9a-fA-F]{1,6}\s?|\\.|"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|/\*.*?\*/|(\s*+[>+~,]\s*+|\s++)|.""", re.DOTALL
)
_COUNTS_SIBLINGS = re.compile(r":nth-|-of-type|~(?!=)", re.IGNORECASE)
_TAG = re.compile(r"""<(/?)([a-zA-Z][^\s/<>]*+)((?:=\s*+(?:"[^"]*+"?|'[^']*+'?)|[^>])*+)""")
_NO_MARKUP = re.compile(r"<!--.*?(?:--!?>|\Z)|<(script|style|textarea|title)[\s>].*?(?:</\1|\Z)", re.DOTALL | re.I)
_TABLE_PART = re.compile(r"\s*<(?:t[rdh]|thead|tbody|tfoot|caption|colgroup|col)[\s>]", re.IGNORECASE)
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")
_NEED_NO_END = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr|p|li|dd|dt|t[rdh]|tbody|a")
_SHAPES = ("path", "circle", "rect", "use", "line", "polygon", "polyline", "ellipse", "stop")  # which end in />
_FORMATTING = re.compile("[bisu]|big|code|em|font|nobr|small|strike|strong|tt")
_BREAKS = (
    "br,hr,p,div,li,dd,dt,tr,td,th,h1,h2,h3,h4,h5,h6,pre,blockquote,section,article,header,footer,nav,aside,main,"
    "address,caption,figcaption,option,summary,title"
)
_VERBATIM = ("pre", "textarea", "script", "style")
_STEPS_PER_WORK = 100


@lru_cache(maxsize=256)
def parse_selector(selector: str) -> list[Chain]:
    """Raises `Refusal`."""
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    chains: list[Chain] = [[("", "")]]
    depth = 0
    for part in _SELECTOR_PART.finditer(selector.strip()):
        depth += (part[0] in ("(", "[")) - (part[0] in (")", "]"))
        if depth or not part[1]:
            chains[-1][-1] = chains[-1][-1][0], chains[-1][-1][1] + part[0]
        elif "," in part[1]:
            chains.append([("", "")])
        else:
            chains[-1].append((part[1].strip() or " ", ""))
    invalid = Refusal(Reason("selector_invalid", text=selector[:80]))
    if depth:
        raise invalid
    try:
        empty = LexborHTMLParser("")
        for chain in chains:
            for _, compound in chain:
                empty.css(compound)
    except (SelectolaxError, UnicodeError):
        raise invalid from None
    return chains


def select(budget: Budget, html: str, chains: list[Chain]) -> list[Json]:
    """Each element that matches, in the order of the page."""
    from selectolax.lexbor import LexborHTMLParser

    tags = _pay_for_parsing(budget, html)
    if _TABLE_PART.match(html):  # such as the `html` of a row that was picked earlier, whose tags a page would drop
        page = LexborHTMLParser(html, is_fragment=True, fragment_tag="template")
    else:
        page = LexborHTMLParser(html)
    budget.spend(tags * sum(map(len, chains)))
    found = [_matching(budget, page, chain) for chain in chains]
    if len(found) > 1:
        wanted = {node.mem_id for nodes in found for node in nodes}
        found = [[node for node in page.css("*") if node.mem_id in wanted]]
    return _described(budget, page, found[0])


def _pay_for_parsing(budget: Budget, html: str) -> int:
    """Estimates the work from the tags, and gives their number.

    At each tag the parser may look through all open elements, and open each unclosed `<font>` or the like again.
    """
    budget.spend(40 + 2 * (tags := html.count("<")))
    unclosed: dict[str, list[str]] = {}
    formats: Counter[str] = Counter()
    depth = steps = 0
    for tag in _TAG.finditer(_NO_MARKUP.sub("", html)):
        name = tag[2].lower()
        if tag[1] and unclosed.get(name):
            depth -= 1
            if formats[opening := unclosed[name].pop()] > 1:
                formats[opening] -= 1
            else:
                formats.pop(opening, None)
        elif not tag[1] and not _NEED_NO_END.fullmatch(name) and not (name in _SHAPES and tag[3].endswith("/")):
            depth += 1
            unclosed.setdefault(name, []).append(tag[0])
            if _FORMATTING.fullmatch(name):
                formats[tag[0]] += 1
        steps += depth + 4 * _STEPS_PER_WORK * len(formats) + (_attributes(tag[3]) ** 2 if len(tag[3]) > 1000 else 0)
    budget.spend(steps // _STEPS_PER_WORK)
    return tags


def _attributes(text: str) -> int:
    return len(re.sub(r"""=\s*+(?:"[^"]*+"?|'[^']*+'?)""", " ", text).split())


def _matching(budget: Budget, page: "LexborHTMLParser", chain: Chain) -> list["LexborNode"]:
    nodes: list[LexborNode] = []
    for combinator, compound in chain:
        if _COUNTS_SIBLINGS.search(compound):
            _pay_for_counting(budget, page, compound)
        if "(" in compound:
            _pay_for_inner_chains(budget, page, compound)
        candidates = page.css(compound)
        nodes = list(_following(candidates, combinator, nodes)) if combinator else candidates
    return nodes


def _pay_for_counting(budget: Budget, page: "LexborHTMLParser", compound: str) -> None:
    """For each element that the selector's plain start matches, Lexbor goes through those beside it."""
    start = next(re.finditer(r"(?:[.#]?[a-zA-Z][\w-]*+(?![\\|]))*", compound))[0] or "*"
    parents = Counter(parent for node in page.css(start) if (parent := node.parent))
    budget.spend(sum(count * sum(1 for _ in parent.iter()) for parent, count in parents.items()) // _STEPS_PER_WORK)


def _pay_for_inner_chains(budget: Budget, page: "LexborHTMLParser", compound: str) -> None:
    """Those in `:has()` or `:is()` are Lexbor's to join. It may try each choice of the elements before an element."""
    joins = [part[1].strip() for part in _SELECTOR_PART.finditer(compound) if part[1]]
    if links := joins.count("") + joins.count("~") + compound.lower().count(":has("):
        before: dict[int, int] = {}
        for node in page.css("*"):
            last = (joins.count("~") > 1 and _previous_element(node)) or node.parent
            before[node.mem_id] = count = 1 + (before.get(last.mem_id, 0) if last else 0)
            budget.spend(1 + comb(count, min(links, count // 2)) // _STEPS_PER_WORK)


def _following(nodes: list["LexborNode"], combinator: str, earlier: list["LexborNode"]) -> Iterator["LexborNode"]:
    """Those of `nodes` that stand to one of `earlier` as the combinator says."""
    step = _previous_element if combinator in "+~" else lambda node: node.parent
    leads_there = {node.mem_id: True for node in earlier}
    for node in nodes:
        passed, other = [], step(node)
        while combinator in " ~" and other is not None and other.mem_id not in leads_there:
            passed.append(other.mem_id)
            other = step(other)
        reached = other is not None and leads_there.get(other.mem_id, False)
        leads_there.update(dict.fromkeys(passed, reached))
        if reached:
            yield node


def _previous_element(node: "LexborNode") -> "LexborNode | None":
    other = node.prev
    while other is not None and not other.is_element_node:
        other = other.prev
    return other


def _described(budget: Budget, page: "LexborHTMLParser", nodes: list["LexborNode"]) -> list[Json]:
    """It changes the page, to get the text as a reader sees it."""
    budget.make_list(6 * len(nodes))
    made: list[dict[str, Json]] = []
    length = 0
    for node in nodes:
        html = node.html or ""
        check_weight((length := length + 2 * len(html)) // CHARACTERS_PER_ITEM)  # a match holds those inside it again
        attributes: dict[str, Json] = {name: value or "" for name, value in node.attributes.items()}
        made.append({"text": node.text() if node.tag in _VERBATIM else None, "html": html, "attrs": attributes})
    budget.make_text(length)
    for node in page.css("script,style") if nodes else ():
        node.remove(recursive=False)
    for node in page.css(_BREAKS) if nodes else ():
        node.insert_before(" ")
        node.insert_after(" ")
    for node, match in zip(nodes, made, strict=True):
        if match["text"] is None:
            match["text"] = _WHITE_SPACE.sub(" ", node.text()).strip()
    return list(made)
