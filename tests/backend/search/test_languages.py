import pytest

from backend.search.find import Options, search, understand
from lexicons.thesaurus.table import Language

JA, EN, ZH = Language.JAPANESE, Language.ENGLISH, Language.CHINESE


def ids(found):
    return [result.page.id for result in found.results]


def marked(result):
    text, highlights = result.snippet()
    return [text[start:end] for start, end in highlights]


@pytest.mark.parametrize(
    ("typed", "text", "word"),
    [
        ("手机", "新しい携帯を買いました。", "携帯"),
        ("地鐵", "毎朝、地下鉄に乗る。", "地下鉄"),
        ("旅游", "京都は観光で有名です。", "観光"),
        ("重要的", "この点が重要だ。", "重要"),
        ("ghosts", "その寺には幽霊が出る。", "幽霊"),
        ("Libraries", "駅の前に図書館がある。", "図書館"),
        ("post office", "郵便局で切手を買った。", "郵便局"),
    ],
)
def test_a_word_finds_and_names_its_japanese(publish, typed, text, word):
    publish("手を洗って、机をふきました。")
    page = publish(text)
    found = search(typed, Options(language=ZH))
    assert (ids(found), found.searched_for, marked(found.results[0])) == ([page.id], word, [word])


@pytest.mark.parametrize(
    "question",
    [
        "Why did the government raise the tax on imported wine last year?",
        "政府去年为什么提高了进口葡萄酒的税？",
        "“政府去年为什么提高了进口葡萄酒的税？”",
        "政府去年為什麼提高了進口葡萄酒的稅？",
    ],
)
def test_a_whole_question_finds_the_sentence_that_answers_it(publish, question):
    publish("去年はワインをたくさん飲んだ。")
    publish("政府は新しい学校を建てた。")
    answer = publish("今日は晴れだ。政府は、国内の農家を守るために輸入ワインの税を上げた。")
    found = search(question)
    assert ids(found)[0] == answer.id
    assert found.results[0].snippet().text.startswith("政府は")
    assert {"政府", "輸入", "ワイン"} <= set(found.searched_for.split())


@pytest.mark.parametrize(
    ("typed", "own", "own_text", "japanese_text", "translation", "word"),
    [
        ("便宜", ZH, "この店の野菜は安い。", "客の便宜を図る。", "安い", "便宜"),
        ("工作", ZH, "父は毎日仕事に行く。", "敵の工作を見破った。", "仕事", "工作"),
        ("home", EN, "今日は早く家に着いた。", "先生は弟を褒め、兄を叱った。", "家", "ほめ"),
    ],
)
def test_the_learners_language_decides_the_order_and_the_other_is_offered(
    publish, typed, own, own_text, japanese_text, translation, word
):
    translated, japanese = publish(own_text), publish(japanese_text)
    found = search(typed, Options(language=own))
    assert (ids(found), found.searched_for) == ([translated.id, japanese.id], translation)
    assert (found.other.language, found.other.searched_for) == (JA, word)
    assert ids(search(typed, Options(language=own, query_language=JA))) == [japanese.id]
    assert ids(search(typed, Options(language=JA)))[0] == japanese.id


def test_a_japanese_word_is_not_taken_for_chinese_unasked(publish):
    cheap = publish("この店の野菜は安い。")
    found = search("便宜", Options(language=EN))
    assert [(result.page.id, result.match) for result in found.results] == [(cheap.id, "related")]
    convenience = publish("客の便宜を図る。")
    found = search("便宜", Options(language=EN))
    assert (ids(found), found.other) == ([convenience.id], None)


def test_the_other_reading_is_neither_offered_nor_named_from_a_blocked_page(publish, block_term):
    publish("この店の野菜は安い。")
    publish("ベニテングタケの客の便宜を図る。")
    assert search("便宜", Options(language=ZH)).other
    block_term("ベニテングタケ")
    assert search("便宜", Options(language=ZH)).other is None


@pytest.mark.parametrize("typed", ["人口問題", "大学生活", "春夏秋冬", "寫眞", "森鷗外", "寿司", "大丈夫", "toshokan"])
@pytest.mark.parametrize("learners", list(Language))
def test_japanese_stays_japanese_for_every_learner(db, typed, learners):
    assert understand(typed, learners).language == JA


def test_a_translation_that_is_a_word_of_its_own_comes_before_a_compound(publish):
    compound, own = publish("電気製品を買った。"), publish("新しい工場の製品を買った。")
    assert ids(search("产品")) == [own.id, compound.id]


def test_syntax_works_around_a_translation(publish):
    kept = publish("猫と「ひなたぼっこ」をした。", url="https://a.example/1")
    publish("猫と犬が「ひなたぼっこ」をした。", url="https://a.example/2")
    publish("猫が「ひなたぼっこ」をした。", url="https://b.example/1")
    publish("猫が鳴いた。", url="https://a.example/3")
    found = search('cat "ひなたぼっこ" -dog site:a.example', Options(language=EN))
    assert ids(found) == [kept.id]


def test_latin_letters_are_still_found_as_typed(publish):
    page = publish("Pythonでプログラムを書く。")
    assert ids(search("python", Options(language=EN))) == ids(search("Python プログラム")) == [page.id]


def test_an_english_word_may_stand_among_japanese_ones(publish):
    page = publish("東京のホテルに泊まった。")
    assert [(result.page.id, result.match) for result in search("東京 hotel").results] == [(page.id, "full")]


@pytest.mark.parametrize(
    ("typed", "japanese"),
    [
        ("电脑", ["パソコン"]),
        ("动漫", ["アニメ"]),
        ("简单的猫的故事", ["猫"]),
        ("简单的故事", ["物語"]),
        ("台风的时候该怎么办", ["台風"]),
        ("how to prepare for a job interview", ["準備", "面接"]),
        ("怎样才能睡得好", ["寝る", "いい"]),
        ("cooking at home", ["自炊"]),
        ("Mother-in-law", ["姑"]),
        ("self-defense lessons", ["自衛", "レッスン"]),
        ("what is the best way to swim", ["泳ぐ"]),
    ],
)
def test_a_query_is_put_as_japanese_would_put_it(db, typed, japanese):
    phrases = understand(typed, ZH).phrases
    assert len(phrases) == len(japanese)
    assert all(word in [form.written for form in phrase.forms] for word, phrase in zip(japanese, phrases, strict=True))


def test_a_chinese_compound_that_japanese_lacks_is_found_by_its_parts(publish):
    page = publish("毎日の生活で紙を節約しています。")
    assert ids(search("节约用纸", Options(language=ZH))) == [page.id]


def test_a_page_with_only_the_english_letters_comes_after_the_translation(publish):
    letters = publish("映画会社のFoxが、Foxの新作を出した。", title="Fox")
    animal = publish("森の奥で、小さな狐が油揚げを食べていたと伝えられている。")
    assert ids(search("fox", Options(language=EN, level=4))) == [animal.id, letters.id]
