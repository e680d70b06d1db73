"""Makes the HTTP client for a request, with the proxy that the environment names."""

import re
import ssl
from functools import cache
from urllib.request import getproxies, proxy_bypass

import httpx2

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")  # to a proxy these would mean the proxy's own machine


def client_for(url: httpx2.URL) -> httpx2.AsyncClient:
    """Raises `ValueError` or `httpx2.InvalidURL` if this URL needs a proxy that cannot be used."""
    if url.host in _THIS_MACHINE:
        return httpx2.AsyncClient(verify=_tls(), timeout=None, trust_env=False)
    try:
        return httpx2.AsyncClient(verify=_tls(), timeout=None)
    except (ValueError, httpx2.InvalidURL):  # httpx2 gives up over any proxy variable, even one that does not apply
        return httpx2.AsyncClient(verify=_tls(), timeout=None, trust_env=False, proxy=_proxy_for(url))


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
