"""Downloads."""

from django.http import FileResponse
from ninja import Field, Query, Router, Schema

from litproj import delivery
from litproj.api.access import ApiRequest, edition_for
from litproj.api.schemas import ChapterNumber
from litproj.export_forms import OrderForm
from litproj.validation import validated
from litproj.views.exports import attachment
from translation.access import LINGUISTS, MANAGERS
from translation.exporting import FINAL
from translation.formats.glossaries.writer import FORMATS as GLOSSARY_FORMATS
from translation.formats.writers import FORMATS

router = Router(tags=["Exports"])


class NovelOrder(Schema):
    format: str = Field("txt", description=", ".join(FORMATS))
    text: str = Field(FINAL, description="final, merged, source or a draft's name")
    chapters: str = Field("all", description=", ".join(delivery.SELECTIONS))
    first: ChapterNumber | None = None
    last: ChapterNumber | None = None
    bilingual: bool = False
    appendix: bool = Field(False, description="Add the glossary.")
    incomplete: bool = Field(False, description="Even if text is untranslated.")


@router.get("/{slug}/{language}/export")
def export_novel(
    request: ApiRequest, slug: str, language: str, query: Query[NovelOrder]
) -> FileResponse:
    """An export of the final text is recorded as a delivery, which `chapters=changed` goes by."""
    edition = edition_for(request, slug, language, MANAGERS)
    order = validated(OrderForm(edition, query.dict())).order
    with delivery.delivering(edition, order, request.auth) as file:
        return attachment(file)


@router.get("/{slug}/{language}/glossary")
def export_glossary(
    request: ApiRequest,
    slug: str,
    language: str,
    format: str = Query("csv", description=", ".join(GLOSSARY_FORMATS)),  # type: ignore[type-arg]
    all: bool = False,
) -> FileResponse:
    """The decided terms or, with `all`, the undecided ones too."""
    edition = edition_for(request, slug, language, LINGUISTS)
    return attachment(delivery.glossary_file(edition, format, everything=all))
