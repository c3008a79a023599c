"""Which group each page of a batch joins."""

from collections import defaultdict

from backend.duplicates.groups import first_members, groups_of
from backend.duplicates.judge import Judge
from backend.duplicates.models import Pin, Separation

WITNESSES = 3
"""A newcomer must also be a version of this many of a group's oldest pages, so that no chain of edits leads away."""


class Placement:
    def __init__(self, judge: Judge, likely: dict[int, list[int]]) -> None:
        """`likely` gives each page's likely versions, closest first."""
        self._judge = judge
        self._likely = likely
        separations = list(Separation.objects.filter(page__in=likely).values_list("page", "other"))
        self._apart = defaultdict(list)
        for page_id, other in separations:
            self._apart[page_id].append(other)
        others = {other for others in likely.values() for other in others}
        self._group_of = groups_of(others | {other for _, other in separations})
        self._witnesses = first_members(set(self._group_of.values()), WITNESSES)
        witnesses = {page_id for members in self._witnesses.values() for page_id in members}
        self._pinned = set(Pin.objects.filter(pk__in=others | witnesses).values_list("pk", flat=True))
        judge.load(witnesses)

    def decide(self) -> dict[int, int]:
        """The new group of each page that gets one. Two groups never merge: only a moderator does that."""
        placed: dict[int, int] = {}
        for page_id in self._likely:
            if page_id in self._group_of or (group := self._choose(page_id)) is None:
                continue
            newcomers = [page_id] if group in self._witnesses else [group, page_id]
            for newcomer in newcomers:
                placed[newcomer] = self._group_of[newcomer] = group
            self._witnesses[group] = [*self._witnesses.get(group, ()), *newcomers][:WITNESSES]
        return placed

    def _choose(self, page_id: int) -> int | None:
        forbidden = {self._group_of.get(other, other) for other in self._apart[page_id]}
        for other in self._likely[page_id]:
            group = self._group_of.get(other, other)
            if group not in forbidden:
                # Only the closest is read, which keeps a site full of look-alikes cheap.
                return group if self._belongs(page_id, other, group) else None
        return None

    def _belongs(self, page_id: int, closest: int, group: int) -> bool:
        verdict = self._judge.compare(page_id, closest)
        if not verdict.duplicate or verdict.step == "identical":
            return verdict.duplicate
        # A moderator has said that the pinned pages are one text, however unlike they look.
        vouched = {closest} | (self._pinned if closest in self._pinned else set())
        witnesses = [other for other in self._witnesses.get(group, ()) if other not in vouched]
        return all(self._judge.compare(page_id, other).duplicate for other in witnesses)
