"""Yomitan dictionaries: storing them, and finding what they say of a word."""

from collections.abc import Collection, Iterable

from django.db import connection, transaction

from analysis.batches import batched
from analysis.normalise import normal_form
from analysis.scripts import to_hiragana
from backend.dictionary.models import MAX_KEY_LENGTH, MAX_TITLE_LENGTH, YomitanDictionary, YomitanTerm
from lexicons.dictionary.entries import UnreadableDictionaryError
from lexicons.dictionary.yomitan import Term

_BATCH = 1000


def replace_dictionary(title: str, language: str, credit: str, terms: Iterable[Term]) -> YomitanDictionary:
    """One of the same title serves until this one is whole. Short transactions leave the database free for others."""
    dictionary = YomitanDictionary.objects.create(title=title[:MAX_TITLE_LENGTH], language=language, credit=credit)
    try:
        for batch in batched(terms, _BATCH):
            rows = [_row(dictionary, term) for term in batch]
            YomitanTerm.objects.bulk_create(row for row in rows if len(row.key) <= MAX_KEY_LENGTH)
        if not dictionary.terms.exists():
            raise UnreadableDictionaryError("it has neither glosses of words nor pitch accents")
    except BaseException:
        dictionary.delete()
        raise
    with transaction.atomic():
        YomitanDictionary.objects.filter(title=dictionary.title).exclude(id=dictionary.id).delete()
        dictionary.is_complete = True
        dictionary.save()
    return dictionary


def terms_spelled(keys: Collection[str]) -> list[YomitanTerm]:
    with connection.cursor() as cursor:  # most installations have none, and the query below is slow to build
        cursor.execute("SELECT 1 FROM dictionary_yomitandictionary LIMIT 1")
        if not cursor.fetchone():
            return []
    terms = YomitanTerm.objects.filter(key__in=keys, dictionary__is_complete=True)
    return list(terms.select_related("dictionary").order_by("id"))


def _row(dictionary: YomitanDictionary, term: Term) -> YomitanTerm:
    reading = to_hiragana(normal_form(term.reading or term.spelling))
    return YomitanTerm(
        dictionary=dictionary, key=normal_form(term.spelling), **term._replace(reading=reading)._asdict()
    )
