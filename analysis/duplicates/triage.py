"""The second step: what two sketches settle, by TF-IDF cosine and a few guards."""

from typing import Literal, NamedTuple

from analysis.duplicates.minhash import resemblance
from analysis.duplicates.sketch import Sketch

MIN_COSINE = 0.2
MIN_COVERAGE = 0.5
SURE_COSINE = 0.9
SURE_RESEMBLANCE = 0.75


class Verdict(NamedTuple):
    duplicate: bool
    score: float
    """Between 0 and 1, and at least 0.5 exactly when the texts are duplicates."""
    step: Literal["identical", "short", "cosine", "matcher"]


def triage(one: Sketch, other: Sketch) -> Verdict | None:
    """The verdict, or None if only reading the texts can tell."""
    if one.digest == other.digest and one.length:
        return Verdict(True, 1.0, "identical")
    cosine = one.cosine(other)
    if one.is_short or other.is_short:
        return Verdict(False, 0.49 * cosine, "short")
    if cosine < MIN_COSINE or one.covered_by(other) < MIN_COVERAGE or other.covered_by(one) < MIN_COVERAGE:
        return Verdict(False, 0.49 * cosine, "cosine")
    # Two earthquakes are reported in the same words, so likeness alone never settles a pair.
    same_wording = resemblance(one.signature, other.signature) >= SURE_RESEMBLANCE
    if cosine >= SURE_COSINE and same_wording and one.facts == other.facts:
        return Verdict(True, cosine, "cosine")
    return None
