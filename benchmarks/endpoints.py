"""Each endpoint's median on the news corpus, in units of a stock OpenSearch's word search with highlights."""

import random
import re
from collections import Counter, defaultdict
from functools import partial
from statistics import median
from urllib.parse import quote

from benchmarks.harness import argument_parser, milliseconds, read
from benchmarks.peer import peer_index
from tests.installation import Client, installation

_WORD = re.compile("(?<![一-鿿])[一-鿿]{2}(?![一-鿿])")
_COMMON_WORDS = 1500


def paths(word: str, page: int) -> dict[str, str]:
    by_word = ("search", "search/related-words", "search/senses", "sentences", "collocations")
    return {name: f"{name}?q={quote(word)}" for name in by_word} | {
        "search/completions": f"search/completions?q={quote(word[0])}",
        "lookup": f"lookup?at=0&text={quote(word + 'について話した。')}",
        "pages/{id}": f"pages/{page}",
        "pages/{id}/similar": f"pages/{page}/similar",
    }


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("port", type=int, help="of an OpenSearch on loopback")
    parser.add_argument("--words", type=int, default=160, help="the first half only warms both up")
    options = parser.parse_args()
    source = options.data / "text/livedoor.jsonl.gz"
    corpus = read(source)
    counts = Counter(word for page in corpus[::5] for word in sorted(set(_WORD.findall(page["text"]))))
    words = random.Random(0).sample([word for word, _ in counts.most_common(_COMMON_WORDS)], options.words)
    peer, units, times = Client(options.port), [], defaultdict(list)
    with installation() as product:
        product.run("ingest", source)
        with peer_index(options.port, corpus) as ask_peer, product.serving() as client:
            for word in words:
                if not (results := client.search(word)):
                    continue
                units.append(milliseconds(partial(ask_peer, peer, word)))
                for name, path in paths(word, results[0]["id"]).items():
                    times[name].append(milliseconds(partial(client.call, f"/api/v1/{path}")))
    unit = median(units[len(units) // 2 :])
    print(f"one unit: {unit:.1f} ms")
    for name, each in times.items():
        print(f"{name}: {median(each[len(each) // 2 :]) / unit:.1f} units")


if __name__ == "__main__":
    main()
