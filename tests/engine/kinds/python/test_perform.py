import ast
import os
import shutil
import subprocess
import sys
import threading
import tracemalloc
import venv
from decimal import Decimal
from pathlib import Path
from textwrap import dedent, indent

import pytest

from loomwire_engine.kinds.python import child, perform, printed
from loomwire_engine.values import FileValue, dump_json, parse_json
from loomwire_engine.values.hidden import MASK, NOTHING
from tests.engine.kinds.acting import act, verdict
from tests.engine.kinds.filing import BYTES, file_of

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals or fork")


@pytest.fixture
def run(tmp_path):
    """The body starts in line 2. `OTHER_PYTHON` names an interpreter to try it all with."""

    def running(body, given=None, secrets=None, around=None, **config):
        names = config.get("inputs") or given or {}
        config.setdefault("inputs", {name: f"{{{{ input.{name} }}}}" for name in names})
        config.setdefault("interpreter", os.environ.get("OTHER_PYTHON"))
        config.setdefault("code", f"def main({', '.join(names)}):\n{indent(dedent(body).strip(), '    ')}\n")
        return act("python", tmp_path, given, secrets, around, **config)

    return running


def test_the_script_needs_only_an_old_standard_library():
    tree = ast.parse(Path(child.__file__).read_bytes(), feature_version=(3, 8))
    modules = [each.name for node in ast.walk(tree) if isinstance(node, ast.Import) for each in node.names]
    modules += [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    assert {name.partition(".")[0] for name in modules} <= sys.stdlib_module_names


def test_values_come_back_exactly(run):
    value = parse_json(f'[19.990, 1E+30, -0.0, {"9" * 4000}, true, null, "é😀\\ud800\\u0000\\n", {{"": [[]]}}]')
    assert dump_json(run("return value", {"value": value}).value) == dump_json(value)


def test_arithmetic_is_exact(run):
    long = Decimal("1234567890123456789012345678901234567890.01")
    given = {"price": Decimal("19.99"), "long": long}
    assert run("return [price * 3, sum([long]), 7 ** 400]", given).value == [Decimal("59.97"), long, 7**400]


def test_usual_values_are_converted(run):
    outcome = run("""
        import collections, dataclasses, datetime as dt, enum, uuid
        Point = dataclasses.make_dataclass("Point", ["x"])
        shared = [1]
        return [
            0.1, 1e22, (1, 2), {3, 1, 2}, {1, "a"}, range(2), (n for n in [1]), {"a": 1}.keys(), [shared, shared],
            dt.date(2030, 1, 2), dt.datetime(2030, 1, 2, 3, tzinfo=dt.timezone.utc), dt.timedelta(minutes=90),
            Point(1), collections.namedtuple("Pair", "y")(2), collections.Counter("aa"), enum.Enum("E", "A").A,
            uuid.UUID(int=1), {1: 0, None: 0, 1.5: 0, dt.date(2030, 1, 2): 0},
        ]""")
    assert outcome.value == parse_json("""[
        0.1, 1e22, [1, 2], [1, 2, 3], ["a", 1], [0, 1], [1], ["a"], [[1], [1]],
        "2030-01-02", "2030-01-02T03:00:00+00:00", "5400s", {"x": 1}, {"y": 2}, {"a": 2}, 1,
        "00000000-0000-0000-0000-000000000001", {"1": 0, "null": 0, "1.5": 0, "2030-01-02": 0}]""")


@pytest.fixture
def with_pandas():
    for python in filter(None, map(shutil.which, [os.environ.get("OTHER_PYTHON", sys.executable), "/usr/bin/python3"])):
        if subprocess.run([python, "-c", "import pandas"], capture_output=True).returncode == 0:
            return python
    return (pytest.fail if os.environ.get("CI") else pytest.skip)("pandas is not installed (Debian: python3-pandas)")


def test_numpy_and_pandas_values_are_converted(run, with_pandas):
    body = """
        import numpy as np, pandas as pd
        table = pd.DataFrame({"who": ["a", "b", "a"], "n": [1, 2, 2**60], "x": np.float32([0.1, np.nan, 1])})
        table["at"] = pd.to_datetime(["2030-01-02", None, None])
        return [
            np.int64(7), np.float32(0.1), np.float64(0.5), np.bool_(True), np.eye(2, dtype=int), np.array(3),
            np.datetime64("2030-01-02"), np.timedelta64(2, "s"), {np.int64(1): np.str_("a")},
            table[:2], table.groupby("who")[["n"]].sum(), table.groupby("who").n.count(), table.x, pd.NA,
            pd.Series([1, None], dtype="Int64"), table.who.unique(), pd.DataFrame(),
        ]"""
    assert run(body, interpreter=with_pandas).value == parse_json("""[
        7, 0.1, 0.5, true, [[1, 0], [0, 1]], 3, "2030-01-02", "2s", {"1": "a"},
        [{"who": "a", "n": 1, "x": 0.1, "at": "2030-01-02T00:00:00"}, {"who": "b", "n": 2, "x": null, "at": null}],
        [{"who": "a", "n": 1152921504606846977}, {"who": "b", "n": 2}], {"a": 2, "b": 1}, [0.1, null, 1], null,
        [1, null], ["a", "b"], []]""")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return {'rows': [1, float('nan')]}", "at result.rows[1]. nan is not a number"),
        ("return [object()]", "at result[0]. The value is of the type object"),
        ("return {(1, 2): 0}", "key of the type tuple"),
        ("return {1: 0, '1': 0}", "“1” appears twice"),
        ("rows = []; rows.append({'all': rows}); return rows", "at result[0].all. The value contains itself"),
        ("rows = []\nfor _ in range(5000): rows = [rows]\nreturn rows", "more than 100 levels"),
        ("return 10 ** 4500", "more than 4,000 digits"),
        ("return 1 << 10 ** 8", "more than 4,000 digits"),
        ("import pathlib; return pathlib.Path('absent.txt')", "There is no file"),
    ],
)
def test_a_result_that_no_flow_can_hold_says_why(run, body, words):
    outcome = run(body)
    assert verdict(outcome) == "fault code_failed"
    assert words in str(outcome.reason)


@pytest.mark.parametrize("body", ["while True: yield 1", "return ['x' * 1000] * 9"])
def test_too_large_a_result_is_refused(run, monkeypatch, body):
    monkeypatch.setattr(perform, "_LIMITS", perform._LIMITS | {"items": 1000, "bytes": 5000})
    assert verdict(run(body)) == "error output_too_large"


def test_a_missing_package_points_to_the_setting(run):
    assert "“interpreter”" in str(run("import no_such_package", interpreter="").reason)


def test_main_may_be_async_and_is_not_run_as_a_script(run):
    assert run("", code="\ufeffasync def main():\n    return 1\nif __name__ == '__main__':\n    1 / 0").value == 1


def test_files_go_in_and_out(run, tmp_path):
    given = file_of(BYTES, "scan é.bin", "image/x-own")
    outcome = run(
        """
        import pathlib, tempfile
        made = pathlib.Path(tempfile.mkdtemp(), "size.txt")
        made.write_text(f"{files[0].name} {len(files[0].read_bytes())}")
        return {"same": files[0], "made": made, "a.png": b"\\xff", "where": [str(files[0]), str(made)]}""",
        {"files": [given]},
    ).value
    assert outcome["same"] is given
    assert (outcome["made"].name, outcome["made"].read().decode()) == ("size.txt", f"scan é.bin {len(BYTES)}")
    assert (outcome["a.png"].type, outcome["a.png"].read()) == ("image/png", b"\xff")
    assert [path for path in outcome["where"] if Path(path).exists()] == []


def test_a_large_file_does_not_pass_through_memory(run):
    size = 48 * 2**20
    large = FileValue.of((bytes(2**20) for _ in range(48)), "large.bin")
    tracemalloc.start()
    try:
        outcome = run("with file.open('ab') as out: out.write(b'x')\nreturn file", {"file": large})
        assert tracemalloc.get_traced_memory()[1] < size / 4
    finally:
        tracemalloc.stop()
    assert outcome.value.size == size + 1


def test_all_that_is_printed_comes_in_order(run, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    outcome = run("""
        import os, subprocess, sys
        print("Müller 東京")
        print("two", file=sys.stderr)
        subprocess.run([sys.executable, "-c", "print('é')"])
        os.write(1, b"\\xff\\r\\n")
        print("no end", end="")
        raise ValueError""")
    assert outcome.printed == "Müller 東京\ntwo\né\n\ufffd\nno end"


def test_of_endless_printing_the_start_and_the_end_are_kept(run):
    outcome = run("for n in range(150): print(n, 'x' * 2 ** 20 if 0 < n < 149 else '')\nreturn 1")
    lines = outcome.printed.splitlines()
    assert (outcome.value, lines[0], lines[-1]) == (1, "0 ", "149 ")
    assert "left out" in outcome.printed
    assert len(outcome.printed) < 2 * printed.KEPT + 100


def test_no_cut_leaves_a_part_of_a_secret():
    hidden = NOTHING.with_secrets(["SECRET\nWORDS"])
    for shift in range(14):
        text = "." * shift + "SECRET\nWORDS " * 20
        assert not set(hidden.text(printed.shortened(text, 30, hidden)).replace("The", "")) & set("SECRTWOD")


def test_a_secret_is_known_as_python_spells_it(run):
    secret = 'it\'s "sé\\cret"'
    body = "print([key], ascii(key), key.encode(), key)\nreturn {}[key]"
    outcome = run(body, secrets={"KEY": secret}, inputs={"key": "{{ secrets.KEY }}"})
    assert outcome.hidden.text(outcome.printed) == f"['{MASK}'] '{MASK}' b'{MASK}' {MASK}\n"
    assert "cret" not in dump_json(outcome.masked(outcome.hidden).shown())


def test_an_exception_has_its_line_and_only_the_users_frames(run):
    code = "import json\ndef read():\n    return json.loads('x')\ndef main():\n    try:\n        read()\n"
    outcome = run("", code=code + "    except ValueError:\n        int('y')")
    assert (verdict(outcome), outcome.data["line"], outcome.data["type"]) == ("fault code_failed", 8, "ValueError")
    places = [line.strip() for line in outcome.traceback.splitlines() if line.startswith("  File")]
    assert places == [f'File "<code>", line {at}' for at in ("6, in main", "3, in read", "8, in main")]
    assert "return json.loads('x')" in outcome.traceback


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("import sys\nsys.exit(0)", 3, "exited in line 3"),
        ("input('Name? ')", 2, "EOFError"),
        ("yield 1\nyield 1 / 0", 3, "ZeroDivisionError"),
        ("return main()", 2, "RecursionError"),
        ("raise ValueError('x' * 10 ** 7)", 2, "ValueError: xxx"),
        ("import os\nos._exit(0)", None, "exit code 0"),
        pytest.param("import os\nos.kill(os.getpid(), 9)", None, "exit code 137", marks=posix_only),
    ],
)
def test_every_other_end_is_a_fault(run, body, line, words):
    outcome = run(body)
    assert (verdict(outcome), outcome.data["line"]) == ("fault code_failed", line)
    assert words in str(outcome.reason)
    assert len(dump_json(outcome.shown())) < 50_000


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [("main = 1", None, "define a function"), ("\ndef main(b): pass", 2, "'a'"), ("\n\n1 +", 3, "SyntaxError")],
)
def test_what_no_finding_could_say_is_said_in_the_run(run, code, line, words):
    outcome = run("", {"a": 1}, code=code)
    assert (verdict(outcome), outcome.data["line"]) == ("fault code_failed", line)
    assert words in str(outcome.reason)


@posix_only
def test_a_timeout_keeps_the_log_says_the_line_and_ends_the_children(run):
    body = "import subprocess, time\nprint(subprocess.Popen(['sleep', '100']).pid)\ntime.sleep(100)"
    outcome = run(body, timeout="2s")
    assert (verdict(outcome), outcome.data) == ("error service_timeout", {"line": 4})
    status = Path(f"/proc/{int(outcome.printed)}/status")
    assert not status.exists() or "zombie" in status.read_text()


def test_a_cancel_ends_it(run):
    cancelled = threading.Event()
    threading.Timer(0.3, cancelled.set).start()
    assert verdict(run("while True: pass", around={"cancelled": cancelled})) == "error outcome_unknown"


@pytest.mark.parametrize("method", [pytest.param("fork", marks=posix_only), "spawn"])
def test_multiprocessing_works(run, method):
    code = "import multiprocessing\ndef twice(n): return 2 * n\ndef main():\n"
    code += f"    with multiprocessing.get_context('{method}').Pool(1) as pool: return pool.map(twice, [1, 2])"
    assert run("", code=code).value == [2, 4]


def test_it_starts_in_the_flows_folder_without_our_variables(run, tmp_path, monkeypatch):
    for name in ("LOOMWIRE_SECRET_A", "PGPASSWORD", "KEPT"):
        monkeypatch.setenv(name, "x")
    folder, names = run("import os\nreturn os.getcwd(), list(os.environ)", around={"withheld": ("PGPASSWORD",)}).value
    assert tmp_path.samefile(folder)
    assert {"LOOMWIRE_SECRET_A", "LOOMWIRE_DB", "PGPASSWORD", "KEPT"} & set(names) == {"KEPT"}


def test_modules_beside_the_flow_are_found_last_and_only_by_the_user(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ".")
    for name in ("json", "decimal", "csv", "winreg", "_winapi"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    (tmp_path / "helpers.py").write_text("import more")
    (tmp_path / "more.py").write_text("def fail():\n    raise KeyError(1)")
    outcome = run("import csv, json, mimetypes, helpers\nhelpers.more.fail()")
    assert (outcome.data["line"], outcome.data["type"]) == (3, "KeyError")
    assert 'more.py", line 2' in outcome.traceback


def test_another_interpreter_needs_no_loomwire(run, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(tmp_path / ".venv", symlinks=sys.platform != "win32")
    body = "import importlib.util, sys\nreturn sys.prefix, importlib.util.find_spec('loomwire_engine')"
    prefix, found = run(body, interpreter=".venv").value
    assert (Path(prefix).name, found) == (".venv", None)


@pytest.mark.parametrize(
    "name", ["no-such-python", "absent/python", ".", "a\0b", pytest.param("true", marks=posix_only)]
)
def test_what_is_no_python_says_so(run, name):
    assert verdict(run("pass", interpreter=name)) == "error interpreter_unusable"
