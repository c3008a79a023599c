from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import Throttled
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from backend.accounts.links import TooManyLinksError, forget_links, links_of, send_link
from mobile_api.library import inputs
from mobile_api.library.base import LibraryView
from mobile_api.library.serializers import LinkSerializer


@extend_schema(tags=["links"])
class LinksView(LibraryView):
    serializer_class = inputs.AddressSerializer
    entry_serializer = LinkSerializer

    @extend_schema(summary="Links sent, newest first", responses=LinkSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.many(links_of(self.user))

    @extend_schema(
        summary="Read a link",
        description="While its `status` is `pending` (202), ask for `/me/links/{id}` about once a second.",
        responses={200: LinkSerializer, 202: LinkSerializer},
    )
    def post(self, request: Request) -> Response:
        try:
            link = send_link(self.user, self.valid_input()["url"])
        except TooManyLinksError as error:
            raise Throttled(error.seconds) from error
        return self.one(link, status=202 if link.pending else 200)


@extend_schema(tags=["links"])
class LinkView(LibraryView):
    entry_serializer = LinkSerializer

    @extend_schema(summary="What became of a link", responses=LinkSerializer)
    def get(self, request: Request, id: int) -> Response:
        return self.one(get_object_or_404(links_of(self.user), id=id))

    @extend_schema(summary="Forget a link, and its page if no one else sent it", responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        forget_links(self.user.links.filter(id=id))
        return Response(status=204)
