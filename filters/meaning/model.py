"""All that the meaning stage has learned, as it is stored."""

import io
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from analysis.semantic.space import frozen_space
from filters.meaning.categories import Categories
from filters.meaning.classifier import Classifier

SHIPPED_MODEL = Path(__file__).with_name("model.npz")


@dataclass(frozen=True)
class Model:
    classifier: Classifier
    categories: Categories

    @classmethod
    def from_bytes(cls, data: bytes) -> "Model":
        with np.load(io.BytesIO(data)) as arrays:
            if arrays["space"] != frozen_space().version:
                raise ValueError("the meaning model belongs to another latent space: run retrain --restore")
            return cls(
                Classifier(arrays["weights"].astype(np.float32), float(arrays["bias"])),
                Categories(arrays["names"].tolist(), arrays["vectors"], arrays["centre"]),
            )

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez_compressed(
            buffer,
            weights=self.classifier.weights.astype(np.float16),
            bias=self.classifier.bias,
            names=self.categories.names,
            vectors=self.categories.vectors,
            centre=self.categories.centre,
            space=frozen_space().version,
        )
        return buffer.getvalue()


@lru_cache(maxsize=3)
def load_model(data: bytes | None) -> Model:
    """A retrained model, or for None the one that ships."""
    return Model.from_bytes(data or SHIPPED_MODEL.read_bytes())
