from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse

from translation.formats.images import Image, read_image
from translation.models import Edition
from translation.models.novels import language_choices
from translation.text.chapters import ChapterText


class Token(models.Model):
    """Lets a program act as its owner through the API. Only a hash of its secret is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60, help_text="What will use it.")
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class Imprint(models.Model):
    """How an edition presents itself as a book."""

    edition = models.OneToOneField(Edition, models.CASCADE, related_name="imprint")
    title = models.CharField(max_length=200, blank=True)
    author = models.CharField(max_length=200, blank=True)
    cover = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.title or str(self.edition)

    @property
    def image(self) -> Image | None:
        return read_image(bytes(self.cover)) if self.cover else None


class GlossaryImport(models.Model):
    """A glossary file that was taken in, with what undoing it needs."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="glossary_imports")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created = models.DateTimeField(auto_now_add=True)
    name = models.TextField()
    decided = models.PositiveIntegerField()
    batch = models.UUIDField(help_text="Of its decisions.")
    changes = models.JSONField(help_text="What else it did to terms.")
    is_undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Preview(models.Model):
    """Files that have been read, and wait for their sender to confirm what was found in them."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="previews")
    created = models.DateTimeField(auto_now_add=True)
    edition = models.ForeignKey(
        Edition, models.CASCADE, null=True, related_name="+", help_text="None: a new novel."
    )
    title = models.CharField(max_length=200)
    language = models.CharField(max_length=8, choices=language_choices)
    line_aligned = models.BooleanField(default=False)
    glossary_name = models.TextField(blank=True)
    glossary = models.BinaryField(default=b"")
    overruling = models.JSONField(
        default=list, help_text="The places of the glossary's entries that overrule a reviewer."
    )

    def __str__(self) -> str:
        return f"Files for {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("preview-upload", args=[self.pk])


class PreviewText(models.Model):
    """The source, or a draft."""

    preview = models.ForeignKey(Preview, models.CASCADE, related_name="texts")
    draft_name = models.CharField(max_length=60, blank=True, help_text="Empty for the source.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.draft_name or "Chinese text"

    @property
    def language(self) -> str:
        return self.preview.language if self.draft_name else "zh"


class PreviewChapter(models.Model):
    FRONT_MATTER = -1

    owner = models.ForeignKey(PreviewText, models.CASCADE, related_name="chapters")
    start = models.IntegerField(help_text="Its offset in the file's text, which no edit changes.")
    title = models.TextField(blank=True)
    stated_number = models.PositiveBigIntegerField(null=True)
    heading_length = models.PositiveIntegerField(default=0)
    is_dropped = models.BooleanField(default=False)
    partner = models.IntegerField(
        null=True, help_text="The key of the source chapter that a person paired it with."
    )
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["start"]

    def __str__(self) -> str:
        return "Front matter" if self.is_front_matter else self.title or "No heading"

    @property
    def is_front_matter(self) -> bool:
        return self.start == self.FRONT_MATTER

    @property
    def part(self) -> ChapterText:
        return ChapterText(self.title, self.text, self.heading_length, self.stated_number)

    @part.setter
    def part(self, part: ChapterText) -> None:
        self.title, self.text = part.title, part.text
        self.heading_length, self.stated_number = part.heading_length, part.number


class KeyFingerprint(models.Model):
    """Recognises the secret key that the database was set up with. There is one row."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest
