"""Everything that one act did to the rules."""

from dataclasses import asdict, dataclass
from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from backend.moderation.conflicts import Conflict
from backend.moderation.rows import RowChange
from backend.policy.lexicon import StalePlan, apply_plan
from lexicons.sensitive.changes import Plan

_NO_PLAN = Plan(())


@dataclass(frozen=True, slots=True)
class Changes:
    plan: Plan = _NO_PLAN
    rows: tuple[RowChange, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.plan.changes or self.rows)

    def inverse(self) -> "Changes":
        return Changes(self.plan.inverse(), tuple(row.inverse() for row in reversed(self.rows)))

    def apply(self, author: User) -> None:
        """Inside a transaction. Raises `Conflict` if any of it has been edited meanwhile."""
        try:
            apply_plan(self.plan, author)
        except StalePlan as error:
            message = _("Someone has edited these terms meanwhile: %(terms)s. Nothing was saved.")
            raise Conflict(message % {"terms": ", ".join(error.texts[:10])}) from error
        for row in self.rows:
            row.apply()

    def to_json(self) -> dict[str, Any]:
        return {"plan": self.plan.to_json(), "rows": [asdict(row) for row in self.rows]} if self else {}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Changes":
        if not stored:
            return cls()
        return cls(Plan.from_json(stored["plan"]), tuple(RowChange(**row) for row in stored["rows"]))


NO_CHANGES = Changes()
