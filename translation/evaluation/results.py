from dataclasses import dataclass

from django.db.models import Avg, Count, F, Q

from translation.evaluation.models import Rating
from translation.models import Edition


@dataclass(frozen=True)
class Result:
    """One text's ratings. LQR3, LQR4 and LQR5 are the percentages with at least that score."""

    name: str
    ratings: int
    mean: float
    lqr3: float
    lqr4: float
    lqr5: float


def results(edition: Edition) -> list[Result]:
    texts = [(draft.name, Q(candidate__draft=draft)) for draft in edition.drafts.all()]
    texts += [("Merged", Q(candidate=F("chunk__merged"))), ("Final", Q(revision__isnull=False))]
    found = []
    for name, text in texts:
        totals = Rating.objects.filter(text, chunk__edition=edition).aggregate(
            count=Count("pk"),
            mean=Avg("score"),
            **{f"lqr{n}": Count("pk", filter=Q(score__gte=n)) for n in (3, 4, 5)},
        )
        if count := totals["count"]:
            shares = (100 * totals[f"lqr{n}"] / count for n in (3, 4, 5))
            found.append(Result(name, count, totals["mean"], *shares))
    return found
