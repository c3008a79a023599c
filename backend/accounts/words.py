"""Saved and known words. Each write sets a state, so repeating it is harmless.

A word is kept under its dictionary entry, so that homophones stay apart and all spellings of a word are one.
"""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from analysis.furigana.alignment import spoken
from analysis.tokens import analyse
from backend.accounts.library import audience_of, shown_to
from backend.accounts.models import MAX_LEMMA_LENGTH, KeptWord, WordStatus
from backend.corpus.gate import Shown
from backend.dictionary.editions import current_edition
from backend.dictionary.lookup import Gloss, Glossary
from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.meanings import Meaning, interpret, meaning_in

MAX_WORDS = {WordStatus.SAVED: 10_000, WordStatus.KNOWN: 50_000}


def kept_words(user: User, spelling: str, entry: int | None = None) -> QuerySet[KeptWord]:
    """Newest first. Without an entry: those saved in this spelling or under this index key, or else as this word."""
    words = KeptWord.objects.filter(user=user).order_by("-id")
    if entry:
        return words.filter(entry=entry)
    for alike in (words.filter(spelling=spelling), words.filter(lemma=spelling)):
        if alike.exists():
            return alike
    meaning = meaning_in(spelling, "", current_edition())
    return words.filter(entry=meaning.entry.id) if meaning and meaning.entry.id else words.none()


def keep_word(
    user: User,
    spelling: str,
    status: WordStatus,
    page_id: int | None = None,
    sentence: str = "",
    entry: int | None = None,
) -> KeptWord:
    """Without a sentence, the word keeps the one it has."""
    if page_id and not holds(shown_to(user, [page_id], audience_of(user)).get(page_id), sentence):
        raise ValidationError({"sentence": _("That sentence is not on that page.")})
    word = None if page_id else kept_words(user, spelling, entry).first()
    state: dict[str, object] = {"status": status}
    if word is None:
        word = _defined(user, spelling, sentence, current_edition(), entry)
        if entry and word.entry != entry:
            raise ValidationError({"entry": _("That is not an entry for this word.")})
        state |= {field: getattr(word, field) for field in ("spelling", "lemma", "reading", "sense")}
    if page_id:
        state |= {"page_id": page_id, "sentence": sentence}
    _check_room(user, status, [word])
    key = {"entry": word.entry} if word.entry else {"entry": None, "spelling": word.spelling}
    return KeptWord.objects.update_or_create(user=user, **key, defaults=state)[0]


def mark_known(user: User, spellings: Collection[str]) -> None:
    edition = current_edition()
    kept = list(KeptWord.objects.filter(Q(spelling__in=spellings) | Q(lemma__in=spellings), user=user))
    named = {name for word in kept for name in (word.spelling, word.lemma)}
    new = [_defined(user, spelling, "", edition) for spelling in dict.fromkeys(spellings) if spelling not in named]
    _check_room(user, WordStatus.KNOWN, kept + new)
    with transaction.atomic():
        KeptWord.objects.bulk_create(new, ignore_conflicts=True)
        KeptWord.objects.filter(_any_of(kept + new), user=user).update(status=WordStatus.KNOWN)


def gloss_of(word: KeptWord, glossary: Glossary) -> Gloss | None:
    """From today's dictionary and in this reader's language, in the sense that they met."""
    entry = glossary.edition.entry(word.entry) if word.entry else None
    if entry is None:
        return Gloss(word.spelling, word.reading, word.meaning, "en", None, None) if word.meaning else None
    senses = sorted(entry.senses, key=lambda sense: sense.number != word.sense)
    return glossary.gloss(Meaning(entry, word.spelling, word.reading, senses, 0, 0))


def holds(page: Shown | None, sentence: str) -> bool:
    """A sentence that its page has since dropped is no longer screened, so it is no longer shown."""
    return page is not None and bool(sentence) and (sentence in page.text or sentence in page.title)


def _defined(user: User, spelling: str, sentence: str, edition: Edition, entry: int | None = None) -> KeptWord:
    analysis = analyse(spelling)
    lemma = analysis.words[0].lemma[:MAX_LEMMA_LENGTH] if len(analysis.words) == 1 else spelling
    word = KeptWord(user=user, spelling=spelling, lemma=lemma, status=WordStatus.KNOWN)
    if meaning := meaning_in(spelling, sentence, edition, entry):
        word.entry, word.reading, word.sense = meaning.entry.id, meaning.reading, meaning.senses[0].number
    else:
        word.reading = spoken(spelling, interpret(spelling, edition).ruby, 0, len(spelling))
    return word


def _any_of(words: list[KeptWord]) -> Q:
    unlisted = Q(entry=None, spelling__in=[word.spelling for word in words if not word.entry])
    return Q(entry__in=[word.entry for word in words if word.entry]) | unlisted


def _check_room(user: User, status: WordStatus, words: list[KeptWord]) -> None:
    others = KeptWord.objects.filter(user=user, status=status).exclude(_any_of(words)).count()
    if others + len({word.entry or word.spelling for word in words}) > MAX_WORDS[status]:
        raise ValidationError(_("This list is full: it holds %(count)d words.") % {"count": MAX_WORDS[status]})
