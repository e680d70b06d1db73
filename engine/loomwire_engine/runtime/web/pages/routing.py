"""Makes a route of a page's functions, with all that every page needs: language, CSRF check and safety headers."""

import logging
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from http import HTTPStatus
from typing import TypeVar

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from loomwire_engine.runtime.triggers.bodies import Body, Field, read_fields
from loomwire_engine.runtime.web.pages.request import (
    LoginNeeded,
    PageRefused,
    PageRequest,
    SentForm,
    not_found,
    unreadable,
)
from loomwire_engine.runtime.web.receiving import UPLOAD_MEGABYTES, drain, receive_body
from loomwire_engine.store.database import StoreError
from loomwire_engine.values.file_value import FileValue, type_of
from loomwire_i18n import Reason, Refusal, tr

FORM_MEGABYTES = 2
MOST_UPLOADS = 50
THREADS = 4  # of their own, so that pages keep no webhook waiting; a check of a password takes 64 MB
SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex",
}

T = TypeVar("T")
Handler = Callable[[PageRequest], Response]

log = logging.getLogger("loomwire.worker")
_threads: RunVar[CapacityLimiter] = RunVar("page_threads")


def page(
    path: str,
    show: Handler | None,
    submit: Handler | None = None,
    uploader: Callable[[PageRequest], object] | None = None,
) -> Route:
    """`show` answers GET and HEAD, and must change nothing. `submit` answers a POST that has passed the CSRF check.

    Only a page with an `uploader` takes files. That is called before the body is read, and raises for a stranger.
    All three run in a thread, in the reader's language, and may raise `PageRefused` or `LoginNeeded`.
    What is sent after a login has ended is kept, and `show` finds it in the request's `form` after the next.
    """

    async def respond(request: PageRequest) -> Response:
        if request.http.method != "POST":
            assert show
            request.form = SentForm([*request.unsent(request.path)])
            return await _in_thread(show, request)
        assert submit
        if request.is_from_elsewhere():
            raise _forged()
        try:
            if uploader:
                await _in_thread(uploader, request)
        except LoginNeeded as needed:
            if not needed.has_ended:
                raise
        request.form = await _read_form(request, takes_files=bool(uploader))
        if not request.has_csrf():
            raise _forged()
        request.keep_unsent([])
        try:
            return await _in_thread(submit, request)
        except LoginNeeded as needed:
            if needed.has_ended:
                request.keep_unsent(request.form.multi_items())
            raise

    async def endpoint(http: Request) -> Response:
        request = PageRequest(http)
        with request.reader.addressed():
            try:
                response = await respond(request)
            except Exception as error:
                await drain(http)
                response = _explain(request, error)
        request.kept.sweep_from_now_on()
        return _finished(request, response)

    return Route(path, endpoint, methods=["GET"] * bool(show) + ["POST"] * bool(submit))


def stray(http: Request) -> Response:
    """For a browser that has asked for no page of ours."""
    request = PageRequest(http)
    with request.reader.addressed():
        return _finished(request, _explain(request, not_found()))


async def _in_thread(work: Callable[[PageRequest], T], request: PageRequest) -> T:
    if _threads.get(None) is None:
        _threads.set(CapacityLimiter(THREADS))
    return await to_thread.run_sync(work, request, limiter=_threads.get())


async def _read_form(request: PageRequest, *, takes_files: bool) -> SentForm:
    body = Body(request.http.headers.get("Content-Type", ""))
    has_files = takes_files and body.content_type.lower().startswith("multipart/")
    megabytes = (request.upload_megabytes or UPLOAD_MEGABYTES) if has_files else FORM_MEGABYTES
    try:
        with closing(body.spool):
            await receive_body(request.http, body, megabytes, has_files=has_files)
            fields = await _in_thread(lambda _: read_fields(body, FORM_MEGABYTES), request)
    except StoreError:
        raise
    except Refusal as refusal:
        if refusal.reason.code == "hook_too_large":
            too_large = tr("web.too_large", megabytes=refusal.reason.values["megabytes"])
            raise PageRefused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, tr("web.not_received"), too_large) from None
        is_late = refusal.reason.code == "hook_too_slow"
        raise unreadable(HTTPStatus.REQUEST_TIMEOUT if is_late else HTTPStatus.BAD_REQUEST) from None
    if sum(isinstance(value, FileValue) for _, value in fields) > MOST_UPLOADS:
        raise unreadable()
    return SentForm([*map(_typed_by_name, fields)])


def _typed_by_name(field: Field) -> Field:
    """The type that a browser gives a file depends on the programs of its machine."""
    name, value = field
    return name, replace(value, type=type_of(value.name)) if isinstance(value, FileValue) else value


def _forged() -> PageRefused:
    return PageRefused(HTTPStatus.FORBIDDEN, tr("web.not_received"), tr("web.forged"))


def _explain(request: PageRequest, error: Exception) -> Response:
    if isinstance(error, LoginNeeded):
        return request.redirect("/login", next=request.path)
    if isinstance(error, PageRefused):
        response = request.message(error.status, error.title, error.text)
        response.headers.update(error.headers)
        return response
    # Neither the address, which may be a personal link, nor the error's text goes into the log or onto the page.
    if isinstance(error, StoreError):
        return request.message(HTTPStatus.SERVICE_UNAVAILABLE, tr("web.trouble"), tr("web.try_later"))
    log.debug("page", exc_info=error)
    log.warning(
        "%s", error.reason if isinstance(error, Refusal) else Reason("internal_error", error=type(error).__name__)
    )
    return request.message(HTTPStatus.INTERNAL_SERVER_ERROR, tr("web.trouble"), tr("web.try_later"))


def _finished(request: PageRequest, response: Response) -> Response:
    for name, value in SAFETY_HEADERS.items():
        response.headers.setdefault(name, value)
    request.set_cookie(response)
    return response
