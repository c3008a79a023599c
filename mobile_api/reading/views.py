from contextlib import AbstractContextManager, nullcontext

from django.utils import translation
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.utils.urls import remove_query_param, replace_query_param

from backend.accounts.library import shown_to
from backend.dictionary.editions import current_edition
from backend.dictionary.lookup import LANGUAGES, glossary_for
from backend.reading.collocations import collocations_of
from backend.reading.examples import examples_of
from backend.reading.reader import NoSuchPartError, PagePart, read
from mobile_api.conventions.views import QuickView, shared, with_page
from mobile_api.reading import parameters, serializers
from mobile_api.reading.responses import Json, collocation_json, example_json, part_json

_TAGS = ["reading"]


def _speaking(lang: str | None) -> AbstractContextManager[None]:
    return translation.override(LANGUAGES[lang]) if lang else nullcontext()


@extend_schema(parameters=[parameters.PageParameters], responses=serializers.PagePartSerializer, tags=_TAGS)
class PageView(QuickView):
    """A page for reading, part by part: sentences, words, furigana and levels."""

    def answer(self, id: int) -> Json:
        given = self.valid_query(parameters.PageParameters)
        page = shown_to(self.request.user, [id], self.audience).get(id)
        if page is None:
            raise NotFound
        try:
            part = read(page, current_edition(), given["part"], given.get("at"))
        except NoSuchPartError as error:
            raise NotFound from error
        with _speaking(given.get("lang")):
            shown = part_json(part, given["furigana"], glossary_for(self.audience) if given["glosses"] else None)
        return shown | {"next": self._url_of(part, +1), "previous": self._url_of(part, -1)}

    def _url_of(self, shown: PagePart, step: int) -> str | None:
        if not 1 <= shown.part + step <= shown.parts:
            return None
        asked = remove_query_param(self.request.build_absolute_uri(), "at")
        return replace_query_param(asked, "part", shown.part + step)


@extend_schema(parameters=[parameters.SentenceParameters], responses=serializers.ExamplesSerializer, tags=_TAGS)
class SentencesView(QuickView):
    """Whole example sentences for a word or a grammar pattern, short ones first, each with its source."""

    def answer(self) -> Json:
        given = self.valid_query(parameters.SentenceParameters)
        text, furigana = given.pop("q"), given.pop("furigana")
        results, has_more = examples_of(text, self.audience, **given)
        following = with_page(self.request._request, given["page"] + 1) if has_more else None
        return {"results": [example_json(each, furigana) for each in results], "next": following}


@extend_schema(parameters=[parameters.CollocationParameters], responses=serializers.CollocationsSerializer, tags=_TAGS)
class CollocationsView(QuickView):
    """The words that most often go with a word, each with an example."""

    def answer(self) -> Json:
        given = self.valid_query(parameters.CollocationParameters)
        results = collocations_of(given["q"], self.audience, given["page_size"])
        return {"results": [collocation_json(each, given["furigana"]) for each in results]}


@extend_schema(parameters=[parameters.LookUpParameters], responses=serializers.LookUpSerializer, tags=_TAGS)
class LookUpView(QuickView):
    """The dictionary form, inflections, meanings and kanji of a word as it stands in a text."""

    def answer(self) -> Json:
        given = self.valid_query(parameters.LookUpParameters)
        with _speaking(given.pop("lang", None)):
            return shared(serializers.LookUpSerializer).to_representation(glossary_for(self.audience).look_up(**given))
