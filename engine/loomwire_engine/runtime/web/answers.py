"""What the caller of a webhook gets: the run's own answer, or else JSON that says how the run stands."""

import logging
import re
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from starlette.responses import Response, StreamingResponse

from loomwire_engine.store import responses, runs
from loomwire_engine.store.database import Store, StoreError
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.values import FileValue, dump_json
from loomwire_engine.values.file_value import MEDIA_TYPE, UNKNOWN_TYPE
from loomwire_i18n import Reason, Refusal, tr

_CHARSET = re.compile(r";\s*charset=[^;]*", re.IGNORECASE)
# The inbox has the same origin, and a sandbox keeps whatever a browser shows of an answer away from its login.
_SANDBOX, _FILE_SANDBOX = "sandbox allow-scripts allow-forms allow-popups allow-downloads", "sandbox allow-downloads"

log = logging.getLogger("loomwire.worker")


def in_json(status: int, value: object, headers: dict[str, str] | None = None) -> Response:
    headers = {"Cache-Control": "no-store"} | (headers or {})
    return Response(dump_json(value, compact=True), status, headers, "application/json")


def error(status: int, reason: Reason, headers: dict[str, str] | None = None, run: int | None = None) -> Response:
    said = {"error": {"code": reason.code, "message": str(reason)}}
    return in_json(status, said if run is None else {"id": run, **said}, headers)


def no_answer_yet(run: int) -> Response:
    return error(HTTPStatus.GATEWAY_TIMEOUT, Reason("hook_no_answer_yet"), run=run)


def answer_of(store: Store, run: int, *, with_body: bool = True) -> Response | None:
    """None while the run may still answer. Why a run failed is not its caller's business."""
    try:
        with store.read() as connection:
            response = responses.find(connection, run)
            status = None if response else runs.get(connection, run).status
    except StoreError:
        return None
    except Refusal as refusal:  # this machine lacks the key to a hidden value in it, or the run was pruned
        log.warning("%s", tr("worker.answer_unreadable", run=run, cause=refusal.reason))
        return error(HTTPStatus.INTERNAL_SERVER_ERROR, Reason("hook_run_failed"), run=run)
    if response:
        return as_given(response, with_body=with_body)
    if status is RunStatus.SUCCEEDED:
        return in_json(HTTPStatus.OK, {"id": run})
    if status and status.has_ended:
        return error(HTTPStatus.INTERNAL_SERVER_ERROR, Reason("hook_run_failed"), run=run)
    return None


def as_given(response: dict[str, Any], *, with_body: bool) -> Response:
    body, headers = response.get("body"), {"cache-control": "no-store", **response["headers"]}
    if isinstance(body, FileValue):
        made: Response = StreamingResponse(body.chunks() if with_body else (), response["status"])
        headers.setdefault("content-type", body.type if MEDIA_TYPE.fullmatch(body.type) else UNKNOWN_TYPE)
        headers.setdefault("content-disposition", _attachment(body.name))
        headers["content-length"] = str(body.size)
    else:
        text = dump_json(response["json"], compact=True) if "json" in response else body or ""
        made = Response(text.encode(errors="replace"), response["status"])
        if "json" in response or body is not None:
            given = headers.get("content-type")
            default = "application/json" if "json" in response else "text/plain; charset=utf-8"
            headers["content-type"] = _in_utf8(given, text) if given and isinstance(given, str) else default
    headers["x-content-type-options"] = "nosniff"
    made.raw_headers += [
        (name.encode(), each.encode(errors="replace"))
        for name, value in headers.items()
        for each in (value if isinstance(value, list) else [value])
    ]
    made.headers.append("content-security-policy", _FILE_SANDBOX if isinstance(body, FileValue) else _SANDBOX)
    return made


def _in_utf8(content_type: str, text: str) -> str:
    """Text is always sent as UTF-8, and its label must say so wherever that matters."""
    bare = _CHARSET.sub("", content_type)
    return content_type if bare == content_type and text.isascii() else f"{bare}; charset=utf-8"


def _attachment(name: str) -> str:
    encoded = quote(name, safe="")
    return f'attachment; filename="{name}"' if encoded == name else f"attachment; filename*=UTF-8''{encoded}"
