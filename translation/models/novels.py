from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.text import slugify

from translation.text.languages import LANGUAGES


def language_choices() -> dict[str, str]:
    return {code: language.name for code, language in LANGUAGES.items()}


class Novel(models.Model):
    slug = models.SlugField(unique=True, max_length=80)
    title = models.CharField(max_length=200)
    description = models.CharField(max_length=300, blank=True)
    line_aligned = models.BooleanField(
        default=False, help_text="Line N of every draft translates line N of the source."
    )
    style_note = models.TextField(
        blank=True, max_length=2000, help_text="Sent to translator and editor models."
    )
    is_archived = models.BooleanField(default=False, help_text="It can be read, but not changed.")

    class Meta:
        ordering = ["title", "pk"]

    def __str__(self) -> str:
        return self.title


class Role(models.TextChoices):
    MANAGER = "manager"
    TRANSLATOR = "translator"
    ANNOTATOR = "annotator"


class Membership(models.Model):
    novel = models.ForeignKey(Novel, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["novel", "user"], name="one_role_a_novel")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} of {self.novel}"


class Invitation(models.Model):
    """A link that makes one person a member. Only a hash of its secret is kept."""

    novel = models.ForeignKey(Novel, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role)
    digest = models.CharField(max_length=64, unique=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"An invitation to {self.novel} as {self.role}"


class Chapter(models.Model):
    """Source text, numbered by position. Whatever precedes the first heading is number 0."""

    FRONT_MATTER = 0

    novel = models.ForeignKey(Novel, models.CASCADE, related_name="chapters")
    number = models.PositiveIntegerField()
    title = models.TextField(blank=True)
    stated_number = models.PositiveBigIntegerField(null=True, help_text="What the heading says.")
    heading_length = models.PositiveIntegerField(default=0)
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["novel", "number"], name="chapter_number")]

    def __str__(self) -> str:
        return self.title or (f"Chapter {self.number}" if self.number else "Front matter")


class Edition(models.Model):
    """A novel in one target language."""

    novel = models.ForeignKey(Novel, models.CASCADE, related_name="editions")
    language = models.CharField(max_length=8, choices=language_choices)
    chunk_size = models.PositiveSmallIntegerField(
        default=5,
        validators=[MinValueValidator(1), MaxValueValidator(80)],
        help_text="Sentences to a passage. Applies to chapters that have no translation yet.",
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["novel", "language"], name="one_edition_a_language")
        ]

    def __str__(self) -> str:
        return f"{self.novel} ({self.get_language_display()})"

    def get_absolute_url(self) -> str:
        return self.url("dashboard")

    def url(self, name: str, *args: int | str) -> str:
        """The address of one of this edition's pages."""
        return reverse(name, args=[self.novel.slug, self.language, *args])

    def file_name(self, ending: str) -> str:
        """For a download. The title is cut to what every file system takes."""
        title = slugify(self.novel.title, allow_unicode=True)[:40].rstrip("-")
        return f"{title or 'novel'}-{self.language}-{ending}"
