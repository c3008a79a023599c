"""Chinese, English and grammar queries against Japanese questions, over HTTP on JaQuAD.

The kinds take turns, so that they share the machine's drift. No query is asked twice, and the first half only warms up.
"""

import random
import re
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.harness import argument_parser, milliseconds, read
from lexicons.grammar.catalogue import points
from lexicons.grammar.lookup import query_for
from tests.installation import installation

_QUERIES = 400
_LONGEST = 300


def queries_by_kind(data: Path) -> dict[str, list[str]]:
    def queries(name: str) -> list[str]:
        return [row["query"][:_LONGEST] for row in read(data / f"retrieval/{name}/queries.jsonl.gz")]

    return {
        "Japanese questions": queries("jaquad"),
        "grammar": list(map(query_for, points())),
        "Chinese words": queries("words-zh"),
        "English words": sorted(set(re.findall(r"\b[a-z]{4,}\b", " ".join(queries("news-en"))))),
        "Chinese sentences": queries("news-zh"),
        "English sentences": queries("news-en"),
    }


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    kinds, chance = queries_by_kind(data), random.Random(0)
    count = min(_QUERIES, *map(len, kinds.values()))
    turns = zip(*(chance.sample(queries, count) for queries in kinds.values()), strict=True)
    with installation() as product:
        product.run("ingest", data / "retrieval/jaquad/corpus.jsonl.gz")
        with product.serving() as client:
            times = [[milliseconds(partial(client.search, query)) for query in turn] for turn in turns]
    medians = list(map(median, zip(*times[count // 2 :], strict=True)))
    for kind, each in zip(kinds, medians, strict=True):
        print(f"{kind}: {each:.1f} ms, {each / medians[0]:.2f} times")


if __name__ == "__main__":
    main()
