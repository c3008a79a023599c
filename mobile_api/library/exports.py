"""A learner's data, to take away."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from backend.accounts.anki import anki_file
from backend.accounts.devices import devices_of
from backend.accounts.identity import learner_of
from backend.accounts.library import with_pages
from backend.accounts.links import links_of
from backend.dictionary.lookup import glossary_for
from backend.essays.assignments import essay_data
from mobile_api.accounts.serializers import AccountSerializer, DeviceSerializer
from mobile_api.conventions.requests import ClientThrottle
from mobile_api.conventions.views import AccountView, AnyAccept
from mobile_api.essays.serializers import ExportedAssignmentSerializer, ExportedEssaySerializer
from mobile_api.library.serializers import BookmarkSerializer, KeptWordSerializer, SentLinkSerializer, VisitSerializer


class ExportThrottle(ClientThrottle):
    def rate(self, request: Request) -> str:
        return "20/hour"


class SentReportSerializer(serializers.Serializer):
    page_id = serializers.IntegerField()
    reason = serializers.CharField()
    note = serializers.CharField()
    created_at = serializers.DateTimeField()


class ExportSerializer(serializers.Serializer):
    account = AccountSerializer()
    devices = DeviceSerializer(many=True)
    bookmarks = BookmarkSerializer(many=True)
    history = VisitSerializer(many=True)
    words = KeptWordSerializer(many=True)
    links = SentLinkSerializer(many=True)
    reports = SentReportSerializer(many=True)
    essays = ExportedEssaySerializer(many=True)
    assignments = ExportedAssignmentSerializer(many=True)


class ExportView(AccountView):
    throttle_classes = [ExportThrottle]

    @extend_schema(tags=["account"], summary="All that is stored about this account", responses=ExportSerializer)
    def get(self, request: Request) -> Response:
        user = self.user
        everything = {
            "account": learner_of(user),
            "devices": devices_of(user),
            "bookmarks": with_pages(user, user.bookmarks.order_by("id"), self.audience),
            "history": with_pages(user, user.history.order_by("read_at"), self.audience),
            "words": with_pages(user, user.words.order_by("id"), self.audience),
            "links": with_pages(user, links_of(user).order_by("id"), self.audience),
            "reports": user.reports.order_by("id"),
            **essay_data(user),
        }
        return Response(
            ExportSerializer(everything, context=self.get_serializer_context()).data, headers=_as("yomiba.json")
        )


class AnkiView(AccountView):
    content_negotiation_class = AnyAccept
    throttle_classes = [ExportThrottle]

    @extend_schema(
        tags=["words"], summary="Saved words, for Anki's File › Import", responses={(200, "text/plain"): str}
    )
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(
            anki_file(self.user, glossary_for(self.audience)),
            "text/plain; charset=utf-8",
            headers=_as("yomiba-anki.txt"),
        )


def _as(filename: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{filename}"', "Cache-Control": "no-store"}
