import logging
import random
import time
from collections.abc import Callable
from contextlib import nullcontext

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from backend.jobs.locks import between_restores
from backend.operations import full_disk
from backend.operations.bodies import refuse_oversized_form
from backend.operations.busy import MAY_WAIT, WouldWait, is_busy
from backend.operations.logs import describe, request_id
from backend.operations.metrics import count_request

logger = logging.getLogger(__name__)


class OperationsMiddleware:
    """Numbers, times, counts and logs each request, bounds forms, and explains a failed write. It comes first."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        identity = request.id = f"{random.getrandbits(64):016x}"  # type: ignore[attr-defined]
        outside, started = request_id.set(identity), time.perf_counter()
        try:
            with between_restores() if request.META.get(MAY_WAIT) else nullcontext():
                response = self.get_response(request)
            seconds, labels = time.perf_counter() - started, describe(request)
            count_request(labels["method"], labels["route"], response.status_code, seconds)
            fields = {**labels, "status": response.status_code, "milliseconds": round(seconds * 1000, 1)}
            logger.info("Served.", extra={"fields": fields})
        finally:
            request_id.reset(outside)
        response["X-Request-ID"] = identity
        return response

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], *args: object
    ) -> HttpResponse | None:
        # The exempt views, which are the API and handing in an essay, bound their own bodies.
        return None if getattr(view, "csrf_exempt", False) else refuse_oversized_form(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_busy(error):
            if request.META.get(MAY_WAIT) is False:
                raise WouldWait
            response = _error(request, 503, "busy", _("The server is busy, so this was not saved. Please try again."))
            response["Retry-After"] = "30"
            return response
        if not full_disk.is_full_disk(error):
            return None
        logger.error(full_disk.ADVICE)
        message = _("The server's disk is full, so this was not saved. Please try again later.")
        return _error(request, 507, "disk_full", message)


def _error(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"error": {"code": code, "message": message, "fields": {}}}, status=status)
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
