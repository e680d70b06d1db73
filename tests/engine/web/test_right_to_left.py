"""The pages and the mail for a reader of Arabic, Hebrew or Urdu."""

import json
import re

from loomwire_i18n import PSEUDO_RTL_LANGUAGE, set_language
from tests.engine.web.form_flows import publish
from tests.engine.web.test_browser import ask_invoice
from tests.engine.web.test_form_browser import CLAIM
from tests.i18n.right_to_left import speak
from tests.servers.browser import look, only_phone
from tests.stores import PASSWORD, only_sqlite

pytestmark = only_sqlite


@only_phone
def test_the_pages_are_mirrored_in_chromium(office, browse):
    def look_mirrored(name):
        look(tab, f"{name}-rtl")
        assert tab.locator(".brand").bounding_box()["x"] > tab.viewport_size["width"] / 2

    ask_invoice(office)
    link = office.links()["boss"]
    set_language(PSEUDO_RTL_LANGUAGE)
    tab = browse(link)
    look_mirrored("link")
    assert tab.locator("[value=approve]").bounding_box()["x"] > tab.locator("[value=reject]").bounding_box()["x"]
    tab.goto(office.url + publish(office, *CLAIM, about="Claim what you paid for the firm."))
    tab.locator("button.primary").click()
    look_mirrored("form")
    tab.goto(office.url)
    tab.fill("#account", "boss")
    tab.fill("#password", PASSWORD)
    tab.locator("button.primary").click()
    look_mirrored("inbox")


def test_a_page_follows_its_reader_and_stores_no_marks(office, monkeypatch):
    speak("ar", monkeypatch)
    set_language("en")
    run = office.ask(fields=[{"name": "amount", "type": "number"}])
    link, arab = office.links()["boss"], office.client("ar-EG")
    page, english = arab.get(link).text, office.client().get(link).text
    assert '<html lang="ar" dir="rtl">' in page
    assert "التشغيل 1 من \u2068invoices\u2069" in page
    assert ('dir="ltr"' in english, "\u2068" in english) == (True, False)
    (key,) = re.findall(r'class="number" id="\S+" name="(\S+)"', page)
    arab.submit(link, **{key: "١٬٢٥٠٫٥"})
    assert str(office.said(run)["fields"]["amount"]) == "1250.5"
    assert "\\u206" not in json.dumps(office.session.runs.show(run).to_json(), default=str)


def test_the_mail_is_mirrored_and_its_link_and_subject_are_plain(office, monkeypatch):
    speak("ur", monkeypatch)
    office.ask(title="نامه\u200cها A-1?")
    link = office.links()["boss"]
    mail = office.smtp.delivered[0].message
    assert (mail["Subject"], link.isascii()) == ("منظوری کے لیے: نامه\u200cها A-1?", True)
    assert '<div dir="rtl"' in mail.get_body(("html",)).get_content()
    assert "\u2068invoices\u2069 کا اجرا 1" in mail.get_body(("plain",)).get_content()
