from datetime import UTC, date, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from backend.corpus.models import Page
from backend.corpus.transitions import set_link_evidence
from backend.intake.draft import Draft
from backend.intake.pipeline import make_searchable, take_in
from backend.policy.models import VouchedSite
from backend.search.find import Filters, Options, search, understand
from backend.search.sentences import matching_sentences

FILLER = "朝は晴れて、昼から風が強くなった。町の人は窓を閉めて家の中で過ごした。"


def ids(text, **options):
    return [result.page.id for result in search(text, Options(**options)).results]


def test_a_title_counts_for_more_than_the_text(publish):
    in_text = publish("春になると桜が咲く。", title="季節")
    in_title = publish("春になると花が咲く。", title="桜")
    assert ids("桜") == [in_title.id, in_text.id]


def test_a_page_that_mentions_a_word_in_passing_sinks_but_stays(publish):
    passing = publish("株価が下がり、銀行は金利を上げた。野球の話ではない。")
    about = publish("投手が好投し、打者が本塁打を放って試合に勝った。選手も監督も野球が好きだ。")
    assert ids("野球")[:2] == [about.id, passing.id]


def test_a_question_finds_the_sentence_that_answers_it(publish):
    publish("琵琶湖の周りには古い寺が多い。観光客は船で島へ渡る。", title="滋賀の旅")
    answer = publish("滋賀県は近畿地方にある。日本で最も大きい湖は琵琶湖である。冬は雪が降る。", title="滋賀県")
    best = search("日本で一番大きい湖はどこですか").results[0]
    assert (best.page.id, best.match) == (answer.id, "partial")
    assert best.snippet().text == "日本で最も大きい湖は琵琶湖である。"


def test_an_answer_deep_in_a_long_page_outranks_short_pages_with_less_of_it(publish):
    for place in ("山", "川", "森"):
        publish(f"{place}の近くに古い灯台がある。")
    long = publish(FILLER * 200 + "岬の灯台を設計したのは英国の技師である。" + FILLER * 200)
    best = search("岬の灯台を設計したのは誰ですか").results[0]
    assert best.page.id == long.id
    assert best.snippet().text == "岬の灯台を設計したのは英国の技師である。"


def test_words_far_apart_in_one_page_are_a_full_match(publish):
    publish("灯台がある。" + FILLER * 200 + "富士山が見える。")
    assert [result.match for result in search("灯台 富士山").results] == ["full"]


def test_a_long_sentence_is_cut_around_its_match(publish):
    VouchedSite.objects.create(prefix="https://site.example/")  # or this would be junk
    publish("とても" * 100 + "灯台" + "がとても" * 30 + "高い。")
    snippet, [(start, end)] = search("灯台").results[0].snippet()
    assert len(snippet) <= 160
    assert snippet[start:end] == "灯台"


def test_an_off_topic_page_that_shares_one_word_with_a_question_is_dropped(publish):
    publish("銀行は金利を引き上げ、株価と為替が動いた。金融の記録である。")
    baseball = publish("投手は三振を奪い、試合に勝った。")
    assert ids("野球の投手が一試合で奪った三振の最多記録は何個ですか") == [baseball.id]


@pytest.mark.parametrize(
    "question",
    [
        "毎年六月～七月に続く雨の多い季節を何と呼びますか。",
        "日本で雨の多い“じめじめの季節”を何と呼ぶか知っていますか。",
    ],
)
def test_a_sentence_that_no_page_holds_is_asked_again_without_its_syntax(publish, question):
    page = publish("日本では、雨の多い季節を梅雨と呼びます。")
    assert [(result.page.id, result.match) for result in search(question).results] == [(page.id, "partial")]
    assert search('"日本で雨の多いじめじめの季節を何と呼ぶか知っていますか"').results == []


def test_a_page_is_related_to_its_tags(publish):
    tale = publish("大きな桃が川を流れてきました。", tags="昔話\n川")
    publish("電車に乗りました。", tags="昔話の里めぐり")
    assert [(result.page.id, result.match) for result in search("昔話").results] == [(tale.id, "related")]
    assert search("昔話 -桃").results == []


def test_few_matches_are_followed_by_related_pages(publish):
    close = publish("投手が好投し、打者が本塁打を放って、球団はリーグで優勝した。")
    publish("鍋に水を入れ、野菜を煮る。")
    assert [(result.page.id, result.match) for result in search("野球").results] == [(close.id, "related")]


def test_copies_show_as_one_result_that_lists_the_others(publish):
    copies = {publish("灯台の光は遠くの船からもよく見える。", title="灯台").id for _ in range(3)}
    [result] = search("灯台").results
    assert {result.page.id, *(version.id for version in result.versions)} == copies


def test_the_version_that_fits_the_filters_is_the_one_shown(publish):
    hard, easy = publish("灯台の建設は困難を極めた。"), publish("灯台は高いです。")
    Page.objects.update(group=hard.id)
    assert hard.level < easy.level
    assert ids("灯台", filters=Filters(levels=frozenset({easy.level}))) == [easy.id]
    assert ids("灯台", filters=Filters(levels=frozenset({hard.level}))) == [hard.id]


def test_kana_that_is_nearly_always_written_as_kana_finds_no_rare_homophone(publish):
    rare = publish("版画を刷る。")
    assert ids("する") == [rare.id]
    take_in([Draft(f"https://a.example/{n}", "", f"{n}時に仕事をする。") for n in range(21)])
    make_searchable()
    assert rare.id not in ids("する", limit=50)


def test_of_spellings_that_share_a_lemma_the_typed_one_comes_first(publish):
    held, curbed = publish("手で押さえた。"), publish("今年は新しい店の家賃をできるだけ低く抑えた。")
    assert (ids("抑える"), ids("押さえる")) == ([curbed.id, held.id], [held.id, curbed.id])


def test_a_reading_finds_the_words_that_are_usually_read_so_first(publish):
    for number in range(3):
        publish(f"{number}時に机の上を見た。")
    paper = publish("私は白い紙に絵をかいた。")
    assert ids("かみ")[0] == paper.id
    assert search("かみ").searched_for == "紙"


def test_a_reading_is_taken_in_its_usual_sense(publish):
    for number in range(4):
        publish(f"{number}月に結婚する。")
    both = publish("床に血痕がある。二人は結婚した。")
    assert understand("けっこん").lemmas == ("結婚",)
    assert [each.snippet().text for each in search("けっこん").results if each.page.id == both.id] == [
        "二人は結婚した。"
    ]


def test_a_name_that_pages_write_in_kana_is_not_respelled(publish):
    publish("なでしこジャパンが勝った。撫子の花が咲く。")
    assert search("なでしこジャパン").searched_for == "なでしこジャパン"


def test_filters_and_sorts(publish):
    old = publish("猫がいる。", url="https://b.example/", written_at=datetime(2001, 1, 1, tzinfo=UTC))
    new = publish("庭に大きな猫が二匹いる。", url="https://www.a.example/", written_at=datetime(2020, 1, 1, tzinfo=UTC))
    assert ids("猫", sort="newest") == ids("猫", sort="longest") == ids("猫", sort="site") == [new.id, old.id]
    assert ids("猫", sort="oldest") == ids("猫", sort="shortest") == [old.id, new.id]
    assert ids("猫", filters=Filters(since=date(2010, 1, 1))) == ids("猫", filters=Filters(min_length=6)) == [new.id]
    assert ids("猫", filters=Filters(until=date(2001, 1, 1))) == ids("猫", filters=Filters(max_length=5)) == [old.id]
    assert ids("猫 site:a.example") == ids("", filters=Filters(sites=("a.example",))) == [new.id]


def test_the_order_is_the_same_whatever_the_page_size(db):
    take_in([Draft(f"https://a.example/{n}", "", f"{n}番の猫は{'よく' * (n % 7)}眠る。") for n in range(70)])
    make_searchable()
    by_sevens = [page for offset in range(0, 70, 7) for page in ids("猫", offset=offset, limit=7)]
    assert by_sevens == ids("猫", limit=50) + ids("猫", offset=50, limit=50)
    assert len(set(by_sevens)) == 70
    assert search("猫", Options(offset=60, limit=9)).has_more
    assert not search("猫", Options(offset=60, limit=10)).has_more


@pytest.mark.parametrize("evidence", [(1.0, ""), (0.0, "灯台の案内")])
def test_links_break_a_tie(publish, evidence):
    publish("北の灯台を見た。")
    linked = publish("南の灯台を見た。")
    set_link_evidence({linked.id: evidence})
    make_searchable()
    assert ids("灯台")[0] == linked.id


def test_anchor_text_alone_is_no_match(publish):
    set_link_evidence({publish("海を見た。").id: (0.0, "灯台")})
    make_searchable()
    assert all(result.match == "related" for result in search("灯台").results)


def test_matching_sentences_have_the_whole_query(publish):
    publish("うちの猫はよく走った。犬もよく走ります。猫はよく寝ます。黒い猫が走る。")
    found = [
        (each.sentence.text, each.sentence.highlights)
        for each in matching_sentences("猫 走る", understand("猫 走る"), Filters())
    ]
    assert found == [("黒い猫が走る。", [(2, 3), (4, 6)]), ("うちの猫はよく走った。", [(3, 4), (7, 10)])]


def test_any_text_is_a_query_whose_highlights_lie_in_their_snippets(publish):
    publish("㍿山田の猫は、ﾊﾟﾝしか食べちゃわない…。\n「C++」を 3つ ＡＢＣ！", title="猫\nの話")
    pieces = [
        *'猫㍿"-〜~ 　…。「+3aーっん\u200b\u3099\n\\*(',
        "site:",
        "しか",
        "ない",
        "株式",
        "しまう",
        "neko",
        "パン",
        "图",
    ]

    @settings(max_examples=300, suppress_health_check=list(HealthCheck))
    @given(st.lists(st.sampled_from(pieces) | st.characters(), max_size=6).map("".join))
    def check(text):
        for result in search(text).results:
            snippet, highlights = result.snippet()
            assert snippet in result.page.text
            assert all(0 <= start < end <= len(snippet) for start, end in highlights)

    check()


def test_sentence_banks_give_examples_but_no_pages_unless_asked(publish):
    story, example = (
        publish("猫が庭で寝ている。"),
        publish("私は猫が好きだ。", url="https://tatoeba.org/ja/sentences/show/1"),
    )
    assert (ids("猫"), ids("猫 site:tatoeba.org")) == ([story.id], [example.id])
    assert {each.sentence.page.id for each in matching_sentences("猫", understand("猫"), Filters())} == {
        story.id,
        example.id,
    }


def test_an_untitled_answer_is_about_what_it_opens_with(publish):
    publish("古紙は、資源ごみの収集日に出す。")
    answer = publish("資源ごみの収集日は、古紙も出す。")
    assert ids("資源ごみの収集日はいつか教えてください")[0] == answer.id


def test_an_untitled_page_that_opens_with_a_word_leads_those_that_reach_it_late(publish):
    late = publish("市内の体育館や公民館では、一時利用を受け付けています。", title="")
    opens = publish("一時利用とは、市内の体育館や公民館を一日だけ借りる制度です。", title="")
    assert ids("一時利用") == [opens.id, late.id]


@pytest.mark.parametrize(
    ("question", "answer", "homophone"),
    [
        ("マルタ会談はいつ", "マルタで首脳の会談が開かれたのは1989年だ。", "丸太の小屋で会談を開いた。丸太は太い。"),
        ("切符はいくら", "電車の切符は200円だ。いくら安くても、いくら早くても乗らない。", "イクラと切符を買った。"),
    ],
)
def test_a_kana_word_of_a_question_is_not_taken_for_its_homophone(publish, question, answer, homophone):
    wanted = publish(answer)
    publish("いくら待ってもバスは来ない。")
    publish(homophone)
    assert ids(question)[0] == wanted.id


def test_a_synonym_stands_in_for_a_word_of_the_question(publish):
    publish("講座の申し込みの受付は、毎週月曜日に事務室で行います。", title="")
    answer = publish("講座の申し込みの費用は、教材を含めて事務室で払います。", title="")
    assert ids("講座の申し込みの料金を払いたいのですが")[0] == answer.id


def test_a_question_gets_the_kind_of_answer_that_it_asks_for(publish):
    price = publish("動物園の入場券は、大人も子供も500円です。", title="動物園")
    date = publish("動物園の入場券は、4月1日から売り出します。", title="動物園")
    assert ids("動物園の入場券はいくらですか")[0] == price.id
    assert ids("動物園の入場券はいつからですか")[0] == date.id


def test_grammar_that_can_be_marked_comes_before_grammar_in_a_title(publish):
    in_title = publish("新しい部品に替えた。", title="交換したものの直らない")
    in_text = publish(FILLER + "部品は交換したものの、まだ直らない。")
    assert ids("〜ものの") == [in_text.id, in_title.id]


def test_a_passage_that_clearly_leads_is_shown_by_its_best_sentence_without_a_close_reading(publish, monkeypatch):
    answer = publish(
        "この町には古い港がある。岬の灯台は明治時代にフランスの技師が設計した。今は公園になっている。", title="港町"
    )
    for text in ("明治時代の学校は木造だった。", "フランスの料理を食べた。", "家を設計する仕事は楽しい。"):
        publish(text)
    monkeypatch.setattr("backend.search.ranking.model.measure_quickly", lambda *arguments: 1 / 0)
    first = search("明治時代に岬の灯台を設計した技師は誰ですか").results[0]
    assert (first.page.id, first.fit_snippet().text) == (answer.id, "岬の灯台は明治時代にフランスの技師が設計した。")
