"""The commands and flows in the manual work."""

import re
import shutil
from importlib.util import find_spec

import pytest
import typer
from typer.core import TyperGroup

from loomwire_editor.commands import cli
from loomwire_resources import examples
from tests.docs.pages import PAGES, ROOT, blocks, code_spans
from tests.docs.reader import Reader

RUN = {"sh", "python", "json"}
NOT_RUN = {"shell", "ini", "text", "toml"}
# By tests/end_to_end/test_tutorial.py and tests/plugins/test_manual.py.
FOLLOWED_ELSEWHERE = {"docs/tutorial.md", "docs/plugins.md"}
WITH_STEPS = [page for page in PAGES if RUN & dict(blocks(page)).keys() and page not in FOLLOWED_ELSEWHERE]


@pytest.mark.parametrize("page", WITH_STEPS)
def test_a_reader_can_follow_the_page(page, tmp_path, monkeypatch):
    # Outside a checkout, an import of translations goes to the test's own folder and not to the shipped catalogs.
    monkeypatch.setenv("PYTHONPATH", str(shutil.copytree(ROOT / "i18n", tmp_path / "installed")))
    (folder := tmp_path / "reader").mkdir()
    shutil.copy(examples()["big-invoices"], folder)
    with Reader(folder) as reader:
        for language, text in blocks(page):
            reader.follow(language, text)
        reader.finish()


@pytest.mark.parametrize("page", PAGES)
def test_each_block_says_whether_it_can_be_run(page):
    assert [text for language, text in blocks(page) if language not in RUN | NOT_RUN] == []


def unknown_words(line):
    command, words = typer.main.get_command(cli.app), line.partition("#")[0].split()
    while isinstance(command, TyperGroup) and words and re.fullmatch(r"[a-z][a-z0-9]*", words[0]):
        if words[0] not in command.commands:
            return words[:1]
        command = command.commands[words.pop(0)]
    known = {"--json", "--help", *(name for each in command.params for name in each.opts)}
    return [option for option in re.findall(r"--[a-z-]+", " ".join(words)) if option not in known]


@pytest.mark.parametrize("page", PAGES)
def test_what_is_only_mentioned_exists(page):
    text = "\n".join([*code_spans(page), *(text for language, text in blocks(page) if language in NOT_RUN)])
    lines = re.findall(r"(?:^|/|^\w+=\S+ )loomwire (.*)", text, re.MULTILINE)
    assert [(line, unknown) for line in lines if (unknown := unknown_words(line))] == []
    assert [name for name in re.findall(r"python -m (\S+)", text) if not find_spec(name)] == []


def test_a_wrong_command_is_noticed(tmp_path):
    assert (unknown_words("runs lost"), unknown_words("runs list --limit 3 --old")) == (["lost"], ["--old"])
    with Reader(tmp_path) as reader, pytest.raises(AssertionError, match="absent"):
        reader.follow("sh", "loomwire validate absent.flow.json")
