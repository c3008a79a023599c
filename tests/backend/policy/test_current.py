import math

import pytest
from django.db import transaction

from backend.policy.categories import category_named
from backend.policy.current import current_policy, one_policy_version, policy_version
from backend.policy.models import Category, MeaningModel, Term, TermException, UrlRule
from filters.content import Content

pytestmark = pytest.mark.django_db

PAGE = Content(text="山でベニテングタケを見つけました。")


@pytest.fixture
def term():
    return Term.objects.create(text="ベニテングタケ", category=category_named("trial"), action="block")


def verdict():
    return current_policy().screen(PAGE).verdict


def save_disabled(term, save):
    term.enabled = False
    save()


EDITS = {
    "save": lambda term: save_disabled(term, term.save),
    "delete": lambda term: term.delete(),
    "update": lambda term: Term.objects.update(enabled=False),
    "related update": lambda term: term.category.terms.update(enabled=False),
    "bulk update": lambda term: save_disabled(term, lambda: Term.objects.bulk_update([term], ["enabled"])),
    "bulk delete": lambda term: Term.objects.all().delete(),
    "bulk create": lambda term: TermException.objects.bulk_create(
        [TermException(term=term, phrase="山でベニテングタケ")]
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_every_kind_of_edit_applies_at_once(term, edit):
    assert verdict() == "block"
    version = policy_version()
    EDITS[edit](term)
    assert current_policy().version > version
    assert verdict() == "allow"


def test_a_version_number_that_comes_round_again_is_not_served_from_the_cache(term):
    with transaction.atomic():
        Term.objects.update(enabled=False)
        undone = current_policy()
        transaction.set_rollback(True)
    Term.objects.update(action="review")
    assert current_policy().version == undone.version
    assert verdict() == "review"


def test_an_unchanged_policy_is_not_read_again(term, django_assert_num_queries):
    policy = current_policy()
    with django_assert_num_queries(0):  # its version is read past Django
        assert current_policy() is policy


def test_a_url_rule_does_not_rebuild_the_matcher(term):
    before = current_policy()
    UrlRule.objects.create(pattern="a.example")
    assert current_policy().version > before.version
    assert current_policy().rules.matcher is before.rules.matcher


def test_an_empty_threshold_means_never(term):
    Category.objects.update(block_at=None)
    assert current_policy().rules.thresholds["trial"].block == math.inf


def test_the_newest_meaning_model_is_in_force():
    MeaningModel.objects.create(data=b"older")
    newer = MeaningModel.objects.create(data=b"newer")
    assert current_policy().rules.meaning_model == b"newer"
    newer.delete()
    assert current_policy().rules.meaning_model == b"older"


def test_a_request_keeps_one_version_and_the_next_sees_the_edit(term):
    with one_policy_version():
        assert verdict() == "block"
        term.delete()
        assert verdict() == "block"
    with one_policy_version():
        assert verdict() == "allow"
