"""The code and the shipped models that judge pages. Every verdict records them, and the gate trusts no others."""

from functools import cache

from filters.fingerprint import fingerprint

JUDGING_MODULES = (
    "filters.chain",
    "filters.fragments",
    "filters.pictures.stage",
    "backend.policy.url_lookup",
    "backend.corpus.inheritance",
)
JUDGING_LIBRARIES = ("sudachipy", "sudachidict-core", "rjieba", "opencc")
"""Those that decide where words begin and how they are spelled."""


@cache
def current_judge() -> str:
    return fingerprint(JUDGING_MODULES, JUDGING_LIBRARIES)
