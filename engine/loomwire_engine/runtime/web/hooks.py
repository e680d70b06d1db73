"""The route of webhooks."""

from contextlib import closing
from functools import partial
from http import HTTPStatus

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from loomwire_engine.kinds.base.web_request import Method
from loomwire_engine.runtime.triggers.bodies import MAX_MEGABYTES, Body, check_size
from loomwire_engine.runtime.triggers.webhooks import Accepted, Delivery, Handshake, MethodRefused
from loomwire_engine.runtime.web.answers import answer_of, as_given, error, in_json, no_answer_yet
from loomwire_engine.runtime.web.intake import Intake
from loomwire_engine.runtime.web.receiving import UPLOAD_MEGABYTES, drain, receive_body
from loomwire_engine.runtime.web.site import Site
from loomwire_engine.runtime.web.waiting import WaitingCallers
from loomwire_engine.store.database import StoreError
from loomwire_i18n import Reason, Refusal

_STATUSES = {
    "hook_token_wrong": HTTPStatus.UNAUTHORIZED,
    "hook_signature_wrong": HTTPStatus.UNAUTHORIZED,
    "hook_signature_stale": HTTPStatus.UNAUTHORIZED,
    "hook_unknown": HTTPStatus.NOT_FOUND,
    "hook_too_slow": HTTPStatus.REQUEST_TIMEOUT,
    "hook_too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
}


async def _receive(request: Request) -> Response:
    intake: Intake = request.app.state.intake
    delivery = delivery_of(request)
    headers = delivery.headers
    try:
        hook = await intake.open(delivery)
        megabytes = UPLOAD_MEGABYTES if hook.takes_files else MAX_MEGABYTES
        check_size(int(request.headers.get("Content-Length", 0)), megabytes)
    except Refusal as refusal:
        if headers.get("expect", "").lower() != "100-continue":
            await drain(request)
        return refusing(refusal)
    body = body_of(request, delivery)
    try:
        with closing(body.spool):
            await receive_body(request, body, megabytes, has_files=hook.takes_files)
            outcome = await intake.accept(hook, body)
    except Refusal as refusal:
        await drain(request)
        return refusing(refusal)
    if isinstance(outcome, Handshake):
        return in_json(HTTPStatus.OK, outcome.answer)
    if outcome.responds:
        return await _await_answer(request, outcome)
    return in_json(HTTPStatus.ACCEPTED, {"id": outcome.run})


def delivery_of(request: Request) -> Delivery:
    """HTTP lets a repeated header be joined with commas."""
    headers: dict[str, str] = {}
    for raw_name, raw in request.headers.raw:
        name = raw_name.decode("latin-1").lower()
        try:
            value = raw.decode()
        except UnicodeDecodeError:
            value = raw.decode("latin-1")
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    query = request.query_params.multi_items() if request.scope["query_string"] else []
    return Delivery(request.path_params["name"], request.method, headers, query)


def body_of(request: Request, delivery: Delivery) -> Body:
    """With none of its bytes yet."""
    encoding, disposition = (delivery.headers.get(f"content-{each}", "") for each in ("encoding", "disposition"))
    return Body(request.headers.get("Content-Type", ""), encoding, disposition)


async def _await_answer(request: Request, accepted: Accepted) -> Response:
    run, with_body = accepted.run, request.method != Method.HEAD
    if accepted.response:
        return as_given(accepted.response, with_body=with_body)
    callers: WaitingCallers = request.app.state.callers
    read = partial(answer_of, Site.of(request).store, run, with_body=with_body)
    if not accepted.is_fresh and (answer := await run_in_threadpool(read)):
        return answer
    if response := await callers.wait_for(run, request, accepted.seconds_to_answer):
        return as_given(response, with_body=with_body)
    return await run_in_threadpool(read) or no_answer_yet(run)


def refusing(refusal: Refusal) -> Response:
    code = refusal.reason.code
    # A store's reason names the store, which is not the sender's business.
    if isinstance(refusal, StoreError) or code == "hook_unavailable":
        return error(HTTPStatus.SERVICE_UNAVAILABLE, Reason("hook_unavailable"), {"Retry-After": "10"})
    if isinstance(refusal, MethodRefused):
        return error(HTTPStatus.METHOD_NOT_ALLOWED, refusal.reason, {"Allow": refusal.allowed})
    headers = {"WWW-Authenticate": "Bearer"} if code == "hook_token_wrong" else {}
    return error(_STATUSES.get(code, HTTPStatus.BAD_REQUEST), refusal.reason, headers)


async def stray(request: Request, unrouted: Exception) -> Response:
    assert isinstance(unrouted, HTTPException)
    await drain(request)
    return error(unrouted.status_code, Reason("hook_request_wrong"), dict(unrouted.headers or {}))


ROUTES = [Route("/hooks/{name:path}", _receive, methods=[each.value for each in Method])]
