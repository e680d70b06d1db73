"""300 PDFs, behind a rate limit."""

import asyncio
from collections import deque
from http import HTTPStatus
from io import BytesIO
from time import monotonic

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from loomwire_editor.examples.demo.shop import not_found

COUNT, AT_ONCE, PER_SECOND = 300, 8, 50
_DOWNLOAD_SECONDS = 0.12  # as from a distant server, so that fetching side by side shows
_NAMES = (
    "Contract {} invoice.pdf",
    "Contract {} terms.pdf",
    "scan_contract-{}.pdf",
    "2030-03 contract {} statement.pdf",
    "Signed_CONTRACT{}_v2.pdf",
)


class Documents:
    def __init__(self) -> None:
        self._under_way, self._starts = 0, deque[float](maxlen=PER_SECOND)
        self.routes = [Route("/documents", self._list), Route("/documents/{id:int}", self._download)]

    async def _list(self, request: Request) -> Response:
        return JSONResponse({"documents": [{"id": each, "name": _name(each)} for each in range(1, COUNT + 1)]})

    async def _download(self, request: Request) -> Response:
        if not 1 <= (document := request.path_params["id"]) <= COUNT:
            return not_found()
        if self._under_way >= AT_ONCE or (len(self._starts) == PER_SECOND and monotonic() - self._starts[0] < 1):
            return JSONResponse({"status": "slow_down"}, HTTPStatus.TOO_MANY_REQUESTS, {"Retry-After": "1"})
        self._starts.append(monotonic())
        self._under_way += 1
        try:
            await asyncio.sleep(_DOWNLOAD_SECONDS)
        finally:
            self._under_way -= 1
        named = {"Content-Disposition": f'attachment; filename="{_name(document)}"'}
        return Response(_pdf(_name(document).removesuffix(".pdf")), headers=named, media_type="application/pdf")


def _name(document: int) -> str:
    style, contract = divmod(document - 1, COUNT // len(_NAMES))
    return _NAMES[style].format(4101 + contract)


def _pdf(title: str) -> bytes:
    from pypdf import PaperSize, PdfWriter
    from pypdf.generic import ContentStream, DictionaryObject, NameObject

    def dictionary(**entries: str | DictionaryObject) -> DictionaryObject:
        named = {key: NameObject(f"/{value}") if isinstance(value, str) else value for key, value in entries.items()}
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in named.items()})

    writer, text, file = PdfWriter(), ContentStream(None, None), BytesIO()
    page = writer.add_blank_page(*PaperSize.A4)
    font = dictionary(Type="Font", Subtype="Type1", BaseFont="Helvetica")
    page[NameObject("/Resources")] = dictionary(Font=dictionary(F1=font))
    text.set_data(f"BT /F1 20 Tf 72 750 Td ({title}) Tj ET".encode())
    page.replace_contents(text)
    writer.write(file)
    return file.getvalue()
