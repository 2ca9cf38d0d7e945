"""Reading and deciding terms."""

from datetime import datetime

from django.db.models import Count, QuerySet
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from glossary import decisions, followups
from glossary.forms import DecisionForm, FilterForm
from glossary.models import Decision, Entry, TermPair
from glossary.queue import filtered
from litproj.api.access import ApiRequest, edition_for
from litproj.api.schemas import ChapterNumber, Input, Line, Pages
from litproj.validation import validated
from translation.access import LINGUISTS
from translation.locks import locked

router = Router(tags=["Terms"])


class TermOut(Schema):
    id: int
    source: str = Field(alias="term.source")
    kind: str = Field(alias="term.kind")
    gender: str = Field(alias="term.gender")
    note: str = Field(alias="term.note")
    status: Entry.Status
    rendering: str = Field(description="What is decided for the whole book.")
    suggestion: str
    reason: str
    occurrences: int


class RenderingOut(Schema):
    rendering: str
    uses: int = Field(description="In the working text.")
    rule: str = Field(description="allowed, forbidden or empty")


class DecisionOut(Schema):
    id: int
    rendering: str = Field(description="Empty: not a term.")
    first_chapter: int | None
    last_chapter: int | None
    author: str | None = Field(None, alias="author.username")
    created: datetime


class TermDetail(TermOut):
    renderings: list[RenderingOut]
    in_force: list[DecisionOut] = Field(description="The newest that covers a chapter holds there.")

    @staticmethod
    def resolve_renderings(entry: Entry) -> QuerySet[TermPair]:
        uses = Count("mentions__revision")
        return entry.pairs.annotate(uses=uses).order_by("-uses", "pk")

    @staticmethod
    def resolve_in_force(entry: Entry) -> QuerySet[Decision]:
        return entry.decisions.filter(undone=None).select_related("author").order_by("pk")


class NewDecision(Input):
    rendering: Line = ""
    reject: bool = Field(False, description="Say instead that this is not a term.")
    first_chapter: ChapterNumber | None = None
    last_chapter: ChapterNumber | None = None
    seen: int = Field(
        0, description="To overrule a decision, the id of the newest one that is in force."
    )


@router.get("/{slug}/{language}/terms", response=list[TermOut])
@paginate(Pages)
def list_terms(
    request: ApiRequest, slug: str, language: str, q: str = "", status: str = "", kind: str = ""
) -> QuerySet[Entry]:
    """In the order of the review queue. `q` searches the Chinese, its pinyin and renderings."""
    edition = edition_for(request, slug, language, LINGUISTS)
    filters = validated(FilterForm({"q": q, "status": status, "kind": kind})).chosen()
    return filtered(edition, **filters)


@router.get("/{slug}/{language}/terms/{int:term_id}", response=TermDetail)
def get_term(request: ApiRequest, slug: str, language: str, term_id: int) -> Entry:
    return get_object_or_404(edition_for(request, slug, language, LINGUISTS).entries, pk=term_id)


@router.post("/{slug}/{language}/terms/{int:term_id}/decisions", response={201: DecisionOut})
def decide(
    request: ApiRequest, slug: str, language: str, term_id: int, body: NewDecision
) -> Status[Decision]:
    """The book is rewritten in the background, and in any case before the next export."""
    edition = edition_for(request, slug, language, LINGUISTS)
    entry = get_object_or_404(edition.entries, pk=term_id)
    validated(DecisionForm(body.dict()))
    with locked(edition):
        decision = decisions.decide(entry, by=request.auth, **body.dict(exclude={"reject"}))
        followups.proofread(edition, request.auth)
    return Status(201, decision)


@router.delete("/{slug}/{language}/decisions/{int:decision_id}", response={204: None})
def undo(request: ApiRequest, slug: str, language: str, decision_id: int) -> Status[None]:
    edition = edition_for(request, slug, language, LINGUISTS)
    decision = get_object_or_404(Decision, pk=decision_id, entry__edition=edition)
    with locked(edition):
        decisions.undo(decision, request.auth)
        followups.proofread(edition, request.auth)
    return Status(204, None)
