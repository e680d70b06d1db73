import pytest

from loomwire_engine.expressions import compile_expression


def value(text, items):
    return compile_expression(text).value({"items": items})


@pytest.mark.parametrize(
    "ordered",
    [
        ["Essen", "Évian", "Faro", "Zug"],
        ["cote", "côte", "coter", "Côtes"],
        ["Ærø", "Bonn", "Łódź", "Lyon", "Øresund", "Oslo", "Straße", "Strasser"],
        ["E\u0301vian", "Evora", "Zug"],
        ["Άλφα", "βήτα", "ёж", "Жук", "アメ", "いぬ"],
    ],
)
def test_a_letter_with_an_accent_stands_with_its_letter(ordered):
    items = ordered[::-1]
    assert value("items | sort", items) == ordered
    assert value("[items | min, items | max]", items) == [ordered[0], ordered[-1]]
    rows = [{"name": name, "n": 1} for name in items]
    assert value("items | sort(attribute='n,name') | map(attribute='name')", rows) == ordered
    assert value("items | sort | map('first')", [[name, 1] for name in items]) == ordered


def test_case_counts_only_when_asked_for():
    assert value("items | sort", ["b", "É", "a", "F"]) == ["a", "b", "É", "F"]
    assert value("items | sort(case_sensitive=true)", ["b", "F", "a", "É"]) == ["É", "F", "a", "b"]


def test_unique_is_exact_unless_asked_otherwise():
    ids = ["aB1", "Ab1", "aB1", "áB1"]
    assert value("items | unique", ids) == ["aB1", "Ab1", "áB1"]
    assert value("items | unique(attribute='id') | length", [{"id": each} for each in ids]) == 3
    assert value("items | unique(case_sensitive=false)", ids) == ["aB1", "áB1"]
