"""Search over HTTP beside a stock OpenSearch, on JaQuAD: query by query, and then from 32 clients at once."""

import random
from functools import partial
from statistics import mean

from benchmarks.harness import argument_parser, crowd_times, milliseconds, percentile, read
from benchmarks.peer import peer_index
from tests.installation import Client, installation

CLIENTS = 32
TURNS = 3
TURN_SECONDS = 8


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("port", type=int, help="of an OpenSearch on loopback")
    parser.add_argument("--engine", default="tantivy", help="as YOMIBA_SEARCH")
    parser.add_argument("--questions", type=int, default=2000, help="the first half only warms both up")
    options = parser.parse_args()
    folder = options.data / "retrieval/jaquad"
    questions = [row["query"] for row in read(folder / "queries.jsonl.gz")]
    with installation(YOMIBA_SEARCH=options.engine) as product:
        product.run("ingest", folder / "corpus.jsonl.gz")
        with peer_index(options.port, read(folder / "corpus.jsonl.gz")) as ask_peer, product.serving() as client:
            peer = Client(options.port)
            pairs = [
                (milliseconds(partial(client.search, each)), milliseconds(partial(ask_peer, peer, each)))
                for each in random.Random(0).sample(questions, options.questions)
            ]
            for share in (0.5, 0.95):
                own, other = (percentile(times, share) for times in zip(*pairs[len(pairs) // 2 :], strict=True))
                print(f"p{share * 100:.0f}: {own:.1f} ms against {other:.1f} ms, {own / other:.2f} times")
            servers = ((client.port, Client.search), (options.port, ask_peer))
            turns = [
                [len(crowd_times(port, search, questions, CLIENTS, TURN_SECONDS)) for port, search in servers]
                for _ in range(1 + TURNS)  # the first warms every process up
            ]
    own, other = (mean(counts) / TURN_SECONDS for counts in zip(*turns[1:], strict=True))
    print(f"{CLIENTS} clients: {own:.0f} searches a second against {other:.0f}, {own / other:.2f} times")


if __name__ == "__main__":
    main()
