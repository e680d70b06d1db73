"""The reference says what the product does."""

import ast
import inspect
import re
import subprocess
import sys

import pytest

from loomwire_engine.debug.cases.model import FORMAT_WITH_FILES as TEST_FORMAT
from loomwire_engine.expressions import compile_expression
from loomwire_engine.expressions.filters import FILTERS, TESTS
from loomwire_engine.flow.model import FORMAT, Flow, Node, Wire
from loomwire_engine.store.schema import REVISIONS
from loomwire_engine.values import dump_json, parse_json
from loomwire_engine.walk.continuation import FORMAT as CONTINUATION_FORMAT
from tests.conftest import WHY_NO_QT
from tests.docs.pages import ROOT, blocks, tables, text_of

FILTERS_PAGE, FORMAT_PAGE = "docs/reference/filters.md", "docs/reference/format.md"


@pytest.mark.skipif(bool(WHY_NO_QT), reason="the keys come from the window")
def test_the_generated_pages_are_fresh(tmp_path):
    subprocess.run([sys.executable, "-m", "tests.docs.reference", tmp_path], cwd=ROOT, check=True)
    made = {page.name: page.read_text(encoding="utf-8") for page in tmp_path.glob("*.md")}
    assert len(made) == 3
    stale = [name for name, text in made.items() if text_of(f"docs/reference/{name}") != text]
    assert stale == [], "run: python -m tests.docs.reference"


def signature(function):
    def spell(parameter):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            return "…"
        default = "" if parameter.default is parameter.empty else "=" + dump_json(parameter.default).replace('"', "'")
        return parameter.name.rstrip("_") + default

    arguments = dict.fromkeys(map(spell, list(inspect.signature(function.code).parameters.values())[2:]))
    return f"{function.name}({', '.join(arguments)})" if arguments else function.name


@pytest.mark.parametrize(("heading", "functions"), [("Filter", FILTERS), ("Test", TESTS)])
def test_each_function_has_a_row_with_a_true_example(heading, functions):
    rows, variables = tables(FILTERS_PAGE)[heading], {"rows": parse_json(blocks(FILTERS_PAGE)[0][1])}
    assert sorted(row[0] for row in rows) == sorted(
        signature(functions[name]) for name in functions if name[0].isalpha()
    )
    for spelled, _, example, result in rows:
        assert re.search(rf"(\||is|is not) {spelled.partition('(')[0]}\b", example)
        assert dump_json(compile_expression(example).value(variables)) == result, example


@pytest.mark.parametrize(("heading", "model"), [("Of the flow", Flow), ("Of a node", Node), ("Of a wire", Wire)])
def test_each_key_of_the_file_has_a_row(heading, model):
    listed = {key for row in tables(FORMAT_PAGE)[heading] for key in re.findall(r"\w+", row[0])}
    assert listed == {field.serialization_alias or name for name, field in model.model_fields.items()}


def findings_in(function):
    """The code of each finding that it makes, and whether that is a warning."""
    for call in (each for each in ast.walk(function) if isinstance(each, ast.Call)):
        text = ast.unparse(call)
        if re.match(r"Problem\(.*whole=True", text):
            reason = ast.unparse(call.args[1])
        elif re.match(r"[Ff]inding\(", text):
            reason = ast.unparse(call.args[0]).partition(".worded_as(")[0]  # another wording keeps the code
        else:
            continue
        before = [each for each in ast.walk(function) if isinstance(each, ast.Assign) and each.lineno < call.lineno]
        values = {ast.unparse(each.targets[0]): each.value for each in sorted(before, key=lambda each: each.lineno)}
        if code := re.search(r"Reason\('(\w+)'", ast.unparse(values[reason]) if reason in values else reason):
            yield code[1], "Severity.WARNING" in text or "is_warning=True" in text


def test_each_finding_has_a_row_under_its_severity():
    engine = ROOT / "engine" / "loomwire_engine"
    modules = [ast.parse(file.read_bytes()) for row in ("validation", "kinds") for file in (engine / row).rglob("*.py")]
    functions = [each for module in modules for each in ast.walk(module) if isinstance(each, ast.FunctionDef)]
    listed = {(row[0], table == "Warning") for table in ("Error", "Warning") for row in tables(FORMAT_PAGE)[table]}
    assert listed == {finding for function in functions for finding in findings_in(function)}


def test_the_versions_are_those_of_the_source():
    versions = [version for _, version in tables(FORMAT_PAGE)["Format"]]
    assert versions == [str(each) for each in (FORMAT, TEST_FORMAT, CONTINUATION_FORMAT, REVISIONS[-1])]
