"""A workbook of 100,000 rows, read by a `file` step and by bare calamine."""

import random
import tempfile
from datetime import date, timedelta
from pathlib import Path

import xlsxwriter
from python_calamine import CalamineWorkbook

from tests.benchmarks.measuring import PASSES, Row, duration, median, timed
from tests.engine.kinds.acting import act

ROWS = 100_000
COLUMNS = {"id": "text", "who": "text", "total": "number", "count": "number", "due": "date", "note": "text"}


def expenses(path, count):
    chance = random.Random(1)
    with xlsxwriter.Workbook(path, {"default_date_format": "dd.mm.yyyy"}) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Expenses")
        sheet.write_row(2, 0, COLUMNS)
        for n in range(count):
            who, total, due = chance.choice(["Ann", "Bo"]), chance.randrange(10**5) / 100, timedelta(n % 900)
            sheet.write_row(n + 3, 0, [f"{n:07}", who, total, n % 50, date(2030, 1, 1) + due, "Train and taxi"])


def figures(path, count):
    chance = random.Random(1)
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, COLUMNS)
        for n in range(count):
            sheet.write_row(n + 1, 0, [n, n % 50, *(chance.randrange(10**6) / 100 for _ in range(3)), chance.random()])


def _row(title, path):
    def bare():
        sheet = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
        assert len(sheet.to_python()) > ROWS

    def read():
        assert len(act("file", path.parent, path=path.name).value) == ROWS

    turns = [(timed(read), timed(bare)) for _ in range(PASSES)]
    ours, theirs = (median(costs).cpu for costs in zip(*turns, strict=True))
    title = f"Reading a workbook of {ROWS:,} rows of {title}"
    return Row(title, duration(ours), f"Bare calamine: {duration(theirs)}", ours / theirs, at_most=3)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        expenses(path := Path(folder, "expenses.xlsx"), ROWS)
        yield _row("texts, amounts and dates", path)
        figures(path := Path(folder, "figures.xlsx"), ROWS)
        yield _row("only numbers", path)
