"""Reads from the source which sentences make up each message box, since few scenes can bring one about."""

import ast
from pathlib import Path

import loomwire_editor
from loomwire_editor.translator.places.index import MessageForm

UNKNOWN = "…"


def questions():
    """By key, the box that it is part of, as the index writes that."""
    found = {}
    for file in sorted(Path(loomwire_editor.__file__).parent.rglob("*.py")):
        functions = (each for each in ast.walk(ast.parse(file.read_bytes())) if isinstance(each, ast.FunctionDef))
        for function in functions if "scenes" not in file.parts else ():
            for call in _calls(function, "ask", "tell"):
                if len(call.args) < 3:
                    continue
                titles, texts = (_keys(each, function) or [UNKNOWN] for each in call.args[1:3])
                buttons = [_keys(each.args[0], function)[:1] for each in _calls(function, "DialogOption")]
                buttons = [key for keys in buttons for key in keys] if call.func.id == "ask" else []
                for key in (*titles, *texts, *buttons):
                    title, text = (key if key in each else each[0] for each in (titles, texts))
                    found.setdefault(key, " ".join([MessageForm.QUESTION, title, text, *dict.fromkeys(buttons)]))
    return found


def _calls(tree, *names):
    calls = (each for each in ast.walk(tree) if isinstance(each, ast.Call) and each.args)
    return [each for each in calls if isinstance(each.func, ast.Name) and each.func.id in names]


def _keys(expression, function):
    """Also through a variable that the function sets."""
    sources = [expression]
    if isinstance(expression, ast.Name):
        assignments = (each for each in ast.walk(function) if isinstance(each, ast.Assign))
        sources = [each.value for each in assignments if ast.unparse(each.targets[0]) == expression.id]
    return [call.args[0].value for source in sources for call in _calls(source, "tr")]
