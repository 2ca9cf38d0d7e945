from django.conf import settings
from django.db import models

from translation.models import Candidate, Chunk, Revision


class Lqr(models.IntegerChoices):
    """The language quality rating."""

    INCOMPREHENSIBLE = 1, "Incomprehensible or incorrect"
    SEVERE = 2, "Severe errors, hard to understand"
    UNDERSTANDABLE = 3, "Some errors, but understandable"
    MOSTLY_CORRECT = 4, "Mostly correct, minor errors"
    CORRECT = 5, "Completely correct and fluent"


class Rating(models.Model):
    """A score for the exact text that an annotator saw: a candidate, or a revision."""

    annotator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    chunk = models.ForeignKey(Chunk, models.CASCADE, related_name="ratings")
    candidate = models.ForeignKey(Candidate, models.CASCADE, null=True, related_name="ratings")
    revision = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="ratings")
    score = models.PositiveSmallIntegerField(choices=Lqr)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["annotator", "candidate"], name="rate_candidate_once"),
            models.UniqueConstraint(fields=["annotator", "revision"], name="rate_revision_once"),
            models.CheckConstraint(
                condition=models.Q(candidate=None) ^ models.Q(revision=None), name="one_text"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.annotator} gave {self.chunk} a {self.score}"
