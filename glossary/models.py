from django.conf import settings
from django.db import models
from django.db.models import Q

from glossary.free_marks import FreeMark as FreeMark
from glossary.mining.findings import Kind
from glossary.names import MAX_LENGTH
from translation.models import Candidate, Chunk, Edition, Novel, Revision

KINDS = {kind.value: kind.capitalize() for kind in Kind}


class Term(models.Model):
    """A Chinese name for a person, place or thing. All of a novel's editions share it."""

    class Gender(models.TextChoices):
        MALE = "male"
        FEMALE = "female"

    novel = models.ForeignKey(Novel, models.CASCADE, related_name="terms", db_index=False)
    source = models.CharField(max_length=MAX_LENGTH)
    key = models.CharField(max_length=MAX_LENGTH, help_text="The source in simplified characters.")
    sense = models.PositiveSmallIntegerField(default=0, help_text="One string can be two terms.")
    pinyin = models.TextField(blank=True)
    kind = models.CharField(max_length=10, choices=KINDS, blank=True)
    gender = models.CharField(max_length=6, choices=Gender, blank=True)
    note = models.TextField(blank=True, max_length=2000)
    full_name = models.ForeignKey("self", models.SET_NULL, null=True, related_name="aliases")
    is_pinned = models.BooleanField(
        default=False, help_text="A person vouches for it, so it is always looked for."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["novel", "key", "sense"], name="term_key")]

    def __str__(self) -> str:
        return self.source


class Entry(models.Model):
    """A term in one edition."""

    class Status(models.TextChoices):
        OPEN = "open", "To decide"
        DECIDED = "decided"
        REJECTED = "rejected", "Not a term"
        RETIRED = "retired", "Merged or replaced"

    TERMS = (Status.OPEN, Status.DECIDED)
    """The statuses of entries that count as terms."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="entries", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="entries")
    is_located = models.BooleanField(default=False, help_text="The whole book was searched for it.")
    mined_suggestion = models.CharField(max_length=MAX_LENGTH, blank=True)
    mined_reason = models.TextField(blank=True)

    # The rest is derived from decisions and mentions, and kept here so that pages need no joins.
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    rendering = models.CharField(max_length=MAX_LENGTH, blank=True, help_text="For the whole book.")
    suggestion = models.CharField(max_length=MAX_LENGTH, blank=True)
    reason = models.TextField(blank=True)

    is_applied = models.BooleanField(
        default=True, help_text="Its passages have been marked since its decisions last changed."
    )
    needs_recount = models.BooleanField(default=True)
    occurrences = models.PositiveIntegerField(default=0, help_text="In the source.")
    fixable = models.PositiveIntegerField(
        default=0, help_text="Mentions in the merged text that the mined suggestion would change."
    )
    renderings_before = models.PositiveIntegerField(default=0)
    renderings_after = models.PositiveIntegerField(default=0)
    repeats_before = models.PositiveIntegerField(default=0, help_text="Mentions after the first.")
    repeats_after = models.PositiveIntegerField(default=0)
    like_first_before = models.PositiveIntegerField(default=0)
    like_first_after = models.PositiveIntegerField(default=0)
    required = models.PositiveIntegerField(default=0, help_text="Occurrences under a decision.")
    successes = models.PositiveIntegerField(default=0, help_text="Those translated as decided.")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["edition", "term"], name="one_an_edition")]
        indexes = [
            models.Index(fields=["edition", "-fixable", "-occurrences", "id", "status"]),
            models.Index(fields=["edition"], condition=Q(needs_recount=True), name="to_recount"),
            models.Index(fields=["edition"], condition=Q(is_located=False), name="to_locate"),
            models.Index(fields=["edition"], condition=Q(is_applied=False), name="to_apply"),
            models.Index(fields=["edition", "status", "rendering"]),
        ]

    def __str__(self) -> str:
        return str(self.term)


class TermPair(models.Model):
    """One way in which a term has been rendered, as a dictionary form."""

    class Rule(models.TextChoices):
        ALLOWED = "allowed"
        FORBIDDEN = "forbidden"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="pairs", db_index=False)
    rendering = models.TextField()
    rule = models.CharField(max_length=9, choices=Rule, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "rendering"], name="one_pair")]
        indexes = [models.Index(fields=["rendering", "entry"], name="by_rendering")]

    def __str__(self) -> str:
        return self.rendering


class Mention(models.Model):
    """Ties a span of source to a span of a candidate or of the working text.

    Either span may be absent: a translation can use a pronoun for a name, or a name for a pronoun.
    With neither a candidate nor a revision, the chunk had no translation when it was mined.
    """

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="mentions", db_index=False)
    pair = models.ForeignKey(
        TermPair, models.CASCADE, null=True, related_name="mentions", db_index=False
    )
    chunk = models.ForeignKey(Chunk, models.CASCADE, related_name="mentions")
    candidate = models.ForeignKey(
        Candidate, models.CASCADE, null=True, related_name="mentions", db_index=False
    )
    # This changes for every mention in a passage that is rewritten, so nothing indexes or checks
    # it. A revision is deleted only with its chunk, which takes the mentions along.
    revision = models.ForeignKey(
        Revision,
        models.DO_NOTHING,
        null=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
    )
    source_start = models.PositiveIntegerField(null=True)
    source_end = models.PositiveIntegerField(null=True)
    start = models.PositiveIntegerField(null=True)
    end = models.PositiveIntegerField(null=True)
    doubt = models.TextField(
        blank=True, help_text="Why it cannot be rewritten safely. In the working text, a flag."
    )
    origin = models.PositiveIntegerField(null=True, help_text="Its start in the candidate.")
    by_model = models.BooleanField(default=False, help_text="The extractor agent found it.")

    class Meta:
        indexes = [
            models.Index(fields=["entry", "candidate", "pair", "chunk"], name="by_entry"),
            # Half of these are null, and a full index would tempt the planner to scan that half.
            *(
                models.Index(
                    fields=[name], condition=Q((f"{name}__isnull", False)), name=f"by_{name}"
                )
                for name in ("pair", "candidate")
            ),
            models.Index(
                fields=["chunk"], condition=Q(candidate=None) & ~Q(doubt=""), name="flags"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.entry} in {self.chunk}"


class Extraction(models.Model):
    """Records that the extractor agent has read a candidate."""

    candidate = models.OneToOneField(Candidate, models.CASCADE, related_name="extraction")

    def __str__(self) -> str:
        return f"Extraction from {self.candidate}"


class Reassignment(models.Model):
    """A person's correction of the miner, which is applied again after every extraction.

    It takes from an entry one mention (a candidate and a start), or one rendering, or everything,
    and gives that to another entry or to none.
    """

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="reassignments")
    rendering = models.TextField(blank=True)
    candidate = models.ForeignKey(Candidate, models.CASCADE, null=True, related_name="+")
    start = models.PositiveIntegerField(null=True)
    target = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="gains")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        if self.candidate_id:
            return f"One mention of {self.entry} was excluded"
        if not self.rendering:
            return f"{self.entry} was " + (
                f"merged into {self.target}" if self.target else "replaced"
            )
        if self.target and self.target.term.key == self.entry.term.key:
            return f"“{self.rendering}” was split off as a second sense of {self.entry}"
        fate = f"moved to {self.target}" if self.target else "removed"
        return f"“{self.rendering}” was {fate} from {self.entry}"


class Comment(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="comments")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    text = models.TextField(max_length=2000)

    def __str__(self) -> str:
        return self.text


class Decision(models.Model):
    """A choice of rendering. The newest one that covers a chapter and is not undone holds there."""

    class Origin(models.TextChoices):
        REVIEW = "review", "in review"
        FILE = "file", "from a glossary file"
        SUGGESTION = "suggestion", "by accepting suggestions in bulk"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="decisions")
    rendering = models.CharField(max_length=MAX_LENGTH, blank=True, help_text="Empty: not a term.")
    first_chapter = models.PositiveIntegerField(null=True)
    last_chapter = models.PositiveIntegerField(null=True)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.REVIEW)
    batch = models.UUIDField(
        null=True, db_index=True, help_text="Shared by decisions made, and undone, as one."
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    created = models.DateTimeField(auto_now_add=True)
    undone = models.DateTimeField(null=True)
    undone_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"{self.entry} → {self.rendering or 'not a term'}"

    @property
    def is_for_whole_book(self) -> bool:
        return self.first_chapter is None and self.last_chapter is None
