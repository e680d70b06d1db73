"""Sends a signed webhook to a published flow, as another service would."""

import hmac
import time
from contextlib import closing
from secrets import token_hex
from typing import NamedTuple
from urllib.parse import quote

import httpx2

from loomwire_editor.examples.demo_setup import SECRET
from loomwire_engine.effects.ports import LOOPBACK
from loomwire_engine.effects.secrets import read_secret
from loomwire_engine.kinds.trigger import Auth
from loomwire_engine.runtime.triggers.senders import SENDERS
from loomwire_engine.store import publications, workers
from loomwire_engine.store.schema import open_store
from loomwire_i18n import Reason, Refusal

_PATIENCE_SECONDS = 40


class Exchange(NamedTuple):
    url: str
    headers: dict[str, str]
    body: str
    status: int
    answer: str


def send_webhook(store: str | None, body: str, *, rightly_signed: bool) -> Exchange:
    """Blocks. Raises `Refusal`."""
    url, sender = _hook_url(store), SENDERS[Auth.STANDARD]
    headers = {"content-type": "application/json", "webhook-id": f"msg_{token_hex(8)}"}
    headers["webhook-timestamp"] = str(int(time.time()))
    try:
        key = sender.key(read_secret(SECRET) if rightly_signed else token_hex(16))
        digest = hmac.digest(key, f"{sender.signing(headers).prefix}{body}".encode(), "sha256")
        headers["webhook-signature"] = f"v1,{sender.spell(digest)}"
        answer = httpx2.post(url, headers=headers, content=body, timeout=_PATIENCE_SECONDS, trust_env=False)
    except (httpx2.HTTPError, ValueError) as error:
        raise Refusal(Reason("demo_hook_failed", cause=str(error))) from None
    return Exchange(url, headers, body, answer.status_code, answer.text)


def _hook_url(store: str | None) -> str:
    """Of the flow that was published last with the demo's secret, at a worker of this machine."""
    with closing(open_store(store)) as opened, opened.read() as connection:
        flows = [each for each in publications.all_live(connection) if each.trigger.secret == SECRET]
        urls = [(each.url or "").replace("//0.0.0.0:", f"//{LOOPBACK}:") for each in workers.alive(connection)]
    if not flows:
        raise Refusal(Reason("demo_hook_unpublished", secret=SECRET))
    if not (url := next((each for each in reversed(urls) if each.startswith(f"http://{LOOPBACK}:")), None)):
        raise Refusal(Reason("demo_hook_unheard"))
    return f"{url}/hooks/{quote(max(flows, key=lambda each: each.at).name, safe='')}"
