"""The grammar, and the tree that it builds. Precedence is Jinja's."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from decimal import Decimal, InvalidOperation
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from loomwire_engine.expressions import tree
from loomwire_engine.expressions.comprehension import Clause, Comprehension, LocalPath
from loomwire_engine.expressions.errors import ExpressionInvalid
from loomwire_engine.expressions.filters import FILTERS, TESTS, Function
from loomwire_engine.expressions.numbers import tidy
from loomwire_engine.expressions.operators import ARITHMETIC, COMPARISONS
from loomwire_engine.expressions.tokens import CONSTANTS, Token, TokenKind, is_name
from loomwire_engine.expressions.tree import Expr, Read
from loomwire_engine.values import Json
from loomwire_engine.values.json import MAX_DIGITS
from loomwire_i18n import Reason, Refusal

MAX_DEPTH = 100

# Every token is kept, so that each rule knows where it starts and ends.
_GRAMMAR = """
!?start: either | either "if" either ["else" start] -> choice
!?either: both | both ("or" both)+ -> logic
!?both: denial | denial ("and" denial)+ -> logic
!?denial: comparison | "not" denial -> denial
!?comparison: sum | sum (("==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "not" "in") sum)+ -> comparison
!?sum: concatenation | concatenation (("+" | "-") concatenation)+ -> arithmetic
!?concatenation: product | product ("~" product)+ -> concatenation
!?product: applied | applied (("*" | "/" | "//" | "%") applied)+ -> arithmetic
!?applied: signed
    | applied "|" FILTER [arguments] -> applied
    | applied "is" ["not"] FILTER [arguments | plain] -> applied
!?signed: reached | ("-" | "+") signed -> signed
!?reached: plain | grouped
!?plain: NAME -> name | LOCAL -> local | NUMBER -> number | STRING+ -> string | CONSTANT -> constant
    | "[" _listed{start}? "]" -> list_of | "{" _listed{_pair}? "}" -> object_of | plain key -> reach
    | "[" start for_clause (for_clause | "if" either)* "]" -> comprehension
!for_clause: "for" (_listed{LOCAL} | "(" _listed{LOCAL} ")") "in" either
!?grouped: "(" _listed{start}? ")" -> group | grouped key -> reach
!key: "." (KEY | NUMBER) | "[" start "]" | "[" start? ":" start? (":" start?)? "]"
!_pair: start ":" start
!arguments: "(" _listed{_argument}? ")"
!_argument: start | KEY "=" start
!_listed{item}: item ("," item)* ","?
%declare NAME LOCAL KEY FILTER NUMBER STRING CONSTANT
"""
_OPTIONS: dict[str, Any] = {"parser": "lalr", "lexer": "basic", "maybe_placeholders": False}
_CHECKSUM_BYTES = 32

_STRING = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""", re.DOTALL)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", "'": "'", '"': '"'}
_SPELLED_HERE = {"=": "==", "&&": "and", "||": "or", "!": "not"}


class Fragment(NamedTuple):
    """A token, which has no node, or a part of the tree, with its place in the field."""

    source: str
    start: int
    end: int
    node: Expr | None = None
    inner: "Sequence[Fragment]" = ()

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    def invalid(self, reason: Reason) -> ExpressionInvalid:
        return ExpressionInvalid(reason, self.start, self.end)


def parse(source: str, tokens: Sequence[Token], start: int, end: int) -> Expr:
    """The tokens of one expression, which lies between `start` and `end`."""
    import lark

    if not tokens:
        raise ExpressionInvalid(Reason("syntax_empty"), start, end)
    parser, terminals = _parser()
    parsing = parser.parse_interactive()
    for token in tokens:
        piece = Fragment(source, token.start, token.end)
        if token.kind is TokenKind.STRING and not _STRING.fullmatch(piece.text):
            raise piece.invalid(Reason("syntax_quote_open"))
        terminal = token.kind.name
        if token.kind in (TokenKind.KEYWORD, TokenKind.OPERATOR):
            terminal = "CONSTANT" if piece.text in CONSTANTS else terminals.get(piece.text, "")
        try:
            parsing.feed_token(lark.Token(terminal, piece))
        except lark.UnexpectedToken:
            raise piece.invalid(_unexpected(piece.text)) from None
    try:
        whole: Fragment = parsing.feed_eof()
    except lark.UnexpectedToken:
        raise piece.invalid(Reason("syntax_cut_short", after=piece.text[:20])) from None
    assert whole.node
    return whole.node


def keep_tables(file: Path) -> None:
    """Has Lark keep the parser's tables there, for the next process. Working them out takes a tenth of a second."""
    _OPTIONS["cache"] = str(file)


@cache
def _parser() -> tuple[Any, dict[str, str]]:
    from lark import Lark

    kept = _OPTIONS.get("cache")
    with _checksummed(Path(kept)) if kept else nullcontext():
        parser = Lark(_GRAMMAR, transformer=_TreeBuilder(), **_OPTIONS)
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


@contextmanager
def _checksummed(file: Path) -> Iterator[None]:
    """Lark takes any tables that unpickle, damaged or not. It reads no further, so their checksum can follow them."""

    def is_intact(content: bytes) -> bool:
        return sha256(content[:-_CHECKSUM_BYTES]).digest() == content[-_CHECKSUM_BYTES:]

    with suppress(OSError):
        if not is_intact(file.read_bytes()):
            file.unlink()
    yield
    with suppress(OSError):
        if not is_intact(content := file.read_bytes()):
            with file.open("ab") as end:
                end.write(sha256(content).digest())


def _unexpected(text: str) -> Reason:
    if text == "(":
        return Reason("syntax_call")
    if text == "for":
        return Reason("syntax_comprehension")
    if text in _SPELLED_HERE:
        return Reason("syntax_spelled", written=text, meant=_SPELLED_HERE[text])
    return Reason("syntax_unexpected", text=text[:20])


class _TreeBuilder:
    """Lark calls the attribute with a rule's name as it reduces, so parsing needs no recursion."""

    def __getattr__(self, rule: str) -> Any:
        if rule not in _RULES and rule not in ("key", "arguments", "for_clause"):
            raise AttributeError(rule)

        def build(children: list[Any]) -> Fragment:
            pieces = [child if isinstance(child, Fragment) else child.value for child in children]
            whole = Fragment(pieces[0].source, pieces[0].start, pieces[-1].end, inner=pieces)
            if rule not in _RULES:
                return whole
            node = _RULES[rule](whole)
            if node.depth > MAX_DEPTH:
                raise whole.invalid(Reason("syntax_too_deep", limit=MAX_DEPTH))
            return whole._replace(node=node, inner=())

        return build


def _nodes(whole: Fragment) -> list[Expr]:
    return [piece.node for piece in whole.inner if piece.node]


def _signs(whole: Fragment) -> list[str]:
    return [piece.text for piece in whole.inner if not piece.node]


def _number(whole: Fragment) -> Expr:
    try:
        return tree.Constant(tidy(Decimal(whole.text)))
    except (Refusal, InvalidOperation, ArithmeticError):
        raise whole.invalid(Reason("costly_digits", limit=MAX_DIGITS)) from None


def _string(whole: Fragment) -> Expr:
    def unescape(found: re.Match[str]) -> str:
        return chr(int(found[1][1:], 16)) if found[1][1:] else _ESCAPED.get(found[1], found[0])

    return tree.Constant("".join(_ESCAPE.sub(unescape, piece.text[1:-1]) for piece in whole.inner))


def _group(whole: Fragment) -> Expr:
    return _nodes(whole)[0] if len(whole.inner) == 3 else tree.ListOf(_nodes(whole))


def _signed(whole: Fragment) -> Expr:
    minus = tree.Minus(_nodes(whole))
    return minus if whole.inner[0].text == "-" else tree.Minus([minus])


def _comparison(whole: Fragment) -> Expr:
    signs = " ".join(_signs(whole)).replace("not in", "not_in").split()
    return tree.Comparisons(_nodes(whole), [COMPARISONS[sign.replace("_", " ")] for sign in signs])


def _choice(whole: Fragment) -> Expr:
    then, condition, otherwise, *_ = *_nodes(whole), tree.Constant(None)
    return tree.Conditional(then, condition, otherwise)


def _reach(whole: Fragment) -> Expr:
    (subject,), brackets = _nodes(whole), whole.inner[1]
    if ":" in _signs(brackets):
        bounds: list[Expr] = [tree.Constant(None)]
        for piece in brackets.inner[1:-1]:
            bounds[-1:] = [piece.node] if piece.node else [bounds[-1], tree.Constant(None)]
        return tree.Slice(subject, bounds)
    inside = brackets.inner[1]
    key = inside.node or (_number(inside) if inside.text[0].isdigit() else tree.Constant(inside.text))
    if isinstance(subject, tree.VariablePath) and isinstance(key, tree.Constant) and type(key.value) in (str, int):
        return type(subject)(subject.read._replace(keys=(*subject.read.keys, key.value), end=whole.end))  # type: ignore[arg-type]
    return tree.Lookup(subject, key, whole.text)


def _comprehension(whole: Fragment) -> Expr:
    clauses: list[Clause] = []
    for piece in whole.inner[2:-1]:
        if piece.node:
            clauses[-1].conditions.append(piece.node)
        elif piece.inner:
            _, *names, _, source = piece.inner
            assert source.node
            spelled = source.text if isinstance(source.node, tree.VariablePath) else f"({source.text})"
            clauses.append(Clause([name.text for name in names if is_name(name.text)], source.node, spelled))
    return Comprehension(_nodes(whole)[0], clauses)


def _literal(node: Expr) -> Json:
    return node.value if isinstance(node, tree.Constant) else None


def _applied(whole: Fragment) -> Expr:
    subject, sign, *rest = whole.inner
    denied = sign.text == "is" and rest[0].text == "not"
    name, *given = rest[denied:]
    arguments, named = _arguments(given[0]) if given else ([], {})
    try:
        function = Function.named(name.text, TESTS if sign.text == "is" else FILTERS)
        function.check_arguments(list(map(_literal, arguments)), {key: _literal(named[key]) for key in named})
    except Refusal as refusal:
        raise name.invalid(refusal.reason) from None
    assert subject.node
    node = tree.FunctionCall(function, subject.node, arguments, named, subject.text)
    return tree.Not([node]) if denied else node


def _arguments(given: Fragment) -> tuple[list[Expr], dict[str, Expr]]:
    if given.node:
        return [given.node], {}
    arguments, named = [], {}
    for index, piece in enumerate(given.inner):
        if piece.node and given.inner[index - 1].text == "=":
            named[given.inner[index - 2].text] = piece.node
        elif piece.node and named:
            raise piece.invalid(Reason("syntax_argument_order"))
        elif piece.node:
            arguments.append(piece.node)
    return arguments, named


_RULES: dict[str, Any] = {
    "choice": _choice,
    "logic": lambda whole: tree.Logic(_nodes(whole), decisive=whole.inner[1].text == "or"),
    "denial": lambda whole: tree.Not(_nodes(whole)),
    "comparison": _comparison,
    "arithmetic": lambda whole: tree.Arithmetic(_nodes(whole), [ARITHMETIC[sign] for sign in _signs(whole)]),
    "concatenation": lambda whole: tree.Concatenation(_nodes(whole)),
    "applied": _applied,
    "signed": _signed,
    "name": lambda whole: tree.VariablePath(Read(whole.text, (), whole.start, whole.end)),
    "local": lambda whole: LocalPath(Read(whole.text, (), whole.start, whole.end)),
    "comprehension": _comprehension,
    "number": _number,
    "string": _string,
    "constant": lambda whole: tree.Constant(CONSTANTS[whole.text]),
    "list_of": lambda whole: tree.ListOf(_nodes(whole)),
    "object_of": lambda whole: tree.ObjectOf(_nodes(whole)),
    "group": _group,
    "reach": _reach,
}
