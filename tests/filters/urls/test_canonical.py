from contextlib import suppress
from ipaddress import IPv4Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from filters.urls.canonical import MAX_LENGTH, canonicalise

labels = st.from_regex(r"[a-z][a-z0-9]{0,8}", fullmatch=True)
hosts = st.lists(labels, min_size=2, max_size=4).map(".".join)
paths = st.lists(labels, max_size=4).map(lambda segments: "/" + "/".join(segments))
rubbish = st.lists(st.sampled_from([*"/\\.%?#@:[] \t25aF0x日。", "%2e", "%2F", "%25", "..", "http://"])).map("".join)


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("Example.COM", "http://example.com/"),
        ("  https://www..example.com.:8080/a/./b/../c//d#top ", "https://www.example.com:8080/a/c/d"),
        ("http://example.com/a\tb\r\nc", "http://example.com/abc"),
        ("http://example.com/%2541%20%23?q=%2F//&", "http://example.com/A%20%23?q=///&"),
        ("http://example.com/100%", "http://example.com/100%25"),
        ("http://example.com?", "http://example.com/?"),
        ("http://example.com/日本", "http://example.com/%E6%97%A5%E6%9C%AC"),
        ("http://日本語。ＪＰ/", "http://xn--wgv71a119e.jp/"),
        ("http://%E6%97%A5%E6%9C%AC%E8%AA%9E.jp/", "http://xn--wgv71a119e.jp/"),
        ("http://faß.example/", "http://xn--fa-hia.example/"),
        ("http://ex\u00adam\u200bple.com/", "http://example.com/"),
        ("http://a_b.日本/", "http://a_b.xn--wgv71a/"),
        ("http://0300.0.0x2.1/", "http://192.0.2.1/"),
        ("http://192.513/", "http://192.0.2.1/"),
        ("http://[::FFFF:192.0.2.1]/", "http://192.0.2.1/"),
        ("http://[2001:DB8:0::1]:80/", "http://[2001:db8::1]:80/"),
        ("http://999.1.1.1/", "http://999.1.1.1/"),
        (b"http://\x02\x81.example/", "http://%02%81.example/"),
    ],
    ids=repr,
)
def test_a_url_gets_one_spelling(written, canonical):
    assert str(canonicalise(written)) == canonical


@pytest.mark.parametrize(
    "disguise",
    [
        "http://good.example@bad.example/",
        "http://good.example%2F:x@y@bad.example/",
        "http://bad.example\\@good.example/",
        "http://bad.example#@good.example/",
        "http://bad.example?@good.example/",
        "https:\\\\bad.example",
        "http:bad.example",
        "http:///bad.example",
    ],
)
def test_the_host_is_the_one_a_browser_would_visit(disguise):
    assert canonicalise(disguise).host == "bad.example"


@pytest.mark.parametrize(
    "text",
    ["", "/path", "http://", "http://.../", "mailto:a@b.example", pytest.param("a" * (MAX_LENGTH + 1), id="too long")],
)
def test_text_without_a_host_is_refused(text):
    with pytest.raises(ValueError, match="URL"):
        canonicalise(text)


def test_escapes_are_undone_however_deeply_they_nest():
    assert canonicalise("example.com/%" + "25" * 10_000 + "41").path == "/A"


@given(st.one_of(rubbish, rubbish.map("http://a.example/".__add__), st.text(), st.binary()))
def test_canonicalising_twice_changes_nothing(text):
    try:
        once = canonicalise(text)
    except ValueError:
        return
    assert canonicalise(str(once)) == once


@given(st.text(st.characters()))
def test_the_canonical_form_is_printable_ascii(text):
    with suppress(ValueError):
        assert all("!" <= character <= "~" for character in str(canonicalise(text)))


@given(hosts, paths, st.randoms(use_true_random=False))
def test_disguises_do_not_change_a_url(host, path, random):
    def escaped(text):
        return "".join(random.choice([c, f"%{ord(c):02x}", f"%25{ord(c):02X}"]) for c in text)

    disguised = f"HTTP://someone@{escaped(host.upper())}./x/..//.{escaped(path)}#part"
    assert str(canonicalise(disguised)) == f"http://{host}{path}"


@given(st.integers(0, 2**32 - 1), st.sampled_from(["{:d}", "0x{:X}", "0{:o}"]))
def test_an_address_is_the_same_in_every_base(number, notation):
    assert canonicalise(notation.format(number)).host == str(IPv4Address(number))
