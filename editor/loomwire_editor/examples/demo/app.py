"""Puts the demo's web server and mail server together."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Mailbox
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from loomwire_editor.examples.demo import model
from loomwire_editor.examples.demo.documents import Documents
from loomwire_editor.examples.demo.pages import Pages
from loomwire_editor.examples.demo.shop import Shop
from loomwire_engine.effects.ports import LOOPBACK
from loomwire_engine.runtime.web.listener import serving
from loomwire_engine.runtime.web.pages import layout


@contextmanager
def serving_demo(http: int, smtp: int, folder: Path, store: Callable[[], str | None]) -> Iterator[None]:
    shop, mail = Shop(folder / "tickets.jsonl"), Mailbox(folder / "mail")
    pages = Pages(shop, folder / "mail", store)
    routes = [*shop.routes, *Documents().routes, *model.ROUTES, *pages.routes, *layout.ROUTES]
    # Or any web site could read the mailbox, by giving its own name this machine's address.
    only_here = Middleware(TrustedHostMiddleware, allowed_hosts=[LOOPBACK, "localhost"])
    mail_server = Controller(mail, LOOPBACK, smtp, server_hostname="demo.example", ready_timeout=30)
    with serving(str(http), Starlette(routes=routes, middleware=[only_here])):
        mail_server.start()
        try:
            yield
        finally:
            mail_server.stop()
