"""The yardstick: a stock OpenSearch with highlighting, on loopback."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tests.installation import Client, Row

Search = Callable[[Client, str], object]


@contextmanager
def peer_index(port: int, corpus: list[Row]) -> Iterator[Search]:
    peer, index = Client(port), f"/benchmark-{os.getpid()}"

    def search(client: Client, query: str) -> object:
        asked = json.dumps({"query": {"match": {"t": query}}, "highlight": {"fields": {"t": {}}}})
        status, answer = client.call(f"{index}/_search", asked, "POST")
        if status != 200:
            raise RuntimeError(f"OpenSearch answered {status}")
        return answer

    peer.call(index, json.dumps({"mappings": {"properties": {"t": {"type": "text", "analyzer": "cjk"}}}}), "PUT")
    try:
        rows = "".join('{"index":{}}\n' + json.dumps({"t": f"{row['title']} {row['text']}"}) + "\n" for row in corpus)
        if peer.call(f"{index}/_bulk?refresh=true", rows, "POST")[1]["errors"]:
            raise RuntimeError("OpenSearch refused the corpus")
        yield search
    finally:
        peer.call(index, method="DELETE")
