from typing import TYPE_CHECKING

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from backend.ratelimit import client_address, spend

if TYPE_CHECKING:
    from rest_framework.views import APIView


class ClientThrottle(BaseThrottle):
    """Counts by account, or else by address. A costly view adds a limit of its own by overriding `rate`."""

    seconds = 0

    def rate(self, request: Request) -> str:
        return settings.USER_RATE if request.user.is_authenticated else settings.ANON_RATE

    def allow_request(self, request: Request, view: "APIView") -> bool:
        client = request.user.pk or client_address(request._request)
        self.seconds = spend(f"{type(self).__name__} {client}", self.rate(request))
        return not self.seconds

    def wait(self) -> int:
        return self.seconds
