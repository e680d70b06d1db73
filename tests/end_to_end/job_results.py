"""What each of the five jobs must leave behind, read without Loomwire."""

import email.policy
import json
import re
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from email import message_from_bytes
from html import unescape

import httpx2
import openpyxl
import pytest
from pypdf import PdfReader
from selectolax.lexbor import LexborHTMLParser

from loomwire_editor.examples.demo_server import demo_folder, ports_used

CORRECTED, REJECTED = "Pay 2399.00", "Pay 3120.75"


def demo_url():
    return ports_used()[-1].url


def mails(subject=""):
    files = sorted(demo_folder().glob("mail/new/*"), key=lambda file: file.stat().st_mtime_ns)
    found = [message_from_bytes(file.read_bytes(), policy=email.policy.default) for file in files]
    return [mail for mail in found if subject in mail["Subject"]]


def text_of(mail):
    return mail.get_body(("plain",)).get_content()


def check_digests(digests):
    pages = [httpx2.get(f"{demo_url()}/issues?page={page}", trust_env=False).json() for page in range(1, 6)]
    issues, owed = [issue for page in pages for issue in page], defaultdict(list)
    for issue in issues:
        if issue["assignee"]:
            owed[issue["assignee"]["email"]].append(issue["number"])
    assert (len(issues), len(owed), len(digests)) == (230, 8, 8)
    assert {mail["To"]: sorted(map(int, re.findall(r"#(\d+)", text_of(mail)))) for mail in digests} == owed


def approval_links():
    """By the start of each question."""
    return {re.search(r"Pay \S+", mail["Subject"])[0]: text_of(mail).split()[0] for mail in mails("Pay ")}


def decide_by_links():
    for question, link in approval_links().items():
        with httpx2.Client(trust_env=False) as browser:
            page = LexborHTMLParser(browser.get(link).text)
            form = {each.attrs["name"]: each.attrs.get("value") for each in page.css("form input[name]")}
            if question == CORRECTED:
                form[page.css_first("input.number").attrs["name"]] = "1999.50"
            form["_decision"] = "reject" if question == REJECTED else "approve"
            assert browser.post(link, data=form).status_code == 303


def check_books(folder):
    """After one expense was corrected to 1999.50, one was rejected, and the other four were approved."""
    _, *claims = openpyxl.load_workbook(folder / "expenses.xlsx").active.values
    owed = {row[0]: row[5] for row in claims} | {"E-0655": 1999.5, "E-1203": 0}
    with closing(sqlite3.connect(demo_folder() / "books.db")) as books:
        assert (len(owed), dict(books.execute("SELECT id, booked FROM expenses"))) == (1500, owed)
    totals = Counter()
    for row in claims:
        totals[row[3]] += owed[row[0]]
    summary = openpyxl.load_workbook(folder / "summary.xlsx")
    heading, *rows = summary["By category"].values
    assert heading == ("Category", "Expenses", "Claimed", "Booked")
    assert {row[0]: row[3] for row in rows} == pytest.approx(totals, abs=0.001)
    assert sorted(row[7] for row in list(summary["Large expenses"].values)[1:]) == [*["approved"] * 5, "rejected"]


def check_filed(folder):
    files = list(folder.glob("filed/*/*"))
    assert Counter(file.parent.name for file in files) == {str(number): 5 for number in range(4101, 4161)}
    assert all(file.parent.name in file.name for file in files)
    assert [PdfReader(file).pages[0].extract_text() for file in files] == [file.stem for file in files]


def send_webhook(**form):
    """The status and the answer, as the demo's page shows them."""
    page = httpx2.post(f"{demo_url()}/webhook", data=form, trust_env=False, timeout=60).text
    status = re.search(r"has the status (\d+)", page)
    return status and int(status[1]), unescape(re.search(r'class="banner[^>]*>(.*?)</p>', page, re.DOTALL)[1])


def check_answers():
    assert [(status, json.loads(text)) for status, text in (send_webhook(order=id) for id in ("A-1043", "<A-9>"))] == [
        (200, {"order": "A-1043", "status": "shipped", "total": 1800}),
        (404, {"error": "There is no order <A-9>."}),
    ]
    assert send_webhook(order="A-1043", wrong="on")[0] == 401


def routed():
    """The tickets' numbers, by who was mailed them."""
    found = defaultdict(list)
    for mail in mails("Ticket "):
        found[mail["To"].partition("@")[0]].append(int(mail["Subject"].split()[1]))
    return {team: sorted(numbers) for team, numbers in found.items()}


def check_routed(*later_billing):
    assert routed() == {"accounting": [1, 4, 6, 9, 12, *later_billing], "warehouse": [2, 5, 8, 10]}
