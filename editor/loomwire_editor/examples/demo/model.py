"""A stand-in for a language model. It speaks the chat completions protocol, and only counts words."""

import json
from http import HTTPStatus
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from loomwire_i18n import tr
from loomwire_resources import demo_data


async def _complete(request: Request) -> Response:
    try:
        answer = _answer(await request.json())
    except (ValueError, LookupError, TypeError, AttributeError):
        return JSONResponse({"error": {"message": tr("demo.stand_in")}}, HTTPStatus.BAD_REQUEST)
    choice = {"index": 0, "message": {"role": "assistant", "content": answer}, "finish_reason": "stop"}
    return JSONResponse({"object": "chat.completion", "model": "stand-in", "choices": [choice]})


def _answer(question: Any) -> str:
    """It refuses any field that has no choices, rather than make a value up."""
    if "response_format" not in question:
        return tr("demo.stand_in")
    text = question["messages"][-1]["content"].lower()
    fields = question["response_format"]["json_schema"]["schema"]["properties"]
    return json.dumps({name: _choose(field["enum"], text) for name, field in fields.items()})


def _choose(choices: list[Any], text: str) -> Any:
    """The one with most of its words in the text. With none, the last."""

    def count(choice: Any) -> int:
        name = str(choice).lower()
        return sum(word in text for word in (name, *demo_data()["topics"].get(name, ())))

    return max(reversed(choices), key=count)


ROUTES = [Route("/v1/chat/completions", _complete, methods=["POST"])]
