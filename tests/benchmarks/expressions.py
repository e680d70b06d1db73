"""How the cost of expressions on many rows grows."""

import gc
from decimal import Decimal

from loomwire_engine.expressions import compile_expression
from loomwire_engine.expressions.budget import Budget
from tests.benchmarks.measuring import Row, duration, timed

FEW_ROWS, MANY_ROWS = 10_000, 100_000
CASES = {
    "a comprehension": "[{'id': row.id, 'net': row.total * 2} for row in rows if row.who != 'Müller 7']",
    "a look-up in another list": "[(rows | index_by('id'))[row.id].who for row in rows if row.id in ids]",
    "totals by group": "[[group.grouper, group.list | sum('total')] for group in rows | groupby('who')]",
    "`zip`, `combine`, `flatten`": "[[row | combine({'id': id})] for row, id in rows | zip(ids)] | flatten",
    "`regex_search` on each line": r"[line | regex_search('INV-(\d+)') for line in text | lines]",
    "`regex_findall` on one text": r"text | regex_findall('\b(\w+) \d+;')",
    "`regex_replace` on one text": r"text | regex_replace('INV-(\d+)', '#\1')",
    "`hash` of each row": "[row | tojson | hash('sha256') for row in rows]",
    "`fromxml`": "xml | fromxml",
    "`css`": "html | css('table tr > td:first-child')",
    "`markdown`": "table | markdown",
}


def variables(count):
    rows = [{"id": f"INV-{n}", "who": f"Müller {n % 1000}", "total": Decimal(n) / 100} for n in range(count)]

    def spelled(form):
        return "".join(form.format(**row) for row in rows)

    return {
        "rows": rows,
        "ids": [row["id"] for row in rows],
        "text": spelled("{id};{who};{total}\n"),
        "xml": "<all>" + spelled("<row id='{id}'><who>{who}</who><total>{total}</total></row>") + "</all>",
        "html": "<table>" + spelled("<tr><td>{id}</td><td>{who}</td><td>{total}</td></tr>") + "</table>",
        "table": "|id|who|total|\n|-|-|-|\n" + spelled("|{id}|{who}|{total}|\n"),
    }


def _cpu_time(text, given):
    gc.collect()
    return timed(lambda: compile_expression(text).evaluate(Budget(given))).cpu


def rows():
    """For the case that grows most. None may run out of the limit on work."""
    sizes = [variables(count) for count in (10, FEW_ROWS, MANY_ROWS)]  # the first warms up
    costs = {title: [_cpu_time(text, given) for given in sizes][1:] for title, text in CASES.items()}
    worst = max(costs, key=lambda title: costs[title][1] / costs[title][0])
    few, many = costs[worst]
    title = f"An expression on {MANY_ROWS:,} rows (the worst of {len(CASES)}: {worst})"
    yield Row(title, duration(many), f"On {FEW_ROWS:,}: {duration(few)}", many / few, at_most=15)
