"""The essay check on 500 texts of 2,000 characters: its speed, and how well it finds disguised copies."""

import csv
import os
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from analysis.sentences import sentence_spans
from analysis.tokens import analyse
from benchmarks.harness import argument_parser, percentile, read
from tests.installation import Installation, Row, installation

ESSAYS, LENGTH, COPIES, PAGES = 500, 2000, 20, 300
RANDOM = random.Random(0)

Sentences = list[str]


def sentences_of(text: str) -> Sentences:
    return [text[start:end] for start, end in sentence_spans(text)]


def shuffled(sentences: Sentences) -> Sentences:
    return RANDOM.sample(sentences, len(sentences))


def reworded(sentence: str) -> str:
    """Replaces about one content word in five."""
    analysis = analyse(sentence)
    return "".join(
        "何某" if word.is_content and RANDOM.random() < 0.2 else sentence[start:end]
        for word, start, end in analysis.tokens()
    )


def half(sentences: Sentences) -> Sentences:
    return sentences[: len(sentences) // 2]


def inserted(passage: Sentences, own: Sentences) -> Sentences:
    place = RANDOM.randrange(len(own))
    return own[:place] + passage + own[place:]


DISGUISES: dict[str, Callable[[Sentences, Sentences], Sentences]] = {
    "shuffled": lambda source, own: shuffled(source),
    "padded": lambda source, own: shuffled(source + own),
    "reworded": lambda source, own: shuffled([*map(reworded, source), *own]),
    "half": lambda source, own: shuffled(half(source) + half(own)),
    "paragraph": lambda source, own: inserted(source[5:11], own),
}


def write_docx(path: Path, sentences: Sentences) -> None:
    body = "".join(f"<p><r><t>{escape(sentence)}</t></r></p>" for sentence in sentences)
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", '<r><r Type="/officeDocument" Target="word/document.xml"/></r>')
        archive.writestr("word/document.xml", f"<document><body>{body}</body></document>")


def check(product: Installation, label: str, *arguments: object) -> dict[str, Row]:
    started, before = time.perf_counter(), os.times()
    table = product.run("check_essays", *arguments)
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    print(f"{label}: {time.perf_counter() - started:.1f} s, CPU {cpu:.1f} s")
    return {row["essay"].removesuffix(".docx"): row for row in csv.DictReader(table.lstrip("\ufeff").splitlines())}


def make_class(texts: list[str], pages: list[str]) -> dict[str, Sentences]:
    unused, sources = map(sentences_of, texts), map(sentences_of, pages)
    essays = {}
    for kind, disguise in DISGUISES.items():
        for number in range(COPIES):
            essays[f"original-{kind}-{number}"] = original = next(unused)
            essays[f"{kind}-{number}"] = disguise(original, next(unused))
            essays[f"web-{kind}-{number}"] = disguise(next(sources), next(unused))
    return essays | {f"honest-{number}": next(unused) for number in range(ESSAYS - len(essays))}


def print_quality(rows: dict[str, Row]) -> None:
    def figures(prefix: str, column: str) -> list[float]:
        return [float(row[column] or 0) for name, row in rows.items() if name.startswith(prefix)]

    for kind in DISGUISES:
        paired = sum(rows[f"{kind}-{n}"]["shared_with"] == f"original-{kind}-{n}.docx" for n in range(COPIES))
        traced = sum(share > 0.02 for share in figures(f"web-{kind}", "web"))
        cosine, shared = (statistics.median(figures(f"original-{kind}", column)) for column in ("cosine", "shared"))
        print(f"{kind}: paired {paired}/{COPIES}, cosine {cosine:.2f}, shared {shared:.0%}; traced {traced}/{COPIES}")
    for column in ("cosine", "shared", "web"):
        honest = figures("honest", column)
        print(f"honest {column}: median {statistics.median(honest):.3f}, p95 {percentile(honest, 0.95):.3f}")


def main() -> None:
    stories = read(argument_parser(__doc__).parse_args().data / "text/aozora.jsonl.gz")
    one_edition = {story["title"]: story["text"][:LENGTH] for story in stories if len(story["text"]) >= LENGTH}
    texts = shuffled(list(one_edition.values()))
    with installation() as product:
        pages = [{"url": f"https://site.example/{n}", "title": "", "text": texts[n]} for n in range(PAGES)]
        product.run("ingest", product.file_of(pages), "--prepare-later")
        (folder := product.folder / "essays").mkdir()
        for name, sentences in make_class(texts[PAGES:], texts[:PAGES]).items():
            write_docx(folder / f"{name}.docx", sentences)
        check(product, "within the class", folder, "--no-corpus")
        print_quality(check(product, "with the corpus", folder))


if __name__ == "__main__":
    main()
