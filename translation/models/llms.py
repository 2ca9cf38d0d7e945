from decimal import Decimal

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils import timezone

from translation.models.novels import Edition
from translation.models.texts import Chunk


def _price(label: str) -> "models.DecimalField[Decimal | None, Decimal | None]":
    return models.DecimalField(
        label, max_digits=9, decimal_places=4, null=True, blank=True,
        validators=[MinValueValidator(0)], help_text="For a million tokens.",
    )  # fmt: skip


class LanguageModel(models.Model):
    """A model that an administrator has made available, with its prices and limits."""

    class Api(models.TextChoices):
        OPENAI = "openai", "OpenAI or compatible"
        ANTHROPIC = "anthropic", "Anthropic"
        LOCAL = "local", "Local: a hub id or a folder"

    name = models.CharField(
        max_length=60,
        unique=True,
        validators=[RegexValidator(r"^\w[\w.:-]*\Z", "Use letters, digits and . : - _ only.")],
    )
    api = models.CharField("API", max_length=10, choices=Api)
    model_id = models.CharField("model id", max_length=200)
    base_url = models.CharField(
        "base URL",
        max_length=300,
        blank=True,
        validators=[RegexValidator(r"^https?://[^\s@?#]+\Z", "Give a plain http(s) address.")],
        help_text="Leave empty for the provider's own server.",
    )
    key_variable = models.CharField(
        max_length=100,
        blank=True,
        validators=[RegexValidator(r"^[A-Za-z_]\w*\Z", "Give a variable's name, not the key.")],
        help_text="The name of an environment variable that holds the key.",
    )
    encrypted_key = models.TextField(blank=True, editable=False)
    input_price = _price("input price")
    cached_price = _price("cached input price")
    output_price = _price("output price")
    concurrency = models.PositiveSmallIntegerField(
        "calls in flight", default=8, validators=[MinValueValidator(1), MaxValueValidator(128)]
    )
    requests_per_minute = models.PositiveIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1)]
    )
    tokens_per_minute = models.PositiveIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1)]
    )
    max_output_tokens = models.PositiveIntegerField(
        default=8192, validators=[MinValueValidator(64)], help_text="Reasoning included."
    )
    busy_until = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_local(self) -> bool:
        return self.api == self.Api.LOCAL

    @property
    def is_priced(self) -> bool:
        """A local model is free unless it is given prices."""
        return self.is_local or (self.input_price is not None and self.output_price is not None)

    def cost(self, input_tokens: int, output_tokens: int, cached_tokens: int = 0) -> Decimal:
        """What a call costs. The cached tokens are a part of the input."""
        fresh = self.input_price or Decimal(0)
        cached = fresh if self.cached_price is None else self.cached_price
        return (
            fresh * (input_tokens - cached_tokens)
            + cached * cached_tokens
            + (self.output_price or 0) * output_tokens
        ) / 1_000_000


class Call(models.Model):
    """One request to a model. Until its reply comes, the tokens and cost are estimates."""

    model = models.ForeignKey(LanguageModel, models.CASCADE, related_name="calls", db_index=False)
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="calls", db_index=False)
    run = models.ForeignKey("jobs.Run", models.SET_NULL, null=True, related_name="calls")
    started = models.DateTimeField(default=timezone.now)
    input_tokens = models.PositiveIntegerField()
    output_tokens = models.PositiveIntegerField()
    cost = models.DecimalField(max_digits=16, decimal_places=8)
    digest = models.CharField(
        max_length=64, blank=True, help_text="Of the request, while its reply may be reused."
    )
    stop = models.CharField(max_length=10, blank=True)
    reply = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["edition", "digest"]),
            models.Index(fields=["model", "started"]),
        ]

    def __str__(self) -> str:
        return f"{self.model} at {self.started}"


class Failure(models.Model):
    """A chunk on which a model gave no usable reply. The next attempt replaces it."""

    chunk = models.ForeignKey(Chunk, models.CASCADE, related_name="failures", db_index=False)
    model = models.ForeignKey(LanguageModel, models.CASCADE, related_name="+")
    agent = models.CharField(max_length=12)
    reason = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["chunk", "model", "agent"], name="one_failure")
        ]

    def __str__(self) -> str:
        return f"{self.model} as {self.agent}: {self.reason}"
