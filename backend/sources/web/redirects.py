"""Redirects are followed here, never by the HTTP client, so that each step meets every rule again."""

from urllib.parse import urljoin

from backend.sources.addresses import clean_url
from backend.sources.web.messages import Get, Reply, Wanted
from backend.sources.web.refusals import FetchRefused

MAX_REDIRECTS = 5


class TooManyRedirects(FetchRefused):
    def __init__(self) -> None:
        super().__init__(f"it redirects more than {MAX_REDIRECTS} times")


def redirect_target(reply: Reply) -> str:
    try:
        return clean_url(urljoin(reply.url, reply.header("location")))
    except ValueError as error:
        raise FetchRefused("it redirects to something other than a web address") from error


async def follow(get: Get, url: str, wanted: Wanted) -> Reply:
    for _ in range(MAX_REDIRECTS + 1):
        reply = await get(url, wanted)
        if not reply.is_redirect:
            return reply
        url = redirect_target(reply)
    raise TooManyRedirects
