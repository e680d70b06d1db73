"""Puts a question to a model, and says whether what came back is a whole answer."""

import re
from base64 import b64encode
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import Any
from uuid import uuid4

import httpx2

from loomwire_engine.connections.model import MODEL, ModelSettings, service_message, with_message
from loomwire_engine.effects.context import EffectContext
from loomwire_engine.effects.web import host_of
from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.kinds.base.inputs import Input
from loomwire_engine.kinds.http.perform import send
from loomwire_engine.kinds.model.fields import instruction, read_fields, response_format
from loomwire_engine.values import FileValue, Json, JsonInvalid, dump_json, parse_json
from loomwire_engine.values.hidden import NOTHING
from loomwire_i18n import Reason, Refusal

_CUT_OFF = ("length", "max_tokens", "model_length", "model_context_window_exceeded")
_FILTERED = ("content_filter", "refusal", "safety", "recitation")
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")
_ABOUT_FORMAT = re.compile(r"response.?format|schema|structured|grammar|json.?mode", re.IGNORECASE)
_THOUGHT_START = re.compile(r"\s*<(think|thinking)>")
_THOUGHT_END = "\n</think>\n"  # where the model's template has opened the tag for it


def perform(request: dict[str, Any], context: EffectContext) -> Result | Failure:
    settings = context.open(MODEL, request["connection"]).settings
    fields = [Input.model_validate(each) for each in request.get("fields", ())]
    body: dict[str, Json] = {"model": settings.model.strip(), "messages": _messages(request, fields), "stream": False}
    if fields:
        body["response_format"] = response_format(fields)
    body |= request.get("options", {})
    outcome = _post(settings, body, request["timeout"], context)
    while isinstance(outcome, Failure) and (other := _reworded(body, outcome, has_fields=bool(fields))):
        body = other
        outcome = _post(settings, body, request["timeout"], context)
    if isinstance(outcome, Failure):
        return _explained(outcome)
    assert isinstance(outcome.value, dict)
    return _answer(outcome.value["body"], fields, host_of(httpx2.URL(settings.endpoint)))


def _messages(request: dict[str, Any], fields: list[Input]) -> list[Any]:
    system = "\n\n".join(filter(None, (request.get("system"), instruction(fields) if fields else None)))
    content: Any = request.get("prompt", "")
    if images := request.get("images"):
        content = [*([{"type": "text", "text": content}] if content else []), *map(_image_part, images)]
    return [*([{"role": "system", "content": system}] if system else []), {"role": "user", "content": content}]


def _image_part(image: FileValue) -> Json:
    address = f"data:{image.type.partition(';')[0]};base64,{b64encode(image.read()).decode()}"
    return {"type": "image_url", "image_url": {"url": address}}


def _post(settings: ModelSettings, body: Json, timeout: str, context: EffectContext) -> Result | Failure:
    # With the step's own key, a gateway would answer a second attempt with the answer that did not fit.
    headers = {"Accept": "application/json", "Idempotency-Key": uuid4().hex, **settings.headers}
    request = {"method": "POST", "url": settings.endpoint, "query": {}, "headers": headers, "json": body}
    return send({**request, "accept": [], "timeout": timeout}, context, None)


def _reworded(body: dict[str, Json], failure: Failure, *, has_fields: bool) -> dict[str, Json] | None:
    """The question without a key that the service has just said it does not take."""
    data = failure.data
    if not (isinstance(data, dict) and data["status"] in (400, 422, 500, 501)):
        return None
    said, rest = dump_json(data["body"]), dict(body)
    if "max_tokens" in body and "'max_completion_tokens'" in said:
        rest["max_completion_tokens"] = rest.pop("max_tokens")
    elif has_fields and _ABOUT_FORMAT.search(said):
        rest.pop("response_format", None)
    return rest if rest != body else None


def _explained(failure: Failure) -> Failure:
    """With the service's own words, which say what is wrong far better than its status does."""
    data, reason = failure.data, failure.reason
    if not (isinstance(data, dict) and isinstance(reason, Reason) and (said := service_message(data["body"]))):
        return failure
    assert isinstance(data["status"], int)
    status = with_message(data["status"], said)
    target = reason.values["target"]
    worded = (
        Reason("http_status", target=target, status=status),
        Reason("service_error", target=target, status=status),
        Reason("service_unavailable", target=target, detail=Reason("service_answered", status=status)),
    )
    return replace(failure, reason=next((each for each in worded if each.code == reason.code), reason))


def _answer(body: Any, fields: list[Input], target: str) -> Result | Failure:
    with suppress(JsonInvalid):  # some label their JSON as plain text
        body = parse_json(body) if isinstance(body, str) else body
    match body:
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            usage = body["usage"] if isinstance(body.get("usage"), dict) else None
            return _judged(message, str(choice.get("finish_reason")).lower(), usage, fields, target)
        case {"error": error} if error:  # a gateway that had sent its status before the model failed
            code = error.get("code") if isinstance(error, dict) else None
            code = code if isinstance(code, int) and 400 <= code < 600 else HTTPStatus.BAD_GATEWAY
            status, data = with_message(code, service_message(body)), {"status": int(code), "body": body}
            if code < 500 and code not in (408, 429):
                return Failure.fault(Reason("http_status", target=target, status=status), data)
            return Failure.error(Reason("service_error", target=target, status=status), data)
        case {"choices": _}:
            return Failure.error(Reason("answer_unfit", detail=Reason("answer_empty")), {"body": body})
    return Failure.error(Reason("model_not_there", target=target), {"body": body})


def _judged(message: dict[str, Json], finish: str, usage: Json, fields: list[Input], target: str) -> Result | Failure:
    text, refusal = _text_of(message.get("content"), "text"), message.get("refusal")
    refusal = refusal or (isinstance(message.get("content"), list) and _text_of(message["content"], "refusal"))
    answer = _after_thought(text)
    result: dict[str, Json] = {"text": answer or "", "usage": usage}
    # Until the fields are read, there is no telling where in the text a sensitive one is.
    hidden = NOTHING.with_all_of([answer]) if any(each.sensitive for each in fields) else NOTHING
    if refusal or finish.startswith(_FILTERED):
        detail = " ".join(str(refusal).split())[:400] if refusal else Reason("model_filtered")
        return replace(Failure.fault(Reason("model_refused", detail=detail), result), hidden=hidden)
    if finish in _CUT_OFF or answer is None:
        return replace(Failure.error(Reason("answer_cut_off"), result), hidden=hidden)
    if finish in _BROKEN_OFF:
        return replace(Failure.error(Reason("service_error", target=target, status=finish), result), hidden=hidden)
    try:
        if not answer.strip():
            raise Refusal(Reason("answer_empty"))
        if fields:
            result["fields"] = found = read_fields(fields, answer)
            hidden = NOTHING.with_all_of([found[each.name] for each in fields if each.sensitive])
    except Refusal as unfit:
        return replace(Failure.error(Reason("answer_unfit", detail=unfit.reason), result), hidden=hidden)
    return Result(result, hidden=hidden)


def _text_of(content: Json, part_type: str) -> str:
    """Content is a text, or a list of parts, of which some may be reasoning."""
    if not isinstance(content, list):
        return content if isinstance(content, str) else ""
    texts = (part.get(part_type) for part in content if isinstance(part, dict) and part.get("type") == part_type)
    return "".join(text for text in texts if isinstance(text, str))


def _after_thought(text: str) -> str | None:
    """None if the reasoning never ends."""
    if start := _THOUGHT_START.match(text):
        _, end, rest = text.partition(f"</{start[1]}>")
        return rest.lstrip() if end else None
    thought, end, rest = text.partition(_THOUGHT_END)
    return rest.lstrip() if end and "<think>" not in thought else text
