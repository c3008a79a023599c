"""An ONNX image classifier, laid out as Hugging Face exports one: the model, its config and its preprocessor's."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from filters.pictures.decoding import Pixels

_CONFIGS = ("config.json", "preprocessor_config.json")
_MODELS = ("model.onnx", "onnx/model.onnx")
_DEFAULT_SIDE = 224


class UnusableClassifier(ValueError):
    pass


class Classifier:
    def __init__(self, folder: Path) -> None:
        import onnxruntime

        model = next((folder / name for name in _MODELS if (folder / name).is_file()), None)
        if model is None:
            raise FileNotFoundError(f"it holds no {' or '.join(_MODELS)}")
        config, self._preprocessor = (json.loads((folder / name).read_bytes()) for name in _CONFIGS)
        self.labels: list[str] = [config["id2label"][str(index)] for index in range(len(config["id2label"]))]
        self._independent = config.get("problem_type") == "multi_label_classification" or len(self.labels) == 1
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # work is spread over processes
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def probabilities(self, pixels: Pixels) -> dict[str, float]:
        (scores,) = self._session.run(None, {self._session.get_inputs()[0].name: self._prepare(pixels)})[0]
        if self._independent:
            scores = 0.5 + 0.5 * np.tanh(scores / 2)
        elif scores.min() < 0 or abs(scores.sum() - 1) > 1e-3:  # logits, unless the model ends in its own softmax
            scores = np.exp(scores - scores.max())
            scores /= scores.sum()
        return dict(zip(self.labels, scores.tolist(), strict=True))

    def score(self, pixels: Pixels, labels: Sequence[str]) -> float:
        """The probability that any of `labels` is true of the picture."""
        probabilities = self.probabilities(pixels)
        combine: Any = max if self._independent else sum
        return float(combine(probabilities[label] for label in labels))

    def _prepare(self, pixels: Pixels) -> Pixels:
        """The whole picture is squeezed in, where most preprocessors crop: its edges must be screened too."""
        settings = self._preprocessor
        size = (settings.get("do_center_crop") and settings.get("crop_size")) or settings.get("size", _DEFAULT_SIDE)
        sides = size if isinstance(size, dict) else {"shortest_edge": size}
        width, height = (sides.get(name) or sides["shortest_edge"] for name in ("width", "height"))
        rgb = cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA)[..., ::-1].astype(np.float32)
        if settings.get("do_rescale", True):
            rgb *= settings.get("rescale_factor", 1 / 255)
        if settings.get("do_normalize", True):
            rgb = (rgb - settings.get("image_mean", 0.5)) / settings.get("image_std", 0.5)
        return rgb.transpose(2, 0, 1)[None].astype(np.float32)


@lru_cache(maxsize=1)
def load_classifier(source: str) -> Classifier:
    """`source` is a folder or a hub name. Raises `UnusableClassifier`, naming the cause."""
    try:
        classifier = Classifier(model_folder(source))
        classifier.probabilities(np.zeros((8, 8, 3), np.uint8))
    except ImportError as error:
        raise UnusableClassifier(f"{error.name} is missing: install Yomiba with its [models] extra") from error
    except Exception as error:  # onnxruntime's errors have no narrower base
        cause = f"its configuration lacks {error}" if isinstance(error, KeyError) else error
        raise UnusableClassifier(f"{source} cannot be used as an ONNX image classifier: {cause}") from error
    return classifier


def model_folder(source: str) -> Path:
    if Path(source).is_dir():
        return Path(source)
    if Path(source).is_absolute() or source.startswith("."):
        raise FileNotFoundError("there is no such folder")
    from huggingface_hub import snapshot_download

    wanted = [*_CONFIGS, *_MODELS, *(f"{name}[._]data" for name in _MODELS)]
    return Path(snapshot_download(source, allow_patterns=wanted))
