"""Chooses whose jobs a worker takes next."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

LOCAL_JOBS = {False: 2, True: 4}
"""Jobs with no model that a worker does at a time, by urgency. One novel gets half at most."""


class Claim(NamedTuple):
    """What the jobs of one run and model have in common."""

    run: int
    novel: int
    model: int | None
    is_urgent: bool


class Load:
    """The jobs that are under way, on this worker and on all."""

    def __init__(self, threads: int, widths: Mapping[int, int]) -> None:
        """`widths` is the limit on calls in flight of each model that may be called now."""
        self._threads, self._widths = threads, widths
        self.taken = 0
        self._calls: Counter[int] = Counter()
        self._local: Counter[tuple[bool, int | None]] = Counter()
        self.by_novel: Counter[int] = Counter()

    def add(self, claim: Claim, *, is_here: bool) -> None:
        self.by_novel[claim.novel] += 1
        self.taken += is_here
        if claim.model is not None:
            self._calls[claim.model] += 1
        elif is_here:
            self._local.update([(claim.is_urgent, None), (claim.is_urgent, claim.novel)])

    def has_room_for(self, claim: Claim) -> bool:
        # The last thread is kept for whoever is waiting at the keyboard.
        if self.taken >= (self._threads if claim.is_urgent else max(1, self._threads - 1)):
            return False
        if claim.model is not None:
            return self._calls[claim.model] < self._widths.get(claim.model, 0)
        most = LOCAL_JOBS[claim.is_urgent]
        in_all, own = (self._local[claim.is_urgent, novel] for novel in (None, claim.novel))
        return in_all < most and own < most // 2


class Rota:
    """Urgent work first, then the novel with the least under way, then whose turn it is."""

    def __init__(self) -> None:
        self._clock = count(1)
        self._served: dict[int, int] = {}

    def allot(self, ready: Mapping[Claim, int], load: Load) -> Iterator[Claim]:
        """A claim for each job to take. `ready` counts the jobs that wait."""

        def rank(claim: Claim) -> tuple[int, ...]:
            served = self._served.get(claim.novel, 0)
            return not claim.is_urgent, load.by_novel[claim.novel], served, claim.run

        left = Counter(ready)
        while able := [claim for claim in +left if load.has_room_for(claim)]:
            claim = min(able, key=rank)
            left[claim] -= 1
            load.add(claim, is_here=True)
            self._served[claim.novel] = next(self._clock)
            yield claim
