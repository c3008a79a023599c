from drf_spectacular.utils import extend_schema
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from backend.accounts.words import keep_word, mark_known
from mobile_api.library import inputs
from mobile_api.library.base import LibraryView
from mobile_api.library.serializers import KeptWordSerializer


@extend_schema(tags=["words"])
class WordsView(LibraryView):
    serializer_class = inputs.KnownWordsSerializer
    entry_serializer = KeptWordSerializer

    @extend_schema(
        summary="Saved and known words, newest first",
        parameters=[inputs.WordFilterSerializer],
        responses=KeptWordSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.many(self.user.words.filter(**self.valid_query(inputs.WordFilterSerializer)))

    @extend_schema(summary="Mark many words as known", responses={204: None})
    def post(self, request: Request) -> Response:
        mark_known(self.user, self.valid_input()["lemmas"])
        return Response(status=204)


@extend_schema(tags=["words"])
class WordView(LibraryView):
    serializer_class = inputs.WordStateSerializer
    entry_serializer = KeptWordSerializer

    @extend_schema(summary="A word, if it is saved or known", responses=KeptWordSerializer)
    def get(self, request: Request, lemma: str) -> Response:
        return self.one(get_object_or_404(self.user.words.all(), lemma=lemma))

    @extend_schema(summary="Save a word, or mark it as known", responses=KeptWordSerializer)
    def put(self, request: Request, lemma: str) -> Response:
        return self.one(keep_word(self.user, lemma, **self.valid_input()))

    @extend_schema(summary="Forget a word", responses={204: None})
    def delete(self, request: Request, lemma: str) -> Response:
        self.user.words.filter(lemma=lemma).delete()
        return Response(status=204)
