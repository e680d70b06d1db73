"""The file in which the parser's tables are kept between processes."""

import pytest

from loomwire_engine.expressions import parser


@pytest.fixture
def terminals(monkeypatch):
    """Gives those of a new process that keeps its tables in a file."""
    monkeypatch.setattr(parser, "_OPTIONS", parser._OPTIONS.copy())

    def terminals(file):
        parser.keep_tables(file)
        return parser._parser.__wrapped__()[1]

    return terminals


def test_tables_are_read_again_unless_they_have_been_damaged(terminals, tmp_path):
    right = terminals(file := tmp_path / "grammar.cache")
    written = file.stat().st_mtime_ns
    assert (terminals(file), file.stat().st_mtime_ns) == (right, written)
    file.write_bytes(file.read_bytes().replace(b"<=", b"<<"))
    assert terminals(file) == right


@pytest.mark.parametrize("name", [".", "missing/grammar.cache"])
def test_a_file_that_cannot_be_written_is_done_without(terminals, tmp_path, name):
    assert terminals(tmp_path / name) == parser._parser()[1]
