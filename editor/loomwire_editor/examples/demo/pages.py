"""The demo server's pages: its mailbox, its tickets, and a form that sends a webhook."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from email import message_from_bytes, policy
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from loomwire_editor.examples.demo.shop import Shop
from loomwire_engine.runtime.web.pages import layout
from loomwire_engine.runtime.web.pages.reader import Reader
from loomwire_i18n import Refusal, format_instant, language, tr

_MOST_MAILS = 100
_POLICY = "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self'; frame-ancestors 'none'"
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True, undefined=StrictUndefined
)


class ShownMail(NamedTuple):
    to: str
    subject: str
    at: str
    text: str


class Pages:
    def __init__(self, shop: Shop, maildir: Path, store: Callable[[], str | None]) -> None:
        self._shop, self._arrived, self._store = shop, maildir / "new", store
        self.routes = [
            Route("/", self._mailbox),
            Route("/helpdesk", self._helpdesk, methods=["GET", "POST"]),
            Route("/webhook", self._webhook, methods=["GET", "POST"]),
        ]

    def _mailbox(self, request: Request) -> Response:
        newest = sorted(self._arrived.iterdir(), key=lambda file: file.stat().st_mtime_ns, reverse=True)
        words = {"about": tr("demo.mailbox_about"), "empty": tr("demo.mailbox_empty")}
        return _page(request, "mailbox.html", words, mails=list(map(_shown, newest[:_MOST_MAILS])))

    async def _helpdesk(self, request: Request) -> Response:
        if request.method == "POST":
            if text := (await _form(request)).get("text", "").strip():
                self._shop.add_ticket("Maple Supplies", text)
            return RedirectResponse(request.url.path, HTTPStatus.SEE_OTHER)
        words = {"about": tr("demo.stand_in"), "new": tr("demo.new_ticket"), "send": tr("web.form.send")}
        return _page(request, "helpdesk.html", words, tickets=self._shop.tickets())

    async def _webhook(self, request: Request) -> Response:
        from loomwire_editor.examples.demo.sender import send_webhook

        form, exchange, trouble = {"order": "A-1043"}, None, ""
        if request.method == "POST":
            form = {"order": ""} | await _form(request)
            body, is_right = json.dumps({"order": form["order"]}), "wrong" not in form
            try:
                exchange = await run_in_threadpool(lambda: send_webhook(self._store(), body, rightly_signed=is_right))
            except Refusal as refusal:
                trouble = str(refusal.reason)
        words = {
            "about": tr("demo.webhook_about"),
            "order": tr("demo.order"),
            "wrong": tr("demo.sign_wrongly"),
            "send": tr("web.form.send"),
            "answer": tr("demo.answered", status=str(exchange.status)) if exchange else "",
        }
        answer = _indented(exchange.answer) if exchange else ""
        return _page(request, "webhook.html", words, form=form, exchange=exchange, trouble=trouble, answer=answer)


async def _form(request: Request) -> dict[str, str]:
    """Another site, open in the same browser, must not be able to start runs."""
    own = str(request.base_url).rstrip("/")
    if request.headers.get("origin", own) != own:
        raise HTTPException(HTTPStatus.FORBIDDEN)
    async with request.form(max_files=0) as form:
        return {name: str(value) for name, value in form.items()}


def _indented(answer: str) -> str:
    try:
        return json.dumps(json.loads(answer), indent=2, ensure_ascii=False)
    except ValueError:
        return answer


def _shown(file: Path) -> ShownMail:
    message = message_from_bytes(file.read_bytes(), policy=policy.default)
    body, at = message.get_body(("plain",)), datetime.fromtimestamp(file.stat().st_mtime, UTC)
    text = body.get_content().strip() if body else ""
    return ShownMail(message.get("To", ""), message.get("Subject", ""), format_instant(at), text)


def _page(request: Request, template: str, words: dict[str, str], **values: Any) -> Response:
    html = _TEMPLATES.get_template(template).render(
        values,
        words=words,
        name=tr("demo.name"),
        pages={"/": tr("demo.mailbox"), "/helpdesk": tr("demo.tickets"), "/webhook": tr("demo.webhook")},
        here=request.url.path,
        language=language().replace("_", "-"),
        direction=Reader.of_this_machine().direction,
        icon=layout.ICON,
        stylesheet=f"{layout.STYLESHEET}?{layout.stylesheet_version()}",
    )
    return HTMLResponse(html, headers={"Content-Security-Policy": _POLICY, "Cache-Control": "no-store"})
