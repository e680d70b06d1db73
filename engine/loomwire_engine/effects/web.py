"""How every HTTP client is set up: its certificates, the proxy that the environment names, and its errors in words."""

import logging
import re
import ssl
import threading
from functools import cache
from typing import Any, TypeVar
from urllib.request import getproxies, proxy_bypass

import httpx2

from loomwire_i18n import Reason

Client = TypeVar("Client", bound=httpx2.Client | httpx2.AsyncClient)

OWN_HEADERS = {"User-Agent": "Loomwire", "Accept": "*/*", "Accept-Encoding": "gzip, deflate"}
# What sending may raise. The last comes of a proxy setting that httpx2 cannot use.
NOT_SENT = (httpx2.RequestError, httpx2.InvalidURL, OSError, ValueError)

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")  # to a proxy these would mean the proxy's own machine
_LOADING = threading.Lock()

# They log every URL and header, and those may hold a secret.
for _library in ("httpx2", "httpcore2"):
    logging.getLogger(_library).setLevel(logging.WARNING)


def client_for(url: httpx2.URL, make: type[Client], **options: Any) -> Client:
    """Raises `ValueError` or `httpx2.InvalidURL` if this URL needs a proxy that cannot be used."""
    build: Any = make
    if url.host in _THIS_MACHINE:
        options["trust_env"] = False
    with _LOADING:  # or each of many first requests would read all the certificates
        tls = _tls()
    try:
        client: Client = build(verify=tls, **options)
    except (ValueError, httpx2.InvalidURL):  # httpx2 gives up over any proxy variable, even one that does not apply
        client = build(verify=tls, **options | {"trust_env": False, "proxy": _proxy_for(url)})
    return client


def _proxy_for(url: httpx2.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc.decode("ascii")):
        return None
    # GNOME writes socks:// for SOCKS 5.
    return re.sub("^socks:", "socks5:", proxy) if "://" in proxy else f"http://{proxy}"


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def is_web_address(url: httpx2.URL) -> bool:
    return url.scheme in ("http", "https") and bool(url.raw_host) and 0 <= (url.port or 0) < 2**16


def origin_of(url: httpx2.URL) -> tuple[str, bytes, int | None]:
    return url.scheme, url.raw_host, url.port


def host_of(url: httpx2.URL) -> str:
    """For messages. The rest of a URL may hold a credential."""
    return url.netloc.decode("ascii")


def status_text(code: int) -> str:
    return f"{code} {httpx2.codes.get_reason_phrase(code)}".strip()


def cause_of(error: BaseException) -> Reason | str:
    """The innermost exception is the one that says what happened."""
    while inner := (
        error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__ or error.__context__
    ):
        if isinstance(error, ssl.SSLError):
            break
        error = inner
    if isinstance(error, ssl.SSLCertVerificationError):
        return Reason("certificate_untrusted", detail=error.verify_message)
    if isinstance(error, ConnectionRefusedError):
        return Reason("connection_refused")
    return str(error) or Reason("connection_broken")
