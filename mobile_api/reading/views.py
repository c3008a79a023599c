from contextlib import AbstractContextManager, nullcontext

from django.utils import translation
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param

from backend.accounts.library import shown_to
from backend.dictionary.editions import current_edition
from backend.dictionary.lookup import LANGUAGES, glossary_for
from backend.reading.collocations import collocations_of
from backend.reading.examples import examples_of
from backend.reading.reader import NoSuchPartError, PagePart, read
from mobile_api.conventions.views import InputView, shared, with_page
from mobile_api.reading import parameters, serializers
from mobile_api.reading.responses import collocation_json, example_json, part_json

_TAGS = ["reading"]


def _speaking(lang: str | None) -> AbstractContextManager[None]:
    return translation.override(LANGUAGES[lang]) if lang else nullcontext()


class PageView(InputView):
    """A page for reading, part by part: sentences, words, furigana and levels."""

    @extend_schema(parameters=[parameters.PageParameters], responses=serializers.PagePartSerializer, tags=_TAGS)
    def get(self, request: Request, id: int) -> Response:
        given = self.valid_query(parameters.PageParameters)
        page = shown_to(request.user, [id], self.audience).get(id)
        if page is None:
            raise NotFound
        try:
            part = read(page, current_edition(), given["part"], given.get("at"))
        except NoSuchPartError as error:
            raise NotFound from error
        with _speaking(given.get("lang")):
            shown = part_json(part, given["furigana"], glossary_for(self.audience) if given["glosses"] else None)
        return Response(shown | {"next": self._url_of(part, +1), "previous": self._url_of(part, -1)})

    def _url_of(self, shown: PagePart, step: int) -> str | None:
        if not 1 <= shown.part + step <= shown.parts:
            return None
        asked = remove_query_param(self.request.build_absolute_uri(), "at")
        return replace_query_param(asked, "part", shown.part + step)


class SentencesView(InputView):
    """Whole example sentences for a word or a grammar pattern, short ones first, each with its source."""

    @extend_schema(parameters=[parameters.SentenceParameters], responses=serializers.ExamplesSerializer, tags=_TAGS)
    def get(self, request: Request) -> Response:
        given = self.valid_query(parameters.SentenceParameters)
        text, furigana = given.pop("q"), given.pop("furigana")
        results, has_more = examples_of(text, self.audience, **given)
        following = with_page(request, given["page"] + 1) if has_more else None
        return Response({"results": [example_json(each, furigana) for each in results], "next": following})


class CollocationsView(InputView):
    """The words that most often go with a word, each with an example."""

    @extend_schema(
        parameters=[parameters.CollocationParameters], responses=serializers.CollocationsSerializer, tags=_TAGS
    )
    def get(self, request: Request) -> Response:
        given = self.valid_query(parameters.CollocationParameters)
        results = collocations_of(given["q"], self.audience, given["page_size"])
        return Response({"results": [collocation_json(each, given["furigana"]) for each in results]})


class LookUpView(InputView):
    """The dictionary form, inflections, meanings and kanji of a word as it stands in a text."""

    @extend_schema(parameters=[parameters.LookUpParameters], responses=serializers.LookUpSerializer, tags=_TAGS)
    def get(self, request: Request) -> Response:
        given = self.valid_query(parameters.LookUpParameters)
        with _speaking(given.pop("lang", None)):
            return Response(
                shared(serializers.LookUpSerializer).to_representation(glossary_for(self.audience).look_up(**given))
            )
