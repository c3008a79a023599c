"""The one shape of every error: `{"error": {"code", "message", "fields"}}`."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig, ValidationError
from django.http import Http404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import exceptions
from rest_framework.fields import get_error_detail
from rest_framework.response import Response
from rest_framework.settings import api_settings

from backend.search.engines import SearchUnavailable
from mobile_api.conventions.parsers import TooLarge


class Unavailable(exceptions.APIException):
    status_code = 503
    default_code = "unavailable"
    default_detail = gettext_lazy("Search is unavailable. Please try again in a moment.")
    wait = 5


def error_body(code: str, message: str, fields: dict[str, list[str]] | None = None) -> dict[str, Any]:
    return {"error": {"code": code, "message": str(message), "fields": fields or {}}}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """What is left unanswered here is logged by Django and shaped by `ApiMiddleware`."""
    from rest_framework.views import exception_handler  # that module loads our throttles and parser

    error = _as_api_exception(error)
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        response.data = _describe(error)
    return response


def _as_api_exception(error: Exception) -> Exception:
    match error:
        case Http404():  # its own message names models and queries
            return exceptions.NotFound()
        case SearchUnavailable():
            return Unavailable()
        case RequestDataTooBig():  # Django's own limit, met before our parser is asked
            return TooLarge()
        case PermissionDenied():
            return exceptions.PermissionDenied()
        case ValidationError():
            return exceptions.ValidationError(get_error_detail(error))
    return error


def _describe(error: exceptions.APIException) -> dict[str, Any]:
    if isinstance(error, exceptions.Throttled):
        return error_body("throttled", _("Too many requests. Please wait and try again."))
    if isinstance(error.detail, exceptions.ErrorDetail):
        return error_body(error.detail.code or error.default_code, error.detail)
    fields: dict[str, list[str]] = {}
    for name, message in _flatten(error.detail):
        fields.setdefault(name, []).append(message)
    general = fields.pop("", None)
    summary = general or [f"{name}: {messages[0]}" for name, messages in list(fields.items())[:3]]
    return error_body(error.default_code, " ".join(summary), fields)


def _flatten(detail: object, path: str = "") -> Iterator[tuple[str, str]]:
    """Nested errors under dotted names: `words.3`."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _flatten(inner, path if key == api_settings.NON_FIELD_ERRORS_KEY else f"{path}.{key}")
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _flatten(inner, path if isinstance(inner, str) else f"{path}.{index}")
    else:
        yield path.removeprefix("."), str(detail)
