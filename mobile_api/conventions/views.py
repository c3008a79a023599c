"""What every view shares: checking its input, its token, paging, and answering with a file."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext, suppress
from functools import cache, cached_property, lru_cache
from typing import Any, cast
from urllib.parse import quote

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from knox.models import AuthToken
from rest_framework.exceptions import ValidationError
from rest_framework.fields import empty
from rest_framework.generics import GenericAPIView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import IsAuthenticated
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from backend.accounts.library import audience_of
from backend.corpus.audience import Audience
from backend.policy.current import one_policy_version
from mobile_api.conventions.rendering import json_answer

FAILURE = "yomiba.failure"
"""In a request's environ: what `answer_directly` raised, for `dispatch` to answer."""

_UNSAFE = re.compile(r"[^\w%&=+.~-]+", re.ASCII)
_AUDIENCES = frozenset({"", *Audience.values})


@cache
def shared(serializer: type[Serializer]) -> Serializer:
    """One for all requests, if it needs no context. Making its fields takes longer than using them."""
    return serializer()


@cache
def _names(parameters: type[Serializer]) -> frozenset[str]:
    return frozenset(parameters().fields)


@lru_cache(maxsize=500)
def _shared_for(parameters: type[Serializer], given: frozenset[str]) -> Serializer:
    """Without the optional fields that a request has left out, which would only be skipped."""
    serializer = parameters()
    for name, field in list(serializer.fields.items()):
        if name not in given and not field.required and field.default is empty:
            del serializer.fields[name]
    return serializer


def with_page(request: HttpRequest, page: int) -> str:
    """Keeps the other parameters as they came: escaping a Japanese query again is slow."""
    as_sent = _UNSAFE.sub(lambda run: quote(run[0], safe="", encoding="latin-1"), request.META["QUERY_STRING"])
    others = [pair for pair in as_sent.split("&") if not pair.startswith("page=")]
    return f"{request.scheme}://{request.get_host()}{request.path}?{'&'.join(others)}&page={page}"


class InputView(GenericAPIView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with one_policy_version() if request.method == "GET" else nullcontext():
            response = super().dispatch(request, *args, **kwargs)
        if isinstance(response, Response):
            # DRF ties an answer into cycles, and the collector runs too rarely for a part of a novel to wait for it.
            response.render().renderer_context.clear()
            del self.response
        return response

    @cached_property
    def query(self) -> Mapping[str, Any]:
        return self.request.query_params

    @cached_property
    def audience(self) -> Audience:
        """The account's or the installation's. The `audience` parameter can narrow it, and never widen it."""
        asked = self.query.get("audience", "")
        if asked not in _AUDIENCES:
            raise ValidationError({"audience": _("The audience is children or general.")})
        return audience_of(self.request.user).narrowed_to(asked)

    def valid_input(self, partial: bool = False) -> dict[str, Any]:
        """The request's body, checked by `serializer_class`."""
        serializer = self.get_serializer(data=self.request.data, partial=partial)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def valid_query(self, parameters: type[Serializer]) -> dict[str, Any]:
        with suppress(ValidationError):
            return _shared_for(parameters, _names(parameters).intersection(self.query)).run_validation(self.query)
        serializer = parameters(data=self.request.query_params)  # a shared one would keep its first error's language
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data


class QuickView(InputView):
    """For what learners ask all the time, and need no account for. `ShortcutMiddleware` calls `answer` directly."""

    answer: Callable[..., Any]
    """Takes the arguments in the path, and gives the answer's JSON."""

    def get(self, request: Request, **kwargs: Any) -> HttpResponse:
        return json_answer(self.answer(**kwargs), {})

    def answer_directly(self, request: HttpRequest, query: Mapping[str, str], **kwargs: Any) -> Any:
        """With the checks of `dispatch`."""
        authenticators = self.get_authenticators() if "HTTP_AUTHORIZATION" in request.META else ()
        self.request, self.query = Request(request, authenticators=authenticators), query
        with one_policy_version():
            self.check_throttles(self.request)  # which needs the user, and so checks the token
            return self.answer(**kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        if failure := request.META.pop(FAILURE, None):
            raise failure
        super().initial(request, *args, **kwargs)


class AccountView(InputView):
    # It acts on the token's account: no address or input names another.
    permission_classes = [IsAuthenticated]

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    @property
    def token(self) -> AuthToken:
        return self.request.auth


class AnyAccept(DefaultContentNegotiation):
    """For a view that answers with a file: a client that accepts only the file's type still gets errors as JSON."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
