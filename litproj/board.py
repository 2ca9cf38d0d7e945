"""Every chapter's stage, for the people who run a project."""

from django.contrib.auth.models import User
from django.db.models import Count, Q, QuerySet

from glossary.mentions import flags
from translation.models import Chapter, Edition, EditionChapter
from translation.workflow import APPROVED, CHANGED_SINCE_DELIVERY, TO_REAPPROVE

LABELS = {
    "all": "All",
    "mine": "Mine",
    "untranslated": "Untranslated",
    "flagged": "Flagged",
    "unapproved": "To approve",
    "reapprove": "To approve again",
    "approved": "Approved",
    "changed": "Changed since export",
}


class Board:
    def __init__(self, edition: Edition, user: User) -> None:
        self.chapters = edition.chapters.filter(chapter__number__gt=Chapter.FRONT_MATTER)
        untranslated = edition.chunks.filter(is_untranslated=True).values_list("chapter", flat=True)
        self.untranslated = set(untranslated.distinct())
        self.flagged = dict(flags(edition).values_list("chunk__chapter").annotate(Count("pk")))
        self.groups = {
            "all": Q(),
            "mine": Q(assignee=user),
            "untranslated": Q(chapter__in=self.untranslated),
            "flagged": Q(chapter__in=list(self.flagged)),
            "unapproved": Q(approved_version=None) & ~Q(chapter__in=self.untranslated),
            "reapprove": TO_REAPPROVE,
            "approved": APPROVED,
            "changed": CHANGED_SINCE_DELIVERY,
        }

    def counts(self) -> list[tuple[str, str, int]]:
        """The name, label and size of each group."""
        sizes = self.chapters.aggregate(
            **{n: Count("pk", filter=q) for n, q in self.groups.items()}
        )
        return [(name, label, sizes[name]) for name, label in LABELS.items()]

    def listing(self, group: str) -> QuerySet[EditionChapter]:
        chapters = self.chapters.filter(self.groups.get(group, Q())).order_by("chapter__number")
        return chapters.select_related("chapter", "assignee", "approver").defer("chapter__text")
