"""The scenes of the web pages and of the approval mail.

The pages come from the real routes, called with no socket. Qt's rich text has no form controls and little CSS, so it
draws their words, order and direction, but not their exact look.
"""

import asyncio
import html
import re
from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from loomwire_editor.widgets.theme import theme
from loomwire_editor.window.scenes.driver import Driver
from loomwire_editor.window.scenes.frames import frame
from loomwire_engine.runtime import Session
from loomwire_engine.store.approval_mails import QueuedMail
from loomwire_engine.store.statuses import Right
from loomwire_i18n import is_right_to_left, language

_ACCOUNT, _PASSWORD = "kim", "a sample password"
_BOX = '<table class="box" width="100%" cellspacing="0" cellpadding="5"><tr><td>{}&nbsp;</td></tr></table>'
_STAND_INS = {
    r"<head>.*?</head>|<svg.*?</svg>|<img[^>]*>|<input type=\"hidden\"[^>]*>|<button disabled hidden></button>": "",
    r"<input type=\"checkbox\"[^>]*>": "☐ ",
    r"<input[^>]*>|<textarea.*?</textarea>|<select.*?</select>": _BOX.format(""),
    r"<button([^>]*)>(.*?)</button>": r'<span class="button">&nbsp;&nbsp;\2&nbsp;&nbsp;</span> ',
    r"<p (class=\"banner \w+\")[^>]*>(.*?)</p>": r'<table \1 width="100%" cellpadding="9"><tr><td>\2</td></tr></table>',
    r"<(/?)(?:header|main|article|form|fieldset|legend)\b": r"<\1div",
    r"<span class=\"(account|optional)\"": r'&nbsp; <span class="\1"',
}


def show_page(window: QWidget, page: str) -> None:
    for pattern, stand_in in _STAND_INS.items():
        page = re.sub(pattern, stand_in, page, flags=re.DOTALL)
    colors = theme()
    style = f"""
        h1, h2 {{ font-size: large; margin: 10px 0 }} .brand, dt, th {{ font-weight: 600 }}
        .field, .buttons {{ margin-top: 10px }} p {{ margin: 5px 0 }} td, th {{ padding-right: 12px }}
        .hint, .muted, .origin, .optional, .account {{ color: {colors.muted.name()} }}
        .mistake, .bad {{ color: {colors.danger.name()} }} .good {{ color: {colors.success.name()} }}
        .banner {{ background: {colors.hover.name()} }} .box td {{ border: 1px solid {colors.border.name()} }}
        .button {{ background: {colors.accent.name()}; color: {colors.on_accent.name()}; font-weight: 600 }}
    """
    body = re.sub(r"<!doctype[^>]*>|</?html[^>]*>|</?body[^>]*>", "", page)
    label = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True, margin=18)
    label.setText(f'<style>{style}</style><div dir="{"rtl" if is_right_to_left() else "ltr"}">{body}</div>')
    frame(window, label)


def show_banner(window: QWidget, text: str) -> None:
    show_page(window, f'<p class="brand">Loomwire</p><p class="banner bad">{html.escape(text)}</p>')


class _Browser:
    def __init__(self, session: Session, *more_routes: Any) -> None:
        # Imported here, since most pictures need no web server.
        from starlette.applications import Starlette

        from loomwire_engine.runtime.web.pages import approval, form, inbox, login, routing
        from loomwire_engine.runtime.web.pages.allowance import Allowances
        from loomwire_engine.runtime.web.pages.kept_fields import KeptFields
        from loomwire_engine.runtime.web.site import Site

        routes = [*more_routes, *login.ROUTES, *inbox.ROUTES, *approval.ROUTES, *form.ROUTES]
        self._app = app = Starlette(routes=routes, exception_handlers={404: lambda http, _: routing.stray(http)})
        app.state.site, app.state.kept, app.state.allowances = Site(session.store), KeptFields(), Allowances()
        self._cookies: Any = None
        self.page = ""

    def get(self, path: str) -> None:
        asyncio.run(self._ask("GET", path, None))

    def send(self, **fields: str) -> None:
        """The last form of the page."""
        path = html.unescape(re.findall(r'<form [^>]*action="([^"]*)"', self.page)[-1])
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.page))
        asyncio.run(self._ask("POST", path, hidden | fields))

    async def _ask(self, method: str, path: str, fields: dict[str, str] | None) -> None:
        import httpx2

        async with httpx2.AsyncClient(
            transport=httpx2.ASGITransport(self._app),
            base_url="http://loomwire.invalid",
            headers={"Accept-Language": language().replace("_", "-")},
            cookies=self._cookies,
            follow_redirects=True,
        ) as client:
            self.page, self._cookies = (await client.request(method, path, data=fields)).text, client.cookies


def _own_session(user: Driver) -> Session:
    """On a store apart, since a second account changes what an approval asks."""
    is_new, session = not (user.folder / "web.db").exists(), Session(user.folder / "web.db")
    if is_new:
        session.users.add(_ACCOUNT, _PASSWORD)
        session.users.grant(_ACCOUNT, *Right)
        session.flows.publish(user.files["leave"])
        session.work(session.runs.start(user.files["refund"]))
    return session


def pages(user: Driver) -> Iterator[str]:
    from loomwire_engine.runtime.web.mail_text import compose

    with _own_session(user) as session:
        browser = _Browser(session)

        def shown(scene: str) -> Iterator[str]:
            if user.wants(scene):
                show_page(user.window, browser.page)
                yield scene

        browser.get("/nowhere")
        yield from shown("not-found")
        browser.get("/login")
        yield from shown("login")
        browser.send(account=_ACCOUNT, password=_PASSWORD)
        yield from shown("inbox")
        for scene, path in (("all", "/inbox?all=1&approved=2"), ("rejected", "/inbox?before=1&rejected=2")):
            browser.get(path)
            yield from shown(scene)
        browser.get("/inbox/1")
        yield from shown("approval")
        browser.send(_decision="approve", **dict.fromkeys(re.findall(r'name="([^_"][^"]*)"', browser.page), "?"))
        yield from shown("approval-mistakes")
        browser.get("/forms/leave")
        yield from shown("form")
        browser.send()
        yield from shown("form-mistakes")
        mail = QueuedMail(*[_ACCOUNT] * len(QueuedMail._fields))  # type: ignore[arg-type]
        composed = compose(session.approvals.get(1), mail, "https://example.com/approve/…")
        browser.page = f"<h1>{html.escape(composed.subject)}</h1>{composed.html}"
        yield from shown("mail")


def demo_pages(user: Driver) -> Iterator[str]:
    from loomwire_editor.examples.demo.pages import Pages
    from loomwire_editor.examples.demo.shop import Shop

    (user.folder / "mail" / "new").mkdir(parents=True, exist_ok=True)
    with _own_session(user) as session:
        demo = Pages(Shop(user.folder / "tickets.jsonl"), user.folder / "mail", lambda: session.store.name)
        browser = _Browser(session, *demo.routes)
        for scene, path in (("mailbox", "/"), ("tickets", "/helpdesk"), ("webhook", "/webhook")):
            if user.wants(scene):
                browser.get(path)
                show_page(user.window, browser.page.replace("</a><a", "</a> &nbsp; <a"))
                yield scene
