"""Ratings out to spreadsheets, and back in."""

from collections.abc import Iterable, Iterator, Sequence

from translation.evaluation import sheets
from translation.evaluation.models import Campaign, Item, Passage, Rating
from translation.evaluation.models.campaigns import CODE
from translation.evaluation.rating_files import RATING, VERDICT, RatingRow
from translation.exporting import FINAL, MERGED
from translation.formats.glossaries.entry import quote
from translation.locks import exclusive

Rows = Iterator[Sequence[str | int]]

_TEXTS = "source", "translation"


def rating_rows(campaign: Campaign) -> Rows:
    """A row for each rating and each system that has the rated wording."""
    yield "passage", "item", "system", "annotator", "score", "kind", "comment", *_TEXTS
    ratings = Rating.objects.filter(item__passage__campaign=campaign)
    order = "item__passage__number", "item", "is_verdict", "annotator"
    for rating in ratings.select_related("item__passage").order_by(*order):
        item, passage = rating.item, rating.item.passage
        given = rating.annotator, rating.score, VERDICT if rating.is_verdict else RATING
        for system in item.systems:
            texts = rating.comment, passage.source, item.text
            yield passage.number, item.code, system, *given, *texts


def blank_rows(campaign: Campaign) -> Rows:
    """A sheet to fill in. It names no system, and the random codes shuffle each passage's texts."""
    yield "passage", "item", "before", "after", *_TEXTS, "annotator", "score", "comment"
    items = Item.objects.filter(passage__campaign=campaign).select_related("passage")
    for item in items.order_by("passage__number", "code"):
        passage = item.passage
        context = passage.before, passage.after
        yield passage.number, item.code, *context, passage.source, item.text, "", "", ""


@exclusive
def add_ratings(campaign: Campaign, rows: Sequence[RatingRow]) -> int:
    """Store a filled-in sheet, all or nothing. Returns the number of ratings."""
    items = Item.objects.filter(passage__campaign=campaign).only("code")
    by_code = {item.code: item for item in items}
    for row in rows:
        if row.item.lower() not in by_code:
            raise row.error(f"the item {quote(row.item)} is not in this campaign")
    known = Rating.objects.filter(item__in=items).values_list("annotator", flat=True).distinct()
    names = [*campaign.annotators.values_list("username", flat=True), *known]
    return _record(((by_code[row.item.lower()], row) for row in rows), names)


@exclusive
def import_campaign(campaign: Campaign, rows: Sequence[RatingRow]) -> int:
    """Save a new campaign of ratings that were collected elsewhere. Returns their number."""
    campaign.is_closed = True
    campaign.save()
    # In an export, an item is a wording that systems may share. Elsewhere it is the sentence.
    is_export = all(row.passage and CODE.fullmatch(row.item) for row in rows)
    passages: dict[tuple[str, str], Passage] = {}
    items: dict[tuple[int, str], Item] = {}
    wordings: dict[tuple[int, str], Item] = {}
    rated = []
    for row in rows:
        if not row.system:
            raise row.error("no system is named; import a blind sheet on its campaign's page")
        system = row.system.lower() if row.system.lower() in (MERGED, FINAL) else row.system
        passage = passages.setdefault(
            (row.passage, "" if is_export else row.item),
            Passage(campaign=campaign, number=len(passages) + 1, source=row.source),
        )
        item = items.setdefault(
            (passage.number, row.item if is_export else system),
            Item(passage=passage, systems=[], text=row.translation),
        )
        if wordings.setdefault((passage.number, system), item) is not item:
            raise row.error(
                f"{system} has a second text for passage {row.passage}; import each export alone"
            )
        if system not in item.systems:
            item.systems.append(system)
        rated.append((item, row))
    Passage.objects.bulk_create(passages.values())
    Item.objects.bulk_create(items.values())
    return _record(rated, [])


def _record(rated: Iterable[tuple[Item, RatingRow]], known_names: Iterable[str]) -> int:
    """A name means the same person however it is capitalised. A repeated row counts once."""
    names = {name.casefold(): name for name in known_names}
    rows: dict[tuple[Item, str, bool], RatingRow] = {}
    for item, row in rated:
        name = names.setdefault(row.annotator.casefold(), row.annotator)
        earlier = rows.setdefault((item, name, row.is_verdict), row)
        if earlier.score != row.score:
            raise row.error(
                f"{name} gives {quote(row.item)} a {row.score}, "
                f"but in {earlier.place} a {earlier.score}; keep one"
            )
    sheets.record(
        Rating(item=item, annotator=name, is_verdict=verdict, score=row.score, comment=row.comment)
        for (item, name, verdict), row in rows.items()
    )
    return len(rows)
