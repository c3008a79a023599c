from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import pytest
from django.utils import timezone

from backend.corpus import sweep as sweeping
from backend.corpus.audience import Audience
from backend.corpus.counts import count_pages
from backend.corpus.gate import admit
from backend.corpus.models import Page, Ruling
from backend.corpus.sweep import stale_pages, sweep
from backend.corpus.transitions import PageChangedError, rule_on, withdraw
from backend.intake.pipeline import list_page, make_searchable
from backend.policy.automatic import may_fetch
from backend.policy.categories import category_named
from backend.policy.current import Policy
from backend.policy.models import Category, Term, UrlRule
from backend.search.find import search
from filters.content import VISIBLE_FIELDS, Picture
from lexicons.sensitive.matcher import Matcher
from tests.drawings import encode, skin

TEXT = "週末は山を散歩して、ベニテングタケを見つけました。"


def is_shown(page):
    return page.id in admit([page.id], Audience.CHILDREN)


def test_a_page_comes_out_as_it_went_in(publish):
    written_at = datetime(2020, 5, 1, 12, tzinfo=UTC)
    page = publish(TEXT, title="山", ruby=((0, 2, "しゅうまつ"),), written_at=written_at)
    shown = admit([0, 2**70, page.id], Audience.CHILDREN)[page.id]
    assert (shown.text, shown.title, shown.ruby, shown.written_at) == (TEXT, "山", [(0, 2, "しゅうまつ")], written_at)


def test_a_new_term_hides_its_pages_before_any_sweep(publish, block_term):
    page, other = publish(TEXT), publish("海辺を散歩します。")
    block_term("ベニテングタケ")
    assert list(admit([page.id, other.id], Audience.CHILDREN)) == [other.id]
    assert [result.page.id for result in search("散歩").results] == [other.id]


def test_a_new_url_rule_hides_its_pages_before_any_sweep(publish):
    page = publish(TEXT, url="https://www.b.example/1")
    UrlRule.objects.create(pattern="b.example", category=Category.objects.create(name="trial"))
    assert not is_shown(page)


def test_a_term_outside_the_main_text_counts(publish, block_term):
    block_term("ベニテングタケ")
    assert not is_shown(publish("山を散歩しました。", aside="コメント：ベニテングタケ"))


SHOWING_THE_TERM = {
    "url": f"https://site.example/{quote('ベニテングタケ')}",
    "title": "ベニテングタケ",
    "text": TEXT,
    "site_name": "ベニテングタケの森",
    "author": "ベニテングタケ太郎",
    "tags": "山\nベニテングタケ",
    "translations": "en\tA ベニテングタケ.",
    "credit": "入力：ベニテングタケ",
    "licence": "ベニテングタケの許可による",
    "ruby": tuple((place, place + 1, letter) for place, letter in enumerate("ベニテングタケ")),
}


@pytest.mark.parametrize("field", VISIBLE_FIELDS)
@pytest.mark.parametrize("is_listed_first", [True, False])
def test_whatever_can_be_shown_is_screened(publish, block_term, field, is_listed_first):
    if is_listed_first:
        block_term("ベニテングタケ")
    page = publish(**{"text": "週末は山を散歩しました。", field: SHOWING_THE_TERM[field]})
    if not is_listed_first:
        assert hasattr(admit([page.id], Audience.CHILDREN)[page.id], field)
        block_term("ベニテングタケ")
    assert not is_shown(page)


def test_repeated_readings_are_all_read(publish, block_term):
    block_term("ぽこぽこだん")
    ruby = tuple((place, place + 1, reading) for place, reading in enumerate(["ぽこ", "ぽこ", "だん"]))
    assert not is_shown(publish("山川海を見ました。", ruby=ruby))


@pytest.mark.parametrize("url", ["https://a.example/best_toad-stool.html", "https://xn--nckif6cud.example/"])
def test_an_address_is_read_as_a_browser_shows_it(publish, block_term, url):
    block_term("toad stool")
    block_term("キノコダケ")
    assert not is_shown(publish("山を散歩しました。", url=url))


def test_removing_a_rule_brings_a_page_back(publish, block_term):
    term = block_term("ベニテングタケ")
    page = publish(TEXT)
    assert (page.state, page.causes[0]["evidence"], may_fetch(page.url)) == ("blocked", "ベニテングタケ", False)
    term.delete()
    assert is_shown(page)
    sweep()
    make_searchable()
    assert (len(search("散歩").results), may_fetch(page.url), stale_pages().count()) == (1, True, 0)


def test_an_error_at_the_gate_hides_the_page(publish, block_term, monkeypatch):
    page = publish(TEXT)
    block_term("カエンタケ")
    monkeypatch.setattr(Policy, "would_repeat", lambda *args: 1 / 0)
    monkeypatch.setattr(Policy, "rescreen", lambda *args: 1 / 0)
    assert not is_shown(page)


def test_an_error_at_the_gate_hides_no_other_page(publish, block_term, monkeypatch):
    broken, sound = publish(TEXT), publish("海辺を散歩します。")
    block_term("カエンタケ")
    rescreen = Policy.rescreen
    monkeypatch.setattr(Policy, "would_repeat", lambda *args: False)
    monkeypatch.setattr(Policy, "rescreen", lambda *args: 1 / 0 if args[1].text == TEXT else rescreen(*args))
    assert list(admit([broken.id, sound.id], Audience.CHILDREN)) == [sound.id]


def test_only_the_words_of_unfit_sentences_are_looked_out_for(publish, add_term):
    add_term("カエンタケ", weight=0.1)
    Term.objects.create(text="ドクツルタケ", category=category_named("hate"), weight=0.2)
    page = publish(f"{TEXT * 4}カエンタケには触らない。ドクツルタケは白い。")
    assert page.hit_words == "ドクツルタケ"
    shown = admit([page.id], Audience.CHILDREN)[page.id]
    assert shown.may_quote("カエンタケには触らない。")
    assert not shown.may_quote("ドクツルタケは白い。")


def test_a_sentence_that_is_mature_alone_is_quoted_to_general_readers_only(publish):
    Term.objects.create(text="ドクツルタケ", category=category_named("violence"), weight=0.2)
    page = publish(f"{TEXT * 4}ドクツルタケは白い。")
    assert page.hit_words == "\nドクツルタケ"
    quotable = {each: admit([page.id], each)[page.id].may_quote("ドクツルタケは白い。") for each in Audience}
    assert quotable == {Audience.CHILDREN: False, Audience.GENERAL: True}


def test_a_page_that_an_edit_does_not_concern_is_not_judged_again(publish, block_term, monkeypatch):
    block_term("カエンタケ")
    page, blocked = publish(TEXT), publish("森でカエンタケを見た。")
    block_term("ツキヨタケ")
    monkeypatch.setattr(Policy, "rescreen", lambda *args: 1 / 0)
    assert list(admit([page.id, blocked.id], Audience.CHILDREN)) == [page.id]
    assert [sweep(), stale_pages().count()] == [2, 0]


def test_no_text_is_searched_for_terms_after_an_edit_of_url_rules(publish, monkeypatch):
    page, stopped = publish(TEXT), publish("海辺を散歩します。", url="https://b.example/")
    UrlRule.objects.create(pattern="b.example")
    monkeypatch.setattr(Matcher, "scan", lambda *args: 1 / 0)
    assert list(admit([page.id, stopped.id], Audience.CHILDREN)) == [page.id]


def test_a_new_term_still_counts_after_a_later_edit_of_url_rules(publish, block_term):
    page = publish(TEXT)
    block_term("ベニテングタケ")
    UrlRule.objects.create(pattern="b.example")
    assert not is_shown(page)


def test_long_pages_are_swept_first(publish, block_term):
    short, _ = publish(TEXT), publish("".join(f"{day}日目も山を散歩しました。" for day in range(1000)))
    block_term("カエンタケ")
    assert (sweep(), list(stale_pages())) == (1, [short.id])


def test_a_sweep_that_confirms_a_verdict_records_its_grounds_and_leaves_the_index_alone(publish):
    page = publish(TEXT)
    Category.objects.create(name="trial", review_at=0.5)
    sweep()
    swept = Page.objects.get()
    assert swept.grounds not in ("", page.grounds)
    assert swept.revision == swept.indexed_revision == page.revision


def test_a_sibling_takes_the_place_of_a_hidden_first_page(publish):
    first, second = (publish(TEXT, url=f"https://{site}.example/") for site in "ab")
    assert (count_pages()["published"], count_pages()["duplicate"]) == (1, 1)
    UrlRule.objects.create(pattern=first.host)
    sweep()
    assert [(result.page.id, result.versions) for result in search("散歩").results] == [(second.id, [])]
    assert (count_pages()["published"], count_pages()["duplicate"]) == (1, 0)


def test_an_approval_survives_sweeps_and_recrawls_of_the_same_text(publish, block_term):
    block_term("ベニテングタケ")
    page = publish(TEXT)
    rule_on(page, Ruling.APPROVE)
    block_term("カエンタケ")
    sweep()
    assert is_shown(publish(TEXT, url=page.url, aside="新しいメニュー"))
    assert may_fetch(page.url)


def test_an_approval_covers_neither_new_text_nor_new_findings(publish, block_term):
    block_term("ベニテングタケ")
    edited, kept = publish(TEXT), publish("森で" + TEXT)
    for page in (edited, kept):
        rule_on(page, Ruling.APPROVE)
    assert not is_shown(publish(TEXT + "食べました。", url=edited.url))
    assert is_shown(kept)
    block_term("散歩")
    assert not is_shown(kept)


def test_a_ruling_ends_when_it_expires(publish):
    page = publish(TEXT)
    rule_on(page, Ruling.BLOCK, until=timezone.now() + timedelta(days=1))
    assert not is_shown(page)
    Page.objects.update(ruling_until=timezone.now())
    assert is_shown(page)
    assert [sweep(), sweep()] == [1, 0]
    assert Page.objects.get().state == "published"


def test_a_ruling_that_expires_on_a_withdrawn_page_does_not_stall_the_sweep(publish):
    page = publish(TEXT)
    rule_on(page, Ruling.BLOCK, until=timezone.now() + timedelta(days=1))
    withdraw([page.url])
    Page.objects.update(ruling_until=timezone.now())
    assert [sweep(), sweep()] == [1, 0]


def test_a_moderators_block_lasts_while_the_blocked_text_is_there(publish):
    page = publish(TEXT + "閲覧数10")
    rule_on(page, Ruling.BLOCK)
    assert not is_shown(publish(TEXT + "閲覧数11", url=page.url))
    assert is_shown(publish("このページは書き直しました。", url=page.url))


def test_an_approval_does_not_cover_another_comment_that_the_same_rule_stops(publish, block_term):
    block_term("カエンタケ")
    page = publish(TEXT, aside="カエンタケに注意。")
    rule_on(page, Ruling.APPROVE)
    assert is_shown(publish(TEXT, url=page.url, aside="新着。カエンタケに注意。"))
    assert not is_shown(publish(TEXT, url=page.url, aside="カ・エ・ン・タ・ケをどうぞ。"))


def test_a_ruling_on_a_page_that_has_changed_since_is_refused(publish):
    seen = publish(TEXT)
    publish(TEXT + "食べました。", url=seen.url)
    with pytest.raises(PageChangedError):
        rule_on(seen, Ruling.APPROVE)


@pytest.mark.parametrize("term", ["ベニテングタケ", "カエンタケ"])
def test_a_sweep_never_overwrites_a_recrawl(publish, block_term, monkeypatch, term):
    monkeypatch.setattr(sweeping, "unaffected_pages", lambda ids, policy: {})
    page = publish(TEXT)
    block_term(term)
    judge_all = sweeping.judge_all

    def recrawl_meanwhile(pages, policy):
        judge_all(pages, policy)
        Page.objects.update(revision=99, policy_version=-1, state="review")

    monkeypatch.setattr(sweeping, "judge_all", recrawl_meanwhile)
    sweep()
    page.refresh_from_db()
    assert (page.state, page.policy_version) == ("review", -1)


def test_a_withdrawn_page_is_hidden_until_it_is_fetched_again(publish, block_term):
    page = publish(TEXT)
    withdraw([page.url])
    block_term("カエンタケ")
    sweep()
    assert not is_shown(page)
    assert is_shown(publish(TEXT, url=page.url))


def test_a_learners_link_is_public_only_once_it_is_listed(publish):
    page = publish(TEXT, listed=False)
    assert (is_shown(page), page.id in admit([page.id], Audience.CHILDREN, unlisted=True), search("散歩").results) == (
        False,
        True,
        [],
    )
    assert count_pages().total() == 0
    list_page(page)
    make_searchable()
    assert [result.page.id for result in search("shuumatsu").results] == [page.id]
    publish(TEXT)
    assert count_pages()["duplicate"] == 1


def test_a_page_held_for_a_picture_stays_held_when_that_picture_fails_to_download(publish):
    address = "https://site.example/a.png"
    page = publish(TEXT, pictures=(Picture(address, encode(skin())),))
    assert page.state == "review"
    assert not is_shown(publish(TEXT, url=page.url, pictures=(Picture(address, error="it answered 503"),)))
    assert is_shown(publish(TEXT, url=page.url))
