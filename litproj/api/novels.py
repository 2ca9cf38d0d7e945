"""Novels, their editions and their chapters."""

from typing import Any

from django.db.models import F, QuerySet
from ninja import Field, File, Form, Router, Schema, Status, UploadedFile
from ninja.errors import HttpError
from ninja.pagination import paginate

from litproj import pipeline, roundtrip, uploads
from litproj.api.access import ApiRequest, edition_for, novel_for
from litproj.api.schemas import Input, Line, Outcome, Pages
from litproj.report import report
from litproj.upload_forms import EditionForm, TitleForm
from litproj.validation import validated
from translation import importing
from translation.access import LINGUISTS, MANAGERS, MEMBERS, may_add_novels, visible_novels
from translation.errors import InputError
from translation.formats import readers, xliff
from translation.models import Edition, EditionChapter, Novel

router = Router(tags=["Novels"])


class NewEdition(Input):
    language: str = Field(examples=["en"], description="en, de or ru")


class NewNovel(NewEdition):
    title: Line = Field(examples=["Bad Debts"])
    line_aligned: bool = False


class NovelOut(Schema):
    slug: str
    title: str
    languages: list[str]
    line_aligned: bool
    is_archived: bool

    @staticmethod
    def resolve_languages(novel: Novel) -> list[str]:
        return [edition.language for edition in novel.editions.all()]


class ChapterOut(Schema):
    number: int
    title: str
    is_approved: bool
    changed_since_delivery: bool


class Texts(Input):
    source: str = Field("", description="Chinese chapters. Those already stored are passed over.")
    drafts: dict[Line, str] = Field({}, description="Translations, by the draft's name.")
    trust_drafts: bool = Field(False, description="Even if one seems to be of another book.")


@router.get("", response=list[NovelOut])
@paginate(Pages)
def list_novels(request: ApiRequest) -> QuerySet[Novel]:
    return visible_novels(request.auth).prefetch_related("editions")


@router.post("", response={201: NovelOut})
def create_novel(request: ApiRequest, body: NewNovel) -> Status[Novel]:
    """The server chooses the slug, and you become the novel's manager."""
    if not may_add_novels(request.auth):
        raise HttpError(403, "Only administrators and managers may add a novel.")
    edition = uploads.open_novel(request.auth, **validated(TitleForm(body.dict())).cleaned_data)
    return Status(201, edition.novel)


@router.get("/{slug}", response=NovelOut)
def get_novel(request: ApiRequest, slug: str) -> Novel:
    return novel_for(request, slug, MEMBERS)


@router.post("/{slug}/editions", response=NovelOut)
def add_edition(request: ApiRequest, slug: str, body: NewEdition) -> Novel:
    novel = novel_for(request, slug, MANAGERS)
    validated(EditionForm(body.dict()))
    pipeline.start(importing.add_edition(novel, body.language), by=request.auth)
    return novel


@router.get("/{slug}/{language}/report")
def get_report(request: ApiRequest, slug: str, language: str) -> dict[str, Any]:
    """The figures of `report --json`: what is untranslated, undecided or flagged, and more."""
    return report(edition_for(request, slug, language, LINGUISTS)).as_json()


@router.get("/{slug}/{language}/chapters", response=list[ChapterOut])
@paginate(Pages)
def list_chapters(request: ApiRequest, slug: str, language: str) -> QuerySet[EditionChapter]:
    states = edition_for(request, slug, language, LINGUISTS).chapters
    named = states.annotate(number=F("chapter__number"), title=F("chapter__title"))
    return named.filter(number__gt=0).order_by("number")


@router.post("/{slug}/{language}/chapters", response=Outcome)
def add_chapters(request: ApiRequest, slug: str, language: str, body: Texts) -> Outcome:
    """Add chapters and their translations as text. Sending the same again changes nothing."""

    def as_files(name: str, text: str) -> list[readers.File]:
        return [readers.File(f"{name}.txt", text.encode("utf-8-sig", "replace"))]

    edition = edition_for(request, slug, language, MANAGERS)
    parcel = uploads.Parcel(
        as_files("source", body.source) if body.source else [],
        [uploads.DraftFiles(name, as_files(name, text)) for name, text in body.drafts.items()],
    )
    return _receive(request, edition, parcel, body.trust_drafts)


@router.post("/{slug}/{language}/files", response=Outcome)
def add_files(
    request: ApiRequest,
    slug: str,
    language: str,
    source: File[list[UploadedFile] | None] = None,
    drafts: File[list[UploadedFile] | None] = None,
    glossary: File[UploadedFile | None] = None,
    draft_name: Form[str] = "",
    trust_drafts: Form[bool] = False,
) -> Outcome:
    """Add files in any format that the Files page takes, with no preview."""
    edition = edition_for(request, slug, language, MANAGERS)
    parcel = uploads.Parcel.of(source or [], drafts or [], glossary, draft_name)
    return _receive(request, edition, parcel, trust_drafts)


@router.post("/{slug}/{language}/xliff", response=Outcome)
def return_xliff(
    request: ApiRequest, slug: str, language: str, file: File[UploadedFile]
) -> Outcome:
    """Take back an exported XLIFF file. Each edited passage becomes a revision."""
    edition = edition_for(request, slug, language, MANAGERS)
    result = roundtrip.import_xliff(edition, file.read(xliff.MAX_BYTES + 1), request.auth)
    return Outcome(results=[str(result)], run=None)


def _receive(request: ApiRequest, edition: Edition, parcel: uploads.Parcel, trust: bool) -> Outcome:
    if not (parcel.source or parcel.drafts or parcel.glossary):
        raise InputError("Send a source, a draft or a glossary.")
    results = uploads.receive(edition, parcel, request.auth, is_vouched_for=trust)
    run = uploads.start_work(edition, request.auth, has_source=bool(parcel.source))
    return Outcome(results=results, run=run.pk)
