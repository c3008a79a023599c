"""A shorter way through Django for searching and reading, where the usual one takes a quarter of the time.

All that the middleware below does for a good answer is to pick a language and add headers, and both follow from a few
of the request's headers. So the first request of each kind goes the usual way, and later ones get what it got. Every
answer is still worked out by its view, after the same token and rate checks. Errors always go the usual way.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.middleware.http import ConditionalGetMiddleware
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils import translation
from django.utils.cache import patch_vary_headers

from mobile_api.conventions.rendering import json_answer
from mobile_api.conventions.views import FAILURE, QuickView

_DECIDING = (
    *("wsgi.url_scheme", "SERVER_NAME", "SERVER_PORT", "HTTP_HOST", "HTTP_X_FORWARDED_PROTO"),
    *("HTTP_ORIGIN", "HTTP_ACCEPT", "HTTP_ACCEPT_LANGUAGE"),
)
_OF_ONE_ANSWER = ("ETag", "Content-Length", "Content-Encoding")
_FOR_DOCUMENTS = ("X-Frame-Options", "Referrer-Policy", "Cross-Origin-Opener-Policy", "Allow")
"""They mean nothing on JSON that was found, and a phone has to read each."""
_MOST_KINDS = 200
_MOST_PARAMETERS = 20
_ESCAPED_TEXT = re.compile("(?:%[89A-F][0-9A-F])+", re.IGNORECASE)


class ShortcutMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._headers: dict[tuple[object, ...], dict[str, str]] = {}
        self._conditional, self._gzip = ConditionalGetMiddleware(get_response), GZipMiddleware(get_response)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        meta, query = request.META, request.META.get("QUERY_STRING", "")
        is_plain = (
            request.method == "GET"
            and query.isascii()
            and "format" not in query
            and query.count("&") < _MOST_PARAMETERS
        )
        if not (is_plain and request.path_info.startswith("/api/") and (match := _quick_route(request.path_info))):
            return self.get_response(request)
        cookie = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) if meta.get("HTTP_COOKIE") else None
        kind = (match.func, cookie, *map(meta.get, _DECIDING))
        if (headers := self._headers.get(kind)) is None:
            return self._learnt_from(self.get_response(request), kind)

        request.resolver_match = match
        translation.activate(headers["Content-Language"])
        view: Any = match.func
        try:
            response = json_answer(view.cls().answer_directly(request, _parsed(query), **match.kwargs), headers)
        except Exception as error:
            meta[FAILURE] = error
            return self.get_response(request)
        return self._finished(request, response)

    def _finished(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        """The two middlewares that look at the answer itself."""
        if "HTTP_IF_NONE_MATCH" in request.META or "HTTP_IF_MATCH" in request.META:
            response = self._conditional.process_response(request, response)
        if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            response = self._gzip.process_response(request, response)
        return response

    def _learnt_from(self, response: HttpResponse, kind: tuple[object, ...]) -> HttpResponse:
        if response.status_code == 200:
            if len(self._headers) >= _MOST_KINDS:
                self._headers.clear()
            for name in _FOR_DOCUMENTS:
                del response[name]
            patch_vary_headers(response, ["Accept-Encoding"])  # which a short answer lacks
            self._headers[kind] = {name: value for name, value in response.items() if name not in _OF_ONE_ANSWER}
        return response


@lru_cache(maxsize=256)
def _quick_route(path: str) -> ResolverMatch | None:
    try:
        match = resolve(path)
    except Resolver404:
        return None
    return match if issubclass(getattr(match.func, "cls", object), QuickView) else None


def _parsed(query: str) -> dict[str, str]:
    """As a serializer reads a `QueryDict`: the last value of a name counts, and an empty one is none."""
    unescaped = _ESCAPED_TEXT.sub(_unescaped, query)  # urllib would go through Japanese byte by byte
    return {name: value for name, value in dict(parse_qsl(unescaped, keep_blank_values=True)).items() if value}


def _unescaped(escapes: re.Match[str]) -> str:
    return bytes.fromhex(escapes[0].replace("%", "")).decode(errors="replace")
