"""How many of teachers' examples a search for their grammar point finds."""

from statistics import mean

from benchmarks.harness import argument_parser, read
from lexicons.grammar.lookup import points_asked
from tests.installation import installation


def report_recall(taught: list[dict[str, list[str]]]) -> None:
    """Each point's examples are a site of their own, and the search is for its form within that site."""
    pages = [
        {"url": f"https://p{number}.example/{index}", "title": "", "text": text}
        for number, point in enumerate(taught)
        for index, text in enumerate(point["examples"])
    ]
    with installation(YOMIBA_AUDIENCE="general") as product:
        product.run("ingest", product.file_of(pages))
        with product.serving() as client:
            queries = [
                f"〜{key} site:p{number}.example" for number, point in enumerate(taught) for key in point["keys"]
            ]
            found = {hit["url"] for query in queries for hit in client.search(query) if hit["match"] == "full"}
    held_out = tuple(f"https://p{number}.example/" for number in range(3, len(taught), 4))
    print(f"examples found: {mean(page['url'] in found for page in pages):.1%}")
    print(f"of every fourth, held out: {mean(p['url'] in found for p in pages if p['url'].startswith(held_out)):.1%}")
    known = mean(any(points_asked(f"〜{key}") for key in point["keys"]) for point in taught)
    print(f"points that the catalogue has: {known:.1%}")


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    report_recall(read(data / "grammar.jsonl.gz"))


if __name__ == "__main__":
    main()
