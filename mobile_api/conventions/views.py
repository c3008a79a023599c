"""What every view shares: checking its input, its token, paging, and answering with a file."""

from collections.abc import Iterable
from contextlib import nullcontext, suppress
from functools import cache, cached_property
from typing import Any, cast
from urllib.parse import quote

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from knox.models import AuthToken
from rest_framework.exceptions import ValidationError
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

_AUDIENCES = frozenset({"", *Audience.values})


@cache
def shared(serializer: type[Serializer]) -> Serializer:
    """One for all requests, if it needs no context. Making its fields takes longer than using them."""
    return serializer()


def with_page(request: Request, page: int) -> str:
    """Keeps the other parameters as they came: escaping a Japanese query again is slow."""
    as_sent = quote(request.META["QUERY_STRING"], safe="%&=+", encoding="latin-1")
    others = [pair for pair in as_sent.split("&") if not pair.startswith("page=")]
    return f"{request.build_absolute_uri(request.path)}?{'&'.join(others)}&page={page}"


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
    def audience(self) -> Audience:
        """The account's or the installation's. The `audience` parameter can narrow it, and never widen it."""
        asked = self.request.query_params.get("audience", "")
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
            return shared(parameters).run_validation(self.request.query_params)
        serializer = parameters(data=self.request.query_params)  # a shared one would keep its first error's language
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data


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
