import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.sources.addresses import clean_url


@pytest.mark.parametrize(
    ("url", "clean"),
    [
        (" HTTP://A.Example.:80 ", "http://a.example/"),
        ("https://a.example:443/a/./b/../c#part", "https://a.example/a/c"),
        ("http://a.example/?utm_source=x&id=3&gclid=y", "http://a.example/?id=3"),
        ("http://a.example/a;jsessionid=1F?PHPSESSID=2", "http://a.example/a"),
        ("http://日本語.example/本 棚", "http://xn--wgv71a119e.example/%E6%9C%AC%20%E6%A3%9A"),
        ("http://a.example/%7euser/%2e%2e/?q=%96%7b%2f", "http://a.example/?q=%96%7B%2F"),
        ("http://[2001:DB8::1]:8080", "http://[2001:db8::1]:8080/"),
    ],
)
def test_an_address_has_one_spelling(url, clean):
    assert clean_url(url) == clean


@pytest.mark.parametrize(
    "url",
    [
        "ftp://a.example/",
        "javascript:go()",
        "//a.example",
        "http://",
        "http://me@a.example",
        "http://a b/",
        "http://a:x/",
    ],
)
def test_what_is_not_a_web_address_is_refused(url):
    with pytest.raises(ValueError, match=r"."):
        clean_url(url)


@given(
    st.lists(st.sampled_from(["/", ".", "..", "%", "%2e", "%41", "4", "1", "?", "&", "a", "本", " ", "utm_a=1"])).map(
        "".join
    )
)
def test_cleaning_twice_changes_nothing(rest):
    once = clean_url(f"http://a.example/{rest}")
    assert clean_url(once) == once
