"""Between Scrapy's requests and responses and those of `backend.sources.web`."""

from typing import Any

from scrapy import Request
from scrapy.http import Response

from backend.sources.web.messages import Reply, Wanted


def request_for(url: str, wanted: Wanted, *, meta: dict[str, Any] | None = None, **arguments: Any) -> Request:
    meta = {"wanted": wanted, "verbatim_url": True, **(meta or {})}
    return Request(url, meta=meta, dont_filter=True, **arguments)  # the frontier has no duplicates


def response_of(reply: Reply) -> Response:
    headers = {name: value.encode(errors="surrogateescape") for name, value in reply.headers.items() if name.isascii()}
    return Response(reply.url, reply.status, headers, reply.body)


def reply_of(response: Response) -> Reply:
    headers = {
        name.decode().lower(): values[0].decode(errors="surrogateescape") for name, values in response.headers.items()
    }
    return Reply(response.url, response.status, headers, response.body)
