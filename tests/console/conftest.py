import pytest

from backend.policy.models import Category
from console.roles import LEXICON_ADMINS, MODERATORS, OPERATORS
from tests.staff import hire, signed_in


@pytest.fixture
def editor(db):
    return signed_in(hire("editor", LEXICON_ADMINS))


@pytest.fixture
def moderator(db):
    return signed_in(hire("moderator", MODERATORS))


@pytest.fixture
def operator(db):
    return signed_in(hire("operator", OPERATORS))


@pytest.fixture
def category(db):
    return Category.objects.get_or_create(name="trial")[0]


@pytest.fixture
def held(add_term, publish):
    add_term("林檎", action="review")
    return publish("今日は青森の林檎を食べました。", title="おやつ")
