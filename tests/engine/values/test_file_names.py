import pytest

from loomwire_engine.values.file_names import wanted_names


def wanted(folder, files, pattern="*"):
    for name, content in files.items():
        (folder / name).write_text(content)
    return wanted_names(files, pattern, folder)


@pytest.mark.parametrize(
    ("final", "unfinished"),
    [
        ("a.csv", "a.x7Kq_2Lm.csv.part"),
        ("A.tar.gz", "A.x7Kq-2Lm.tar.gz.part"),
        ("a.2030.csv", "a.2030.x7Kq_2Lm.csv.part"),
        ("README", "README.x7Kq_2Lm.part"),
        ("a.csv", "a.csv.part"),
        ("a.csv", "a.csv.crdownload"),
        ("a.csv", "a.csv.crswap"),
        ("a.csv", "a.csv.download"),
    ],
)
def test_an_empty_file_that_reserves_the_name_of_a_download_is_left_out(tmp_path, final, unfinished):
    assert wanted(tmp_path, {final: "", unfinished: "half", "empty.csv": ""}) == ["empty.csv"]
    assert wanted(tmp_path, {final: "whole", unfinished: "abandoned"}) == [final]


def test_a_file_that_aria2_is_writing_is_left_out(tmp_path):
    assert wanted(tmp_path, {"a.csv": "half", "a.csv.aria2": "x"}) == []


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("~$a.xlsx", "~$*"),
        ("~WRL0001.tmp", "~*.tmp"),
        (".~lock.a.ods#", ".*"),
        (".a.csv.Gx81Qz", ".a*"),
        ("Unconfirmed 1.crdownload", "*.crdownload"),
        ("a.csv.opdownload", "*.opdownload"),
        ("a.laccdb", "*.laccdb"),
        ("#a.csv#", "#*"),
        ("Thumbs.db", "thumbs.db"),
    ],
)
def test_a_temporary_file_counts_only_if_the_pattern_spells_it_out(tmp_path, name, pattern):
    assert wanted(tmp_path, {name: "x"}) == []
    assert wanted(tmp_path, {name: "x"}, pattern) == [name]


def test_names_that_only_resemble_temporary_ones_count(tmp_path):
    names = ["#1.csv", "a.part.csv", "a.part1.rar", "counterpart", "my thumbs.db", "poetry.lock"]
    assert wanted(tmp_path, dict.fromkeys(names, "")) == names
