"""The house rule that no entry is a piece of a sentence, which a translator could not inflect."""

import ast
import re

import pytest

from loomwire_i18n.catalog import SHIPPED_LANGUAGES, entries
from loomwire_i18n.text import PLACEHOLDER, REASONS, RETIRED
from tests.test_house_rules import modules

# Reasons that are the label of a row, or the row itself.
ROWS = ("reasons.subject_", "reasons.difference")
# These start small, and each stands alone: on a card or a port, in a list, or beside a box.
CAPTIONS = re.compile(
    r"kinds\.\w+\.ports\.\w+\.name|(summary|canvas\.loop|inspector\.unit|runs\.values)\..*|debug\.passed_over"
    r"|inbox\.just_now|inspector\.(new_port|per|several\.more)|mutation\.unreached|tests\.(no_mock|node_gone)"
)
# The placeholders that take a whole sentence, except where they quote another program.
SENTENCES = {"detail", "problem", "why", "hint", "reason"}
QUOTING = {"reasons.api_refused", "reasons.certificate_untrusted", "reasons.sign_in_declined", "reasons.token_refused"}
TYPE_NAMES = {"type_name", "described"}


def has_words(text):
    return any(map(str.isalpha, PLACEHOLDER.sub("", text)))


def starts_small(text):
    return text[:1].islower() and not re.match(r"main\(|git\b|secrets\.", text)


def is_whole(text):
    ends = re.search(r"([.?!。？]|[:：.?。]\s*\{\{\w+\}\}|loomwire .*|pip install .*|--help|[@)）])$", text)
    has_no_capitals = re.search("[ぁ-ん]", text)  # in Japanese, a first Latin letter belongs to a name or an address
    return not has_words(text) or (ends and (has_no_capitals or not starts_small(text)))


def stands_apart(text, name):
    """Whether what fills the placeholder follows a sentence or a label, and nothing goes on from it."""
    return not has_words(text) or re.search(rf"(^|[.?:] |\n)\{{\{{{name}\}}\}}($|\n| [A-Z{{(])", text)


def is_quoted(text, name):
    return f"“{{{{{name}}}}}”" in text


def key_of(node):
    match node:
        case ast.Call(ast.Name("tr"), [ast.Constant(str(key)), *_]):
            return key
        case ast.Call(ast.Name("Reason"), [ast.Constant(str(code)), *_]):
            return REASONS + code
    return None


def inserted_pieces(tree, english):
    """Where the source puts a catalog's text into the middle of another, or joins it to words."""
    for node in (each for each in ast.walk(tree) if type(each) in (ast.Call, ast.JoinedStr, ast.BinOp)):
        if text := english.get(key_of(node)):
            for name, value in ((word.arg, word.value) for word in node.keywords):
                is_text = key_of(value) or (isinstance(value, ast.Call) and ast.unparse(value.func) in TYPE_NAMES)
                if is_text and not stands_apart(text, name) and not is_quoted(text, name):
                    yield f"{key_of(node)}: {name}"
        parts = joined_parts(node)
        for part, between, after in zip(parts, [*parts[1:], None], [*parts[2:], None, None], strict=False):
            is_space = isinstance(between, ast.Constant) and between.value == " "
            text = english.get(key_of(part), ".")
            if (key_of(between) or (is_space and after)) and not text.endswith((".", "?", ":")):
                yield f"{key_of(part)}: joined"


def joined_parts(node):
    match node:
        case ast.JoinedStr(parts):
            return [getattr(part, "value", part) if isinstance(part, ast.FormattedValue) else part for part in parts]
        case ast.BinOp(left, ast.Add(), right):
            return [*(joined_parts(left) or [left]), right]
        case ast.Call(ast.Attribute(ast.Constant(" ") as space, "join"), [ast.List(items) | ast.Tuple(items)]):
            return [part for item in items for part in (space, item)][1:]
    return []


@pytest.mark.parametrize("language", SHIPPED_LANGUAGES)
def test_each_reason_is_a_whole_sentence(language):
    reasons = {key: text for key, text in entries(language).items() if key.startswith((REASONS, RETIRED))}
    assert {key: text for key, text in reasons.items() if not key.startswith(ROWS) and not is_whole(text)} == {}


def test_only_a_caption_starts_small():
    assert [key for key, text in entries("en").items() if starts_small(text) and not CAPTIONS.fullmatch(key)] == []


def test_a_sentence_within_another_stands_apart():
    slots = [(key, text, found[1]) for key, text in entries("en").items() for found in PLACEHOLDER.finditer(text)]
    assert {key for key, text, name in slots if name in SENTENCES and not stands_apart(text, name)} == QUOTING


def test_the_source_puts_no_text_into_the_middle_of_another():
    found = {file: list(inserted_pieces(tree, entries("en"))) for file, tree in modules().items()}
    assert {file: pieces for file, pieces in found.items() if pieces} == {}


@pytest.mark.parametrize("text", ["must be {{expected}}", "a list", "It is empty", "“{{key}}” is {{problem}}"])
def test_a_piece_is_recognised(text):
    assert not is_whole(text)


@pytest.mark.parametrize(
    ("source", "pieces"),
    [
        ("tr('go', way=tr('left'))", ["go: way"]),
        ("tr('go', way=type_name(of))", ["go: way"]),
        ("tr('quote', way=tr('left'))", []),
        ("tr('after', way=tr('done'))", []),
        ("f'{tr(\"left\")} {name}'", ["left: joined"]),
        ("tr('left') + ' ' + tr('done')", ["left: joined"]),
        ("' '.join([tr('left'), name])", ["left: joined"]),
        ("f'{tr(\"done\")} {name}'", []),
    ],
)
def test_the_ways_of_joining_are_recognised(source, pieces):
    english = {"go": "Go {{way}}", "quote": "Go “{{way}}”", "after": "Go. {{way}}", "left": "Left", "done": "Done."}
    assert list(inserted_pieces(ast.parse(source), english)) == pieces
