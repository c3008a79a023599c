import base64
import ssl
from datetime import UTC, datetime
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from backend.policy.models import Category, UrlRule
from backend.sources.fetching import FetchRefused, fetch_draft
from backend.sources.web import download
from backend.sources.web.pictures import MAX_PICTURES
from tests.loopback import Site, html, reply

pytestmark = pytest.mark.django_db


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def certificate(tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    validity = datetime(2020, 1, 1, tzinfo=UTC), datetime(2100, 1, 1, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *validity)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "site.pem").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + private)
    return tmp_path / "site.pem"


def test_a_link_is_followed_to_its_page_and_pictures(site):
    inline = base64.b64encode(b"x" * 900).decode()
    pictures = f'<img src="a.png"><img src="gone.png"><img src="huge.png"><img src="data:image/png;base64,{inline}">'
    site.routes = {
        "/old": reply(301, Location="/new?utm_source=x"),
        "/new": html(text=f"絵です。{pictures}"),
        "/a.png": b"picture",
        "/huge.png": reply(200, "", Content_Length=2**30),
    }
    draft = fetch_draft(f"{site.url}/old", allow_private=True)
    assert (draft.url, draft.text) == (f"{site.url}/new", "絵です。")
    assert [picture.data or picture.error for picture in draft.pictures] == [
        b"picture",
        "it answered 404",
        "it is larger than 5 MB",
        b"x" * 900,
    ]


def test_only_so_many_pictures_are_fetched(site):
    site.routes = {"/": html(text="絵です。" + "".join(f'<img src="{n}.png">' for n in range(50)))}
    fetch_draft(site.url, allow_private=True)
    assert len(site.asked()) == 1 + MAX_PICTURES


def test_a_private_address_is_refused_before_any_request(site):
    with pytest.raises(FetchRefused, match="not public"):
        fetch_draft(site.url)
    assert site.hits == []


@pytest.mark.parametrize(
    ("routes", "reason"),
    [
        ({}, "answered 404"),
        ({"/": reply(302, Location="/")}, "redirects more than 5 times"),
        ({"/": reply(302, Location="/bad")}, "blacklist"),
        ({"/": reply(200, "%PDF", Content_Type="application/pdf")}, "not a web page"),
        ({"/": html(head="<meta name=robots content=noindex>")}, "not to be indexed"),
        ({"/": html(), "/robots.txt": "User-agent: *\nDisallow: /"}, "robots.txt forbids"),
    ],
)
def test_a_refusal_names_its_reason(site, routes, reason):
    UrlRule.objects.create(pattern=f"{site.url}/bad", scope="exact", category=Category.objects.create(name="trial"))
    site.routes = routes
    with pytest.raises(FetchRefused, match=reason):
        fetch_draft(site.url, allow_private=True)
    assert "/bad" not in site.asked()


def test_tls_is_verified(certificate, monkeypatch):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    with Site(tls) as site:
        site.routes = {"/": html(text="届きました。")}
        with pytest.raises(FetchRefused, match="certificate could not be verified"):
            fetch_draft(site.url, allow_private=True)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        monkeypatch.setattr(download, "tls_context", download.tls_context.__wrapped__)
        assert fetch_draft(site.url, allow_private=True).text == "届きました。"
