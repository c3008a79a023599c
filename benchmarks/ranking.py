"""Ranking on questions, dictionary forms, long pages and topic queries, with and without the semantic analyser.

Every filter is on. Searches run in this process, so that the analyser can be switched off.
"""

import math
import os
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import mean
from unittest import mock

import django

from benchmarks.harness import argument_parser, read
from tests.installation import Row, installation

QUESTIONS = 3200
# Model-written: for each livedoor category, words that its articles are about and that others mention in passing.
TOPIC_QUERIES = {
    "sports-watch": "試合 選手 監督 代表 優勝 五輪 野球 サッカー",
    "movie-enter": "映画 公開 主演 作品 劇場 俳優 予告 物語",
    "smax": "スマートフォン 端末 アプリ 通信 搭載 機種 アップデート ドコモ",
    "it-life-hack": "パソコン ソフト ファイル 操作 ウイルス キーボード 設定 メモリー",
    "kaden-channel": "家電 節電 冷蔵庫 発売 エアコン 製品 掃除機 電力",
    "dokujo-tsushin": "結婚 独身 恋愛 友人 職場 男性 離婚 既婚",
    "peachy": "美容 肌 スイーツ コスメ 香り ダイエット レシピ クリスマス",
    "livedoor-homme": "転職 ゴルフ 年収 ビジネス 時計 クルマ スーツ 求人",
    "topic-news": "批判 発言 掲示板 韓国 報道 騒動 炎上 番組",
}


def ranked_urls(query: str, limit: int = 10) -> list[str]:
    from backend.search.find import Options, search

    return [result.page.url for result in search(query, Options(limit=limit)).results]


@contextmanager
def without_analyser() -> Iterator[None]:
    with (
        mock.patch("backend.search.relevance.TOPIC_WEIGHT", 0),
        mock.patch("backend.search.partial_matches.OFF_TOPIC", -math.inf),
    ):
        yield


def questions(corpus: list[Row], queries: list[Row]) -> str:
    urls = {page["id"]: page["url"] for page in corpus}
    sample = random.Random(0).sample(queries, min(len(queries), QUESTIONS))
    ranked = [ranked_urls(each["query"]) for each in sample]
    found = [[url in map(urls.get, each["relevant"]) for url in own] for each, own in zip(sample, ranked, strict=True)]
    return (
        f"R@1 {mean(any(each[:1]) for each in found):.3f}, R@10 {mean(map(any, found)):.3f}, "
        f"{mean(map(len, found)):.1f} results a question ({len(sample):,} questions)"
    )


def lemmas(corpus: list[Row], queries: list[Row]) -> str:
    ids = {page["url"]: page["id"] for page in corpus}
    found = [sum(ids[url] in each["relevant"] for url in ranked_urls(each["query"], 50)) for each in queries]
    return f"recall {mean(n / min(50, len(each['relevant'])) for n, each in zip(found, queries, strict=True)):.3f}"


def topics(corpus: list[Row], queries: list[Row]) -> str:
    category = {page["url"]: page["id"].rpartition("-")[0] for page in corpus}
    hits = [
        category[url] == name
        for name, words in TOPIC_QUERIES.items()
        for word in words.split()
        for url in ranked_urls(word)
    ]
    return f"P@10 {mean(hits):.3f}"


def half_as_articles(paragraphs: list[Row]) -> tuple[list[Row], list[Row]]:
    """Every other article is joined into one long page. Returns the pages, and each paragraph with its page's URL."""
    articles = defaultdict(list)
    for paragraph in paragraphs:
        articles[paragraph["title"]].append(paragraph)
    pages, placed = [], []
    for number, own in enumerate(articles.values()):
        if number % 2:
            pages += own
        else:
            pages.append(own[0] | {"text": "\n".join(each["text"] for each in own)})
            placed += [each | {"url": own[0]["url"]} for each in own]
    return pages, placed


def measure(name: str, data: Path) -> None:
    if name == "topics":
        pages = corpus = read(data / "text/livedoor.jsonl.gz")
        queries = []
    else:
        folder = data / "retrieval" / ("jsquad" if name == "long" else name)
        pages = corpus = read(folder / "corpus.jsonl.gz")
        queries = read(folder / "queries.jsonl.gz")
    if name == "long":
        pages, corpus = half_as_articles(corpus)
    with installation() as product:
        product.run("ingest", product.file_of(pages))
        os.environ.update(product.environment, DJANGO_SETTINGS_MODULE="backend.settings")
        django.setup()
        from backend.search.training import is_held_out

        asked = {page["id"] for page in corpus if name != "jaquad" or is_held_out(page["title"])}
        queries = [each for each in queries if each["relevant"][0] in asked]
        for label, setting in (("with the analyser", nullcontext), ("without", without_analyser)):
            with setting():
                print(f"{name}, {label}: {MEASURES[name](corpus, queries)}")


MEASURES: dict[str, Callable[[list[Row], list[Row]], str]] = {
    "jsquad": questions,
    "jaquad": questions,
    "long": questions,
    "lemma": lemmas,
    "topics": topics,
}

if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("measure", choices=MEASURES, help="jaquad asks only about articles kept out of training")
    options = parser.parse_args()
    measure(options.measure, options.data)
