from tests.learners import API, block_term


def test_an_unchanged_page_is_a_304_until_it_is_blocked(client, publish):
    path = f"{API}/pages/{publish('森でベニテングタケを見ました。').id}"
    first = client.get(path, headers={"Accept-Encoding": "gzip"})
    assert (first["Content-Encoding"], first["Cache-Control"]) == ("gzip", "private, no-cache")

    assert client.get(path, headers={"If-None-Match": first["ETag"]}).status_code == 304
    block_term("ベニテングタケ")
    assert client.get(path, headers={"If-None-Match": first["ETag"]}).status_code == 404


def test_only_the_origins_in_the_setting_may_call_from_a_browser(client, settings):
    settings.CORS_ALLOWED_ORIGINS = ["https://app.example"]

    def allowed(origin):
        return client.get(f"{API}/nothing", headers={"Origin": origin}).get("Access-Control-Allow-Origin")

    assert allowed("https://app.example") == "https://app.example"
    assert allowed("https://other.example") is None
