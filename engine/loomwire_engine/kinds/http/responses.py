"""Says whether a response is a result, a fault or an error."""

from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import httpx2

from loomwire_engine.effects.compression import NotDecompressed
from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.kinds.http.bodies import read_body
from loomwire_engine.kinds.http.requests import target_of
from loomwire_engine.values import Json
from loomwire_engine.values.time import MAX_DURATION
from loomwire_i18n import Reason

_TRY_LATER = (408, 429)


async def judge(response: httpx2.Response, accept: list[int], *, as_file: bool, acted_on: bool) -> Result | Failure:
    """`acted_on`: the response follows a redirect from a request that has done its work."""
    code, target = response.status_code, target_of(response.request)
    if response.is_success or code in accept:
        return Result(describe(response, await read_body(response, as_file)))
    try:
        data = describe(response, await read_body(response, as_file=False))  # it is an explanation, not the file
    except NotDecompressed:
        data = describe(response, "")  # the status says more about this failure than its damaged body does
    status = f"{code} {httpx2.codes.get_reason_phrase(code)}".strip()
    if code in _TRY_LATER and not acted_on:
        reason = Reason("service_unavailable", target=target, detail=Reason("service_answered", status=status))
    elif code in _TRY_LATER or code >= 500:
        reason = Reason("service_error", target=target, status=status)
    else:
        return Failure.fault(Reason("http_status", target=target, status=status), data)
    return Failure.error(reason, data, _retry_after(response.headers.get("retry-after", "")))


def describe(response: httpx2.Response, body: Json) -> Json:
    return {
        "status": response.status_code,
        "headers": dict(response.headers.items()),
        "cookies": list(response.headers.get_list("set-cookie")),
        "body": body,
    }


def _retry_after(text: str) -> timedelta | None:
    """Seconds, or an HTTP date."""
    try:
        if text.isdecimal():
            return timedelta(seconds=min(int(text), MAX_DURATION.total_seconds()))
        instant = parsedate_to_datetime(text)
        return max(instant.replace(tzinfo=instant.tzinfo or UTC) - datetime.now(UTC), timedelta())
    except (ValueError, OverflowError):
        return None
