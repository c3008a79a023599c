"""Draws the lines that `scale` prints, read from standard input, as an SVG of cost against size."""

import json
import sys
from collections.abc import Iterator

Series = dict[str, list[tuple[int, float]]]

WIDTH, HEIGHT, MARGIN = 300, 200, 50
COLOURS = ("#1f6feb", "#bc4c00", "#1a7f37", "#8250df")


def panel(title: str, series: Series, left: int) -> Iterator[str]:
    pages = max(x for points in series.values() for x, _ in points)
    top = 1.15 * max(y for points in series.values() for _, y in points)
    yield f'<g transform="translate({left},{MARGIN})"><text y="-20" font-weight="bold">{title}</text>'
    for share in (0, 0.5, 1):
        y = HEIGHT * (1 - share)
        yield f'<path d="M0 {y}H{WIDTH}" stroke="#ccc"/>'
        yield f'<text x="-6" y="{y + 4}" text-anchor="end">{top * share:.1f}</text>'
        yield f'<text x="{WIDTH * share}" y="{HEIGHT + 18}" text-anchor="middle">{pages * share:,.0f}</text>'
    yield f'<text x="{WIDTH / 2}" y="{HEIGHT + 36}" text-anchor="middle">pages</text>'
    for index, (colour, (name, points)) in enumerate(zip(COLOURS, series.items(), strict=False)):
        path = " ".join(f"{WIDTH * x / pages:.0f},{HEIGHT * (1 - y / top):.0f}" for x, y in points)
        yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
        yield f'<text x="{WIDTH + 10}" y="{16 * index + 12}" fill="{colour}">{name}</text>'
    yield "</g>"


def main() -> None:
    rows = [json.loads(line) for line in sys.stdin]
    ingest = {"": [(row["pages"], 1000 / row["pages_a_cpu_second"]) for row in rows]}
    searched = [row for row in rows if "search_cpu_ms" in row]
    searches = {
        kind: [(row["pages"], row["search_cpu_ms"][kind]) for row in searched] for kind in searched[0]["search_cpu_ms"]
    }
    size = f'width="{2 * WIDTH + 5 * MARGIN}" height="{HEIGHT + 2 * MARGIN}"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">')
    print(f'<rect {size} fill="white"/>')
    print(*panel("Ingest: CPU ms a page", ingest, MARGIN), sep="\n")
    print(*panel("Search: CPU ms a request", searches, WIDTH + 3 * MARGIN), "</svg>", sep="\n")


if __name__ == "__main__":
    main()
