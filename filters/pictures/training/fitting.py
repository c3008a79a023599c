"""Fits the colour model, then the texture model on the cells that colour lets through."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from filters.pictures.decoding import Pixels
from filters.pictures.skin import SkinModel
from filters.pictures.skin_colour import ColourModel, Floats
from filters.pictures.texture import TextureModel, describe, to_cells
from filters.pictures.training.examples import COMPOSITE, PEOPLE, Photo, mark_skin, views

_VIEWS = {True: 24, False: 8}
_CELLS_PER_VIEW = 30
_PIXELS_PER_PERSON = 600
_HIDDEN = 12
_DECAY = 1e-3


def train(photos: Sequence[Photo], skin_pixels: Pixels) -> SkinModel:
    random = np.random.default_rng(0)
    marked = [
        (photo, mark_skin(photo) if photo.kind in PEOPLE else np.ones(photo.pixels.shape[:2], np.float32))
        for photo in photos
        if photo.kind != COMPOSITE
    ]
    marked = [(photo, marks) for photo, marks in marked if marks.any()]
    # The pixel set has no dark skin; the portraits supply it.
    people = [random.choice(p.pixels[marks > 0], _PIXELS_PER_PERSON) for p, marks in marked if p.kind in PEOPLE]
    colour = ColourModel.fit(np.concatenate([random.choice(skin_pixels, len(people) * _PIXELS_PER_PERSON), *people]))
    cells = [(_sample_cells(photo, marks, colour, random), photo.kind in PEOPLE) for photo, marks in marked]
    features = np.concatenate([rows for rows, _ in cells])
    is_skin = np.concatenate([np.full(len(rows), label) for rows, label in cells])
    return SkinModel(colour, _fit_network(features, is_skin, random))


def _sample_cells(photo: Photo, marks: Floats, colour: ColourModel, random: np.random.Generator) -> Floats:
    samples = []
    for pixels, marked in views(photo, marks, _VIEWS[photo.kind in PEOPLE], random):
        coloured = colour.mask(pixels)
        cells = describe(pixels, coloured)[to_cells(coloured * marked) > 0.7]
        samples.append(random.permutation(cells)[: min(_CELLS_PER_VIEW, len(cells) // 4)])
    return np.concatenate(samples)


def _fit_network(features: Floats, is_skin: Floats, random: np.random.Generator) -> TextureModel:
    mean, deviation = features.mean(axis=0), features.std(axis=0)
    inputs = ((features - mean) / deviation).astype(float)
    width = inputs.shape[1]

    def unpack(weights: Floats) -> TextureModel:
        hidden, hidden_bias, output, output_bias = np.split(weights, np.cumsum([width * _HIDDEN, _HIDDEN, _HIDDEN]))
        return TextureModel(hidden.reshape(width, _HIDDEN), hidden_bias, output, output_bias)

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        network = unpack(weights)
        hidden = np.tanh(inputs @ network.hidden + network.hidden_bias)
        logit = hidden @ network.output + network.output_bias
        error = (0.5 + 0.5 * np.tanh(logit / 2) - is_skin) / len(inputs)
        back = np.outer(error, network.output) * (1 - hidden**2)
        gradient = np.concatenate([(inputs.T @ back).ravel(), back.sum(axis=0), hidden.T @ error, [error.sum()]])
        loss = np.mean(np.logaddexp(0, logit) - is_skin * logit)
        return loss + _DECAY / 2 * weights @ weights, gradient + _DECAY * weights

    start = random.normal(0, 0.2, (width + 2) * _HIDDEN + 1)
    fitted = unpack(minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": 200}).x)
    # Fold the standardisation into the first layer.
    hidden = fitted.hidden / deviation[:, None]
    return TextureModel(hidden, fitted.hidden_bias - mean @ hidden, fitted.output, fitted.output_bias)
