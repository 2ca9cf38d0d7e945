from django.conf import settings
from django.db import models
from django.db.models import Q

from translation.models.novels import Chapter, Edition
from translation.text.patches import Patch


class Draft(models.Model):
    """One translation of an edition: an uploaded file, or one model's output."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="drafts")
    name = models.CharField(max_length=60)
    rank = models.PositiveIntegerField(help_text="The lowest leads the merge.")
    is_reference = models.BooleanField(default=False, help_text="Compared with, never merged.")
    is_uploaded = models.BooleanField(default=True)

    class Meta:
        ordering = ["rank", "pk"]
        constraints = [models.UniqueConstraint(fields=["edition", "name"], name="draft_name")]

    def __str__(self) -> str:
        return self.name


class DraftChapter(models.Model):
    """A chapter of an uploaded draft, as it came."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="chapters")
    chapter = models.ForeignKey(Chapter, models.CASCADE, related_name="+")
    is_cut = models.BooleanField(default=False, help_text="Its candidates exist.")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draft", "chapter"], name="draft_chapter")]

    def __str__(self) -> str:
        return f"{self.draft}: {self.chapter}"


class Chunk(models.Model):
    """A few sentences of one chapter. Pages call it a passage."""

    class Due(models.IntegerChoices):
        """The earliest stage that has yet to see the chunk as it now is."""

        MERGE = 1
        EXTRACT = 2
        PROOFREAD = 3
        NOTHING = 4

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="chunks", db_index=False)
    chapter = models.ForeignKey(Chapter, models.CASCADE, related_name="chunks")
    position = models.PositiveIntegerField()
    is_heading = models.BooleanField(default=False)
    due = models.PositiveSmallIntegerField(choices=Due, default=Due.MERGE)
    merged = models.ForeignKey("Candidate", models.RESTRICT, null=True, related_name="+")
    head = models.ForeignKey("Revision", models.RESTRICT, null=True, related_name="+")
    is_edited = models.BooleanField(default=False, help_text="A person reworded or approved it.")
    is_untranslated = models.BooleanField(default=True, help_text="It blocks export.")
    problem = models.CharField(max_length=100, blank=True, help_text="Why a person should look.")
    assessment = models.TextField(blank=True, help_text="The editor's view of the candidates.")
    source = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "chapter", "position"], name="chunk_place")
        ]
        indexes = [
            models.Index(fields=["edition", "due"]),
            models.Index(
                fields=["edition", "chapter"],
                condition=Q(is_untranslated=True),
                name="untranslated",
            ),
            models.Index(
                fields=["edition", "chapter", "position"], condition=~Q(problem=""), name="problems"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.chapter}, passage {self.position + 1}"

    @property
    def text(self) -> str:
        """The working text."""
        return self.head.text if self.head else ""


class Candidate(models.Model):
    """A draft's text for a chunk or, with no draft, a model's one-off. It never changes."""

    chunk = models.ForeignKey(Chunk, models.CASCADE, related_name="candidates", db_index=False)
    draft = models.ForeignKey(Draft, models.CASCADE, null=True, related_name="candidates")
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chunk", "draft"], name="one_a_draft")]

    def __str__(self) -> str:
        return self.text


class Revision(models.Model):
    """A state of a chunk's working text. Revisions are only ever added."""

    class Cause(models.TextChoices):
        MERGED = "merged"
        PROOFREAD = "proofread"
        EDITED = "edited"
        RESTORED = "restored"
        REPLACED = "replaced"
        OMITTED = "omitted", "Left out"

    chunk = models.ForeignKey(Chunk, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    cause = models.CharField(max_length=10, choices=Cause)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    agent = models.CharField(max_length=60, blank=True, help_text="The model that wrote it.")
    created = models.DateTimeField(auto_now_add=True)
    book_edit = models.ForeignKey("BookEdit", models.RESTRICT, null=True, related_name="revisions")
    merged = models.ForeignKey(Candidate, models.SET_NULL, null=True, related_name="+")
    was_untranslated = models.BooleanField(default=False, help_text="The chunk, just before.")
    prior_problem = models.CharField(max_length=100, blank=True)
    dormant_rows = models.JSONField(
        default=list, help_text="Settled patches whose decisions are overruled for now."
    )
    patch_rows = models.JSONField(default=list, help_text="What decisions changed in the text.")
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chunk", "number"], name="one_successor")]

    def __str__(self) -> str:
        return self.text

    @property
    def patches(self) -> list[Patch]:
        return [Patch(*row) for row in self.patch_rows]

    @property
    def dormant(self) -> list[Patch]:
        return [Patch(*row) for row in self.dormant_rows]

    @property
    def byline(self) -> str:
        return str(self.author or self.agent or "Litproj")
