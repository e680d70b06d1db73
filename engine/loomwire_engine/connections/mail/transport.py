"""What SMTP and IMAP have in common: checked TLS, the OAuth login, and words for a broken connection."""

import base64
import re
import ssl
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address

from loomwire_engine.values.text import one_line
from loomwire_i18n import Reason


@lru_cache(maxsize=16)
def tls_context(ca_certificate: str) -> ssl.SSLContext:
    """Trusts that authority alone, or else those of the system. Raises `OSError` or `ValueError` if it is no PEM."""
    if not ca_certificate:
        import truststore

        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # Decoded here, since a form's field may have lost its line breaks.
    blocks = re.findall(r"-BEGIN CERTIFICATE-+([^-]+)-+END CERTIFICATE-", ca_certificate)
    context.load_verify_locations(cadata=b"".join(map(base64.b64decode, blocks)) or b"\0")
    return context


def is_host(text: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(text))
    return bool(re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?", text))


def xoauth2(username: str, token: str) -> bytes:
    return f"user={username}\1auth=Bearer {token}\1\1".encode()


def in_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def cause_of(error: BaseException) -> Reason | str:
    """What went wrong. The libraries wrap a socket's error in one of their own."""
    while not isinstance(error, ssl.SSLError) and isinstance(error.__context__, OSError):
        error = error.__context__
    match error:
        case ssl.SSLCertVerificationError():
            return Reason("certificate_untrusted", detail=getattr(error, "verify_message", None) or str(error))
        case ssl.SSLError() if getattr(error, "reason", None) in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
            return Reason("mail_not_tls")
        case ConnectionRefusedError():
            return Reason("connection_refused")
        case TimeoutError():
            return Reason("mail_no_answer")
    return one_line(getattr(error, "strerror", None) or str(error)) or Reason("connection_broken")
