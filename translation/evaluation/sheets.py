"""What an annotator is shown: one passage, and its different translations with no names."""

from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db.models import F
from django.utils.crypto import salted_hmac

from translation.evaluation.models import Rating
from translation.models import Candidate, Chunk, Edition, Revision

# Multiplying by one large prime modulo another scatters the passages over the book, in the same
# order for everyone, so that annotators' work overlaps.
_SCATTER = F("pk") * 2_654_435_761 % 4_294_967_291


@dataclass
class Item:
    """One wording, and every text that has it."""

    text: str
    candidates: list[Candidate] = field(default_factory=list)
    revision: Revision | None = None


def next_chunk(edition: Edition, annotator: User) -> Chunk | None:
    rated = Rating.objects.filter(annotator=annotator).values("chunk")
    ready = edition.chunks.filter(is_untranslated=False, is_heading=False, problem="")
    chunks = ready.filter(chapter__number__gt=0).exclude(pk__in=rated).exclude(head__text="")
    return Chunk.objects.filter(pk__in=chunks.order_by(_SCATTER).values("pk")[:1]).first()


def items(revision: Revision, annotator: User) -> dict[str, Item]:
    """A passage's wordings by a keyed hash, which both names and shuffles them blindly."""
    found: dict[str, Item] = {}

    def item(text: str) -> Item:
        subject = f"{annotator.pk} {revision.chunk_id} {' '.join(text.split())}"
        key = salted_hmac("litproj.rating", subject, algorithm="sha256").hexdigest()[:16]
        return found.setdefault(key, Item(text.strip()))

    item(revision.text).revision = revision
    for candidate in revision.chunk.candidates.all():
        item(candidate.text).candidates.append(candidate)
    return {key: found[key] for key in sorted(found) if found[key].text}


def record(revision: Revision, annotator: User, scores: dict[str, int]) -> None:
    """Store scores by item key. A sheet that is sent twice counts once."""
    shown, chunk, ratings = items(revision, annotator), revision.chunk, []
    for key, score in scores.items():
        texts: list[dict[str, object]] = [{"candidate": c} for c in shown[key].candidates]
        texts += [{"revision": revision}] if shown[key].revision else []
        ratings += [Rating(annotator=annotator, chunk=chunk, score=score, **text) for text in texts]
    Rating.objects.bulk_create(ratings, ignore_conflicts=True)
