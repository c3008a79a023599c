"""Any number of distinct pages, recombined from real texts."""

import random
from collections.abc import Iterator
from pathlib import Path

from analysis.batches import batched
from analysis.sentences import sentence_spans
from benchmarks.harness import read
from tests.installation import Row

SOURCES = ("retrieval/jaquad/corpus.jsonl.gz", "text/livedoor.jsonl.gz", "text/aozora.jsonl.gz")
SHORTEST = 300
NOVELS = "novels.example"
_SENTENCES_A_TEXT = 150
_STORIES_A_NOVEL = 20
_PAGES_A_NOVEL = 2_000


def recombined_pages(data: Path, count: int, seed: int = 0) -> Iterator[Row]:
    """Each page has sentences drawn at random from one source, and the title of the first one's text."""
    chance = random.Random(seed)
    pools = [_sentences(data / source) for source in SOURCES]
    for number in range(count):
        pool = pools[number % len(pools)]
        title, text = chance.choice(pool)
        while len(text) < SHORTEST:
            text += chance.choice(pool)[1]
        yield {"url": f"https://paper-{number % 200}.example/{seed}-{number}", "title": title, "text": text}


def with_novels(data: Path, count: int) -> Iterator[Row]:
    """The same, with a novel among every 2,000 while they last. Each is twenty stories, one after another."""
    stories = batched(read(data / "text/aozora.jsonl.gz"), _STORIES_A_NOVEL)
    for number, page in enumerate(recombined_pages(data, count)):
        if number % _PAGES_A_NOVEL == 0 and (novel := next(stories, None)):
            page |= {"title": novel[0]["title"], "text": "\n".join(story["text"] for story in novel)}
            page["url"] = f"https://{NOVELS}/{number}"
        yield page


def _sentences(path: Path) -> list[tuple[str, str]]:
    return [
        (page["title"], page["text"][start:end])
        for page in read(path)
        for start, end in sentence_spans(page["text"])[:_SENTENCES_A_TEXT]
        if page["text"][end - 1] == "。" and end - start <= 120
    ]
