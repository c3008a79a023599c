import pytest
from hypothesis import given
from hypothesis import strategies as st

from filters.urls.canonical import canonicalise
from filters.urls.patterns import MAX_DEPTH, MAX_LABELS, Scope, matching_patterns, parse_pattern

urls = st.from_regex(r"https?://([a-cA0-9]{1,3}\.){1,3}(jp|日本)(/[a-c./%?&=;日 ]{0,12})?", fullmatch=True)


@pytest.mark.parametrize(
    ("rule", "url", "covered"),
    [
        ("b.example", "https://www.B.example:8443/x", True),
        ("*.b.example", "http://b.example/", True),
        ("b.example", "http://notb.example/", False),
        ("b.example", "http://b.example.org/", False),
        ("日本語.jp", "http://www.xn--wgv71a119e.jp/", True),
        ("https://b.example/blog/", "http://m.b.example/blog", True),
        ("b.example/blog", "http://b.example/x/../blog/1?page=2", True),
        ("b.example/blog", "http://b.example/blogger", False),
        ("b.example/view?id=1", "http://b.example/view?id=1&page=2", True),
        ("b.example/view?id=1", "http://b.example/view?id=12", False),
        ("b.example/?user=1", "http://b.example?user=1", True),
        ("b.example/#!/someone", "http://b.example/other", False),
        ("192.0.2.1", "http://0xC0000201/", True),
    ],
)
def test_a_rule_covers_whole_labels_and_whole_folders(rule, url, covered):
    assert (parse_pattern(rule) in matching_patterns(canonicalise(url))) == covered


@pytest.mark.parametrize("written", ["two words.example", "a.*.example", "a." * MAX_LABELS + "jp", "a.jp" + "/a" * 30])
def test_a_rule_that_could_never_match_is_refused(written):
    with pytest.raises(ValueError, match=r"domain name|at most"):
        parse_pattern(written)


def test_a_monstrous_url_costs_a_bounded_look_up_and_still_matches():
    patterns = matching_patterns(canonicalise("a." * 500 + "b.example" + "/x" * 500))
    assert len(patterns) <= MAX_LABELS * (MAX_DEPTH + 1) + 1
    assert parse_pattern("b.example/x") in patterns


@given(urls, st.sampled_from([None, *Scope]))
def test_a_rule_made_from_a_url_covers_it_and_survives_being_saved_again(url, scope):
    pattern = parse_pattern(url, scope)
    assert pattern in matching_patterns(canonicalise(url))
    assert parse_pattern(*pattern) == pattern
