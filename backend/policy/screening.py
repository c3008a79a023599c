"""Screening one row of the `screen` command, with nothing stored."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from backend.policy.automatic import automatic_block
from backend.policy.current import current_policy
from filters.content import Content, Picture
from filters.findings import Finding, Stage, Verdict
from filters.pictures.files import read_picture
from filters.pictures.records import Record

_KEYS = ("url", "title", "text", "image")


def screen_row(row: Mapping[str, Any]) -> dict[str, Any]:
    """Raises `ValueError` for a row with nothing to screen."""
    given = {key: row[key] for key in _KEYS if row.get(key) is not None}
    if not given or not all(isinstance(value, str) for value in given.values()):
        raise ValueError('it needs "url", "text" or "image", each a string')
    image = given.pop("image", None)
    content = Content(**given, pictures=(_picture(image),) if image is not None else ())
    judgement = current_policy().screen(content)
    verdict, findings, causes = judgement.verdict, judgement.findings, set(judgement.causes)
    # Content speaks for itself. A URL alone asks whether it would be fetched.
    if set(given) == {"url"} and image is None and (entry := automatic_block(content.url)):
        automatic = Finding(Stage.URL, entry.category, 1.0, "automatic", Verdict.BLOCK, "url", evidence=entry.pattern)
        verdict, findings, causes = Verdict.BLOCK, (*findings, automatic), causes | {automatic}
    answer = {"verdict": verdict, "findings": [_shown(finding) | {"cause": finding in causes} for finding in findings]}
    if image is not None:
        return answer | {"skin": max((record.skin for record in map(Record.of, findings) if record), default=0.0)}
    return answer


def _picture(path: str) -> Picture:
    try:
        return Picture(path, read_picture(Path(path)))
    except (OSError, ValueError) as error:
        return Picture(path, error=str(error))


def _shown(finding: Finding) -> dict[str, Any]:
    if record := Record.of(finding):
        measured = f"{record.skin:.0%} skin, {record.body:.0%} outside faces"
        classified = f"; {record.classifier}: {record.score:.0%}" if record.classifier else ""
        return finding.to_json() | {
            "evidence": f"not examined: {record.error}" if record.error else measured + classified
        }
    return finding.to_json()
