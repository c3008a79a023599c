"""Bookmarks, history, suggestions and reports."""

from drf_spectacular.utils import extend_schema
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from backend.accounts.for_you import suggest
from backend.accounts.library import bookmark, readable_page, record_visit
from backend.moderation.reports import report_page
from mobile_api.conventions.paging import NewestFirst
from mobile_api.conventions.throttles import ClientThrottle
from mobile_api.conventions.views import AccountView
from mobile_api.library import inputs
from mobile_api.library.base import LibraryView
from mobile_api.library.serializers import BookmarkSerializer, SuggestionsSerializer, VisitSerializer

_tagged = extend_schema(tags=["library"])


class LatestReadFirst(NewestFirst):
    ordering = "-read_at"


class ReportThrottle(ClientThrottle):
    def rate(self, request: Request) -> str:
        return "30/hour"


@_tagged
class BookmarksView(LibraryView):
    entry_serializer = BookmarkSerializer

    @extend_schema(summary="Bookmarks, newest first", responses=BookmarkSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.many(self.user.bookmarks.all())


@_tagged
class BookmarkView(LibraryView):
    entry_serializer = BookmarkSerializer

    @extend_schema(summary="The bookmark of a page, if it has one", responses=BookmarkSerializer)
    def get(self, request: Request, page_id: int) -> Response:
        return self.one(get_object_or_404(self.user.bookmarks.all(), page__id=page_id))

    @extend_schema(summary="Bookmark a page", request=None, responses=BookmarkSerializer)
    def put(self, request: Request, page_id: int) -> Response:
        return self.one(bookmark(self.user, page_id))

    @extend_schema(summary="Remove a bookmark", responses={204: None})
    def delete(self, request: Request, page_id: int) -> Response:
        self.user.bookmarks.filter(page__id=page_id).delete()
        return Response(status=204)


@_tagged
class HistoryView(LibraryView):
    entry_serializer = VisitSerializer
    pagination_class = LatestReadFirst

    @extend_schema(summary="Pages read, latest first", responses=VisitSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.many(self.user.visits.all())

    @extend_schema(summary="Clear the history", operation_id="me_history_clear", responses={204: None})
    def delete(self, request: Request) -> Response:
        self.user.visits.all().delete()
        return Response(status=204)


@_tagged
class VisitView(LibraryView):
    serializer_class = inputs.ProgressSerializer
    entry_serializer = VisitSerializer

    @extend_schema(summary="Note that a page is being read", responses=VisitSerializer)
    def put(self, request: Request, page_id: int) -> Response:
        return self.one(record_visit(self.user, page_id, **self.valid_input()))

    @extend_schema(summary="Remove a page from the history", responses={204: None})
    def delete(self, request: Request, page_id: int) -> Response:
        self.user.visits.filter(page__id=page_id).delete()
        return Response(status=204)


@_tagged
class ForYouView(AccountView):
    @extend_schema(
        summary="Unread pages, by the share of their words that this learner knows and by what they have read",
        parameters=[inputs.SuggestionCountSerializer],
        responses=SuggestionsSerializer,
    )
    def get(self, request: Request) -> Response:
        count = self.valid_query(inputs.SuggestionCountSerializer)["limit"]
        return Response(SuggestionsSerializer({"results": suggest(self.user, count)}).data)


@_tagged
class ReportView(AccountView):
    serializer_class = inputs.ReportSerializer
    throttle_classes = [ReportThrottle]

    @extend_schema(summary="Report a page to the moderators", responses={204: None})
    def put(self, request: Request, id: int) -> Response:
        report_page(self.user, readable_page(self.user, id).id, **self.valid_input())
        return Response(status=204)
