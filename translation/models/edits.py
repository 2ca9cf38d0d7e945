from django.conf import settings
from django.db import models

from translation.models.llms import LanguageModel
from translation.models.novels import Edition
from translation.models.texts import Candidate, Chunk


class BookEdit(models.Model):
    """One change throughout the book: text replaced, or text left out."""

    class State(models.TextChoices):
        APPLYING = "applying"
        APPLIED = "applied"
        UNDOING = "undoing"
        UNDONE = "undone"

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="book_edits")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=10, choices=State, default=State.APPLYING)
    pattern = models.CharField(max_length=200)
    replacement = models.CharField(max_length=200, blank=True)
    match_case = models.BooleanField(default=False)
    whole_words = models.BooleanField(default=False)
    leaves_out = models.BooleanField(
        default=False, help_text="The pattern has wildcards, and holds for later chapters too."
    )

    def __str__(self) -> str:
        if self.leaves_out:
            return f"Leave out “{self.pattern}”"
        return f"Replace “{self.pattern}” with “{self.replacement}”"


class Footnote(models.Model):
    """A translator's note. It is anchored by words, not offsets, so that it survives edits."""

    chunk = models.ForeignKey(Chunk, models.CASCADE, related_name="footnotes")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    anchor = models.CharField("after the words", max_length=200, blank=True)
    text = models.TextField("footnote", max_length=2000)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    def place_in(self, text: str) -> int:
        """Where its mark goes: after its anchor or, if that is gone, at the end of the passage."""
        start = text.find(self.anchor) if self.anchor else -1
        return start + len(self.anchor) if start >= 0 else len(text.rstrip())


class Retranslation(models.Model):
    """A request to translate one chunk again. The result is a candidate, for a person to take."""

    chunk = models.ForeignKey(Chunk, models.CASCADE, related_name="retranslations")
    model = models.ForeignKey(LanguageModel, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    instruction = models.CharField(max_length=500, blank=True)
    run = models.ForeignKey("jobs.Run", models.SET_NULL, null=True, related_name="retranslations")
    candidate = models.OneToOneField(Candidate, models.CASCADE, null=True, related_name="request")

    def __str__(self) -> str:
        return f"{self.model}, asked again" + (f": {self.instruction}" if self.instruction else "")
