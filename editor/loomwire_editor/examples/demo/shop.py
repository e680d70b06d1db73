"""A made-up web shop's API: its orders, its tracker, its tickets, and the health of its servers."""

import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from itertools import product
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from loomwire_resources import demo_data

_PAGE_SIZE = 50


def not_found() -> Response:
    return JSONResponse({"status": "not_found"}, HTTPStatus.NOT_FOUND)


class Shop:
    def __init__(self, written_tickets: Path) -> None:
        self._written, self._checks = written_tickets, Counter[str]()
        self.routes = [
            Route("/orders", self._orders),
            Route("/orders/{id:path}", self._order),
            Route("/issues", self._issues),
            Route("/tickets", self._tickets),
            Route("/health/{server:path}", self._health),
        ]

    def tickets(self) -> list[dict[str, Any]]:
        lines = self._written.read_bytes().splitlines() if self._written.exists() else []
        tickets = [*demo_data()["tickets"], *map(json.loads, lines)]
        return [{"id": number, **ticket} for number, ticket in enumerate(tickets, start=1)]

    def add_ticket(self, customer: str, text: str) -> None:
        with self._written.open("a", encoding="utf-8") as file:
            print(json.dumps({"customer": customer, "text": text}), file=file)

    async def _tickets(self, request: Request) -> Response:
        return JSONResponse({"tickets": self.tickets()})

    async def _orders(self, request: Request) -> Response:
        return JSONResponse({"orders": demo_data()["orders"]})

    async def _order(self, request: Request) -> Response:
        order = next((each for each in demo_data()["orders"] if each["id"] == request.path_params["id"]), None)
        return JSONResponse(order) if order else not_found()

    async def _issues(self, request: Request) -> Response:
        """In pages, each with a `Link` to the next."""
        issues = _open_issues()
        starts = {str(page): start for page, start in enumerate(range(0, len(issues), _PAGE_SIZE), start=1)}
        if (page := request.query_params.get("page", "1")) not in starts:
            return not_found()
        following = str(int(page) + 1)
        link = {"Link": f'<{request.url.include_query_params(page=following)}>; rel="next"'}
        return JSONResponse(issues[starts[page] :][:_PAGE_SIZE], headers=link if following in starts else None)

    async def _health(self, request: Request) -> Response:
        """A server is healthy at every second check, so that every run has to wait for it."""
        self._checks[server := request.path_params["server"]] += 1
        if "broken" in server.lower() or self._checks[server] % 2:
            return JSONResponse({"status": "starting"}, HTTPStatus.SERVICE_UNAVAILABLE)
        return JSONResponse({"status": "healthy"})


def _open_issues() -> list[dict[str, Any]]:
    data, today = demo_data(), datetime.now(UTC).date()
    people = [None, *({"name": name, "email": f"{name.lower()}@demo.example"} for name in data["people"])]
    return [
        {
            "number": number,
            "title": f"{task} {part}",
            "due": str(today + timedelta(days=number * 17 % 60)),
            "assignee": people[(number * 5 + number // 7 * 2 + number // 11) % len(people)],
        }
        for number, (part, task) in enumerate(product(data["parts"], data["tasks"]), start=1)
    ]
