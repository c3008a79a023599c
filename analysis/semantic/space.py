"""A vocabulary with each word's IDF and its direction in a latent semantic space."""

import hashlib
import io
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import accumulate, repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

FROZEN_SPACE = Path(__file__).with_name("frozen-space.npz")
NO_ROW = -1


class LatentSpace:
    """Words are lemmas, most common first. The rarest have an IDF but no vector."""

    def __init__(self, words: Sequence[str], idfs: NDArray[np.float16], codes: NDArray[np.int8]) -> None:
        self.words = words
        self._stored_idfs = idfs
        self._codes = codes
        self._rows = dict(zip(words, range(len(codes)), strict=False))
        self._idfs: dict[str, float] = dict(zip(words, idfs.tolist(), strict=True))
        self._row_idfs = np.append(idfs[: len(codes)], 0).astype(np.float32)
        self.max_idf = float(idfs.max(initial=1))

    @classmethod
    def from_vectors(cls, words: Sequence[str], idfs: NDArray[np.floating], vectors: Vector) -> "LatentSpace":
        """Only a vector's direction counts, so a byte for each dimension is enough."""
        peaks = np.abs(vectors).max(axis=1, keepdims=True, initial=1e-9)
        return cls(words, idfs.astype(np.float16), np.rint(vectors / peaks * 127).astype(np.int8))

    @classmethod
    def from_bytes(cls, data: bytes) -> "LatentSpace":
        with np.load(io.BytesIO(data)) as arrays:
            return cls(arrays["words"].tobytes().decode().split("\0")[:-1], arrays["idfs"], arrays["codes"])

    def to_bytes(self) -> bytes:
        words = np.frombuffer("".join(f"{word}\0" for word in self.words).encode(), np.uint8)
        buffer = io.BytesIO()
        np.savez_compressed(buffer, words=words, idfs=self._stored_idfs, codes=self._codes)
        return buffer.getvalue()

    def __contains__(self, lemma: str) -> bool:
        """Whether the word has a vector."""
        return lemma in self._rows

    @property
    def dimensions(self) -> int:
        return int(self._codes.shape[1])

    @cached_property
    def version(self) -> str:
        """Changes whenever the space does. A model trained on embeddings records it."""
        return hashlib.sha256(self._stored_idfs.tobytes() + self._codes.tobytes()).hexdigest()[:12]

    @cached_property
    def _vectors(self) -> Vector:
        """Unit rows, and a last row of zeros that stands for every unknown word."""
        return unit(np.vstack([self._codes, np.zeros((1, self.dimensions), np.int8)]).astype(np.float32))

    def idf(self, lemma: str) -> float:
        """A word that was never seen counts as the rarest."""
        return self._idfs.get(lemma, self.max_idf)

    def weigh(self, lemmas: Iterable[str]) -> dict[str, float]:
        """The TF-IDF weight of each distinct word, with repeats counting by their logarithm."""
        idf, rarest = self._idfs.get, self.max_idf
        return {lemma: (1 + math.log(count)) * idf(lemma, rarest) for lemma, count in Counter(lemmas).items()}

    def row(self, lemma: str) -> int:
        return self._rows.get(lemma, NO_ROW)

    def vectors(self, lemmas: Iterable[str]) -> Vector:
        """A unit row for each word, or zeros for one without a vector."""
        return self._vectors.take(np.fromiter(map(self.row, lemmas), np.intp), axis=0)

    def embed(self, lemmas: Iterable[str]) -> Vector:
        """A text as a unit vector, so that a dot product is a cosine; zeros if no word of it is known."""
        return self.embed_rows(map(self._rows.get, lemmas, repeat(NO_ROW)))

    def embed_distinct(self, lemmas: Iterable[str]) -> Vector:
        """The same in half the time, for words of which none is repeated."""
        rows = np.fromiter(map(self._rows.get, lemmas, repeat(NO_ROW)), np.intp)
        return unit(self._row_idfs.take(rows).dot(self._vectors.take(rows, axis=0)))

    def embed_rows(self, word_rows: Iterable[int]) -> Vector:
        counts = Counter(word_rows)
        rows = np.fromiter(counts, np.intp)
        weights = (1 + np.log(np.fromiter(counts.values(), np.float32))) * self._row_idfs.take(rows)
        return unit(weights @ self._vectors.take(rows, axis=0))

    def embed_each(self, texts: Sequence[Sequence[str]]) -> Vector:
        """A row for each of many short texts that repeat no word."""
        rows = [each for text in texts for each in (NO_ROW, *map(self._rows.get, text, repeat(NO_ROW)))]
        weighted = self._vectors.take(rows, axis=0) * self._row_idfs.take(rows)[:, None]
        return unit(np.add.reduceat(weighted, list(accumulate((len(text) + 1 for text in texts[:-1]), initial=0))))

    def neighbours(self, lemma: str, count: int) -> list[tuple[str, float]]:
        """The words closest to this one with their cosines, closest first; none for an unknown word."""
        if lemma not in self:
            return []
        cosines = self._vectors[:-1] @ self._vectors[self._rows[lemma]]
        closest = np.argpartition(-cosines, min(count, len(cosines) - 1))[: count + 1]
        ranked = closest[np.argsort(-cosines[closest], kind="stable")]
        return [(self.words[row], float(cosines[row])) for row in ranked if self.words[row] != lemma][:count]


def unit(vectors: Vector) -> Vector:
    """Scale a vector, or each row of a matrix, to length 1. Zeros stay zeros."""
    if vectors.ndim == 1:  # the usual case, in fewer calls
        return vectors / max(math.sqrt(vectors.dot(vectors)), 1e-9)
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return vectors / np.maximum(lengths, np.float32(1e-9))[..., None]


@cache
def frozen_space() -> LatentSpace:
    """The space that ships. Verdicts rest on it, so it never follows the corpus."""
    return LatentSpace.from_bytes(FROZEN_SPACE.read_bytes())
