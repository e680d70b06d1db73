"""Columns of numbers and dates."""

from datetime import date

import pytest
from babel.dates import format_date

from tests.engine.kinds.file.csv.faults import place

TYPED = {"id": "text", "total": "number"}


@pytest.fixture
def column(read):
    def reading(type_, cells, **config):
        return read("id;v\n" + "".join(f"x;{cell}\n" for cell in cells), columns={"v": type_}, **config)

    return reading


def values(outcome):
    return [None if row["v"] is None else str(row["v"]) for row in outcome.value]


@pytest.mark.parametrize(
    ("cell", "decimal", "expected"),
    [
        ("1,50", None, "1.5"),
        ("0.125", None, "0.125"),
        ("1234,567", None, "1234.567"),
        ("1.234,5", None, "1234.5"),
        ("1,234,567", None, "1234567"),
        ("12,34,567.8", None, "1234567.8"),
        ("1\u202f234,50 €", None, "1234.5"),
        ("1'234.50", None, "1234.5"),
        ("-$20.00", None, "-20"),
        ("($5)", None, "-5"),
        ("￥１，２３４．５", None, "1234.5"),
        ("5-", None, "-5"),
        ("−.5", None, "-0.5"),
        ("1.5E+3", None, "1500"),
        ("9007199254740993", None, "9007199254740993"),
        ("1,500", "point", "1500"),
        ("1,500", ",", "1.5"),
    ],
)
def test_numbers(read, cell, decimal, expected):
    (row,) = read(f"id;total\n1;{cell}\n", columns=TYPED, decimal=decimal).value
    assert str(row["total"]) == expected


@pytest.mark.parametrize("cell", ["1.500", "1,2,3", "12%", "1 2", "Inf", "--5", "1_000", "1e99999", "()"])
def test_what_is_not_surely_a_number(read, cell):
    assert place(read(f"id;total\n1;{cell}\n", columns=TYPED))[:2] == (2, "total")


@pytest.mark.parametrize(
    ("cell", "order", "expected"),
    [
        *(
            (cell, None, "2030-01-31")
            for cell in (
                "2030-01-31",
                "2030/1/31",
                "20300131",
                "31.01.2030",
                "1/31/2030 0:00",
                "31-Jan-30",
                "Thursday, January 31st, 2030",
            )
        ),
        ("02/02/2030", None, "2030-02-02"),
        ("01/02/2030", "dmy", "2030-02-01"),
        ("01/02/30", "mdy", "2030-01-02"),
        ("2030-01-02", "dmy", "2030-01-02"),
        ("1/31/2030 1:05 PM", None, "2030-01-31T13:05:00"),
        ("2030-01-31T09:00:00Z", None, "2030-01-31T09:00:00+00:00"),
    ],
)
def test_dates(read, cell, order, expected):
    assert read(f"id;due\n1;{cell}\n", columns={"due": "date"}, date_order=order).value == [{"due": expected}]


@pytest.mark.parametrize(
    ("cell", "order", "setting"),
    [("01/02/2030", None, "date_order"), ("31/01/2030", "mdy", "date_order"), ("2030-02-30", None, "columns")],
)
def test_what_is_not_surely_a_date(read, cell, order, setting):
    assert place(read(f"id;due\n1;{cell}\n", columns={"due": "date"}, date_order=order)) == (2, "due", setting)


@pytest.mark.parametrize(
    ("type_", "cells", "expected"),
    [
        ("date", ["31.01.2030", "03.02.2030"], ["2030-01-31", "2030-02-03"]),
        ("date", ["02/03/2030", "01/31/2030"], ["2030-02-03", "2030-01-31"]),
        ("number", ["1.1794", "1.182", "1.999E+01"], ["1.1794", "1.182", "19.99"]),
        ("number", ["1.182", "2,50"], ["1182", "2.5"]),
        ("number", ["1,182", "1,234,567"], ["1182", "1234567"]),
    ],
)
def test_the_column_settles_its_cells(column, type_, cells, expected):
    assert values(column(type_, cells)) == expected


def test_the_last_of_many_cells_settles_the_first(column):
    assert values(column("date", ["03.02.2030"] * 500 + ["31.01.2030"]))[0] == "2030-02-03"


@pytest.mark.parametrize(
    ("type_", "cells", "row", "setting"),
    [
        ("date", ["31/01/2030", "02/28/2030"], 3, "date_order"),
        ("date", ["2030-01-31", "03/02/2030"], 3, "date_order"),
        ("number", ["1.182", "20"], 2, "decimal"),
        ("number", ["1.5", "2,5", "1.182"], 4, "decimal"),
    ],
)
def test_a_column_that_does_not_settle_is_refused(column, type_, cells, row, setting):
    assert place(column(type_, cells)) == (row, "v", setting)


@pytest.mark.parametrize("cell", ["N/A", "n/a", "#N/A", "NA", "n.a.", "NULL", "NaN", "-", "..", ":", "k. A.", "n.v.t."])
def test_no_value_is_null_unless_the_column_is_text(column, cell):
    assert values(column("number", ["1", cell])) == ["1", None]
    assert values(column("date", [cell, "2030-01-31"])) == [None, "2030-01-31"]
    assert values(column("text", [cell])) == [cell]


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "it", "ja", "nl", "pl", "pt"])
@pytest.mark.parametrize("style", ["full", "long", "d MMM y"])
def test_month_names_in_every_language(column, language, style):
    days = [date(2030, month, month % 3 + 1) for month in range(1, 13)]
    style = "medium" if (language, style) == ("ja", "d MMM y") else style
    cells = [format_date(day, style, language) for day in days]
    assert values(column("date", cells)) == [day.isoformat() for day in days]


@pytest.mark.parametrize("cell", ["31. März 2030", "31. MRZ 30", "31-mar-2030", "31 marca 2030 r.", "31 mrt. 2030"])
def test_month_names_as_people_write_them(column, cell):
    assert values(column("date", [cell])) == ["2030-03-31"]


def test_the_start_of_two_months_names_is_no_date(column):
    assert place(column("date", ["1 jui 2030"])) == (2, "v", "columns")
