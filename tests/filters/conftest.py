import pytest

from filters.chain import Rules
from filters.weighing import DEFAULT_THRESHOLDS
from lexicons.sensitive.matcher import Matcher
from lexicons.sensitive.starter import starter_terms


@pytest.fixture(scope="session")
def starter_rules():
    return Rules(Matcher(starter_terms()), DEFAULT_THRESHOLDS)
