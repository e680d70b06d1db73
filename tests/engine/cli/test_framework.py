"""Typer's own words come from the catalog."""

import os
import re
import subprocess
import sys

import pytest
from rich.cells import cell_len

from loomwire_engine import cli
from loomwire_i18n import set_language
from loomwire_i18n.catalog import user_catalogs

MISUSES = {
    "runs": "Give one of these commands: list, show",
    "runz": "There is no command “runz”. Did you mean run",
    "it's": "There is no command “it's”.",
    "validate": "FILE is missing.",
    "schema a b": "This is more than the command takes: a b",
    "runs list --limt 1": "There is no option --limt. Did you mean --limit?",
    "runs list --limit": "--limit needs a value.",
    "runs list --limit x": "--limit: The value must be a whole number.",
    "runs list --limit 0": "--limit: The value must be at least 1.",
    "runs list --limit 2000000": "--limit: The value must be at most 1,000,000.",
    "runs list --status x": "--status: The value must be one of: queued, running",
    "run a --wait=1": "--wait takes no value.",
}


def loomwire(*arguments, **variables):
    command = [sys.executable, "-c", "import sys; from loomwire_editor.launch import main; sys.exit(main())"]
    environment = os.environ | {"PYTHONUTF8": "1"} | variables
    return subprocess.run([*command, *arguments], env=environment, capture_output=True, encoding="utf-8", check=True)


@pytest.mark.parametrize(("line", "sentence"), MISUSES.items())
def test_a_misuse_is_told_in_the_users_language(line, sentence, capsys):
    assert cli.main(line.split()) == 2
    assert capsys.readouterr().err.startswith(sentence)
    set_language("pseudo")
    cli.main(line.split())
    assert capsys.readouterr().err.startswith("[[")


@pytest.mark.parametrize("line", ["--help", "runs list -h", "run --help"])
def test_help_has_no_english_but_what_is_typed(line):
    page = loomwire(*line.split(), LOOMWIRE_LANG="pseudo").stdout
    assert page.startswith("[Üüšááğéé: loomwire")
    assert not re.search(r"Usage|Options|OPTIONS|Arguments|Commands|Show|default|required", page)


def test_wide_characters_wrap_within_the_terminal():
    user_catalogs().mkdir(parents=True)
    (user_catalogs() / "ja.json").write_text('{"cli": {"help": "%s"}}' % ("字" * 150), encoding="utf-8")
    page = loomwire("--help", LOOMWIRE_LANG="ja").stdout
    assert page.count("字") >= 150
    assert max(map(cell_len, page.splitlines())) <= 200


def test_a_broken_catalog_is_named_and_english_takes_over():
    user_catalogs().mkdir(parents=True)
    (user_catalogs() / "sv.json").write_text('{\n"cli": {\n,}}')
    done = loomwire("--help", LOOMWIRE_LANG="sv")
    assert done.stdout.startswith("Usage: loomwire")
    assert "sv.json cannot be read at line 3" in done.stderr
