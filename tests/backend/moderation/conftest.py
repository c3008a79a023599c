import pytest

from tests.staff import hire


@pytest.fixture
def user(db):
    return hire("first")


@pytest.fixture
def colleague(db):
    return hire("second")


@pytest.fixture
def held(add_term, publish):
    add_term("林檎", action="review")
    return publish("今日は青森の林檎を食べました。")
