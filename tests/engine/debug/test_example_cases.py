"""The examples' cases catch mistakes that people make, also those that no mutant stands for."""

import json
import shutil
from pathlib import Path

import pytest

import loomwire_resources
from loomwire_engine.cli.app import main

EXAMPLES = Path(loomwire_resources.__file__).parent / "examples"
# The flow, a text in it, and what stands there instead.
MISTAKES = [
    ("big-invoices", "total > 1000", "total >= 1000"),
    ("big-invoices", "total > 1000", "total > 1500"),
    ("big-invoices", '"port": "approved"', '"port": "rejected"'),
    ("big-invoices", '"skip"', '"approve"'),
    ("big-invoices", "Pay {{ invoice.id }}", "Pay {{ invoice.total }}"),
    ("big-invoices", '"2d"', '"2h"'),
    ("invoice-folder", "total > 1000", "total >= 1000"),
    ("invoice-folder", '"path": "booked.csv"', '"path": "booking.csv"'),
    ("invoice-folder", '"append"', '"write"'),
    ("invoice-folder", '"op": "copy"', '"op": "move"'),
    ("invoice-folder", '"to_folder": "archive"', '"to_folder": "incoming"'),
    ("invoice-folder", "%Y-%m-%d", "%Y-%d-%m"),
    ("morning-digest", "sort(attribute='due')", "sort(attribute='number')"),
    ("morning-digest", "groupby('assignee.email')", "groupby('assignee.name')"),
    ("expenses", "Amount > input.limit", "Amount >= input.limit"),
    ("expenses", "row.ID not in", "row.Date not in"),
    ("expenses", " | rejectattr('Expired')", ""),
    ("expenses", "answer.fields.amount if", "expense.Amount if"),
    ("expenses", "small + decided", "decided"),
    ("file-pdfs", ", ignorecase=true", ""),
    ("file-pdfs", "{{ number }}/", ""),
    ("order-status", "got.body.status", "got.status"),
    ("sort-tickets", '"items": "new"', '"items": "got.body.tickets"'),
    ("sort-tickets", '"by": "id"', '"by": "customer"'),
    ("reminder", '"times": "3"', '"times": "2"'),
    ("reminder", "== 'rejected'", "== 'declined'"),
    ("reminder", "{{ input.patience }}", "1d"),
    ("rolling-patch", "/health/{{ server }}", "/health/web-1"),
    ("rolling-patch", "== 200", ">= 0"),
    ("rolling-patch", '"max_rounds": 5', '"max_rounds": 50'),
    ("rolling-patch", '"server": "local"', '"server": "web-1"'),
]


@pytest.mark.parametrize(("name", "right", "wrong"), MISTAKES)
def test_a_case_fails_on_a_mistake(tmp_path, capsys, name, right, wrong):
    [source] = EXAMPLES.glob(f"*/{name}.flow.json")
    file = shutil.copytree(source.parent, tmp_path / "example") / source.name
    file.write_text(json.dumps(json.loads(source.read_bytes())).replace(right, wrong))
    assert main(["test", str(file), "--json"]) == 1
    assert "case_flow_invalid" not in capsys.readouterr().out
