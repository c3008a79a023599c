import pytest

from filters.findings import Finding, Stage
from filters.weighing import DEFAULT_THRESHOLDS, weigh


def hits(rules, apart, category="sexual"):
    return [
        Finding(Stage.LEXICON, category, 0.35, rule, None, "text", number * apart, number * apart + 2)
        for number, rule in enumerate(rules)
    ]


def test_a_page_that_keeps_coming_back_to_sex_is_held_but_never_blocked_for_that():
    assert weigh(hits("aaab", 300), DEFAULT_THRESHOLDS).verdict == "review"
    assert weigh(hits("ab" * 500, 20), DEFAULT_THRESHOLDS).verdict == "review"


@pytest.mark.parametrize(
    "findings",
    [hits("aab", 300), hits("aaaaaa", 100), hits("ab" * 50, 500), hits("aaab", 300, category="violence")],
    ids=["a few mentions", "one word, perhaps in another sense", "far apart in a long text", "a history of a war"],
)
def test_other_repeats_add_up_to_nothing(findings):
    assert weigh(findings, DEFAULT_THRESHOLDS).verdict == "allow"
