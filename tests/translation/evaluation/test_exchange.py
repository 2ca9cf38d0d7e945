import csv
import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.campaigns import favouring_beta, launch, rate_all
from tests.corpora import corpus
from translation.errors import InputError
from translation.evaluation.models import Campaign, Item, Rating
from translation.evaluation.models.campaigns import new_code
from translation.evaluation.rating_files import read_ratings
from translation.evaluation.results import campaign_results
from translation.formats.spreadsheet import write_xlsx

FIELDS = "item", "annotator", "score", "comment", "is_verdict"


def download(client, campaign, sheet, suffix):
    return client.get(campaign.edition.url("export-ratings", campaign.pk, sheet, suffix)).getvalue()


def upload(client, address, data, **fields):
    return client.post(address, {"file": SimpleUploadedFile("r.csv", data), **fields}, follow=True)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_imports_as_it_was(edition, manager, suffix):
    campaign = launch(edition)
    for name in ("ana", "=bo"):
        rate_all(campaign, name, favouring_beta)
    comment = '=1+1, "odd"\n林远'
    Rating.objects.create(
        item=Item.objects.first(), annotator="rex", is_verdict=True, score=1, comment=comment
    )
    stored, before = set(Rating.objects.values_list(*FIELDS)), campaign_results(campaign)
    data = download(manager, campaign, "ratings", suffix)
    Rating.objects.all().delete()

    page = upload(manager, edition.url("import-ratings", campaign.pk), data)
    assert "Imported 49 ratings" in page.text
    assert set(Rating.objects.values_list(*FIELDS)) == stored

    copy = upload(manager, edition.url("campaigns"), data, scale="lqr").context["results"]
    assert copy.campaign != campaign
    assert (copy.systems, copy.differences) == (before.systems, before.differences)
    assert copy.agreement == before.agreement


def test_a_blind_sheet_is_filled_in_and_comes_back(edition, manager, join):
    join("Ana")
    campaign = launch(edition, "Ana")
    workbook = openpyxl.load_workbook(io.BytesIO(download(manager, campaign, "blank", "xlsx")))
    header, *rows = workbook.active.iter_rows()
    column = {cell.value: number for number, cell in enumerate(header)}
    assert not {"alpha", "beta", "system"} & {c.value for row in [header, *rows] for c in row}
    for row in rows[:-2]:
        row[column["score"]].value = 5.0 if "ages" in row[column["translation"]].value else 2
    workbook.save(file := io.BytesIO())

    upload(manager, edition.url("import-ratings", campaign.pk), file.getvalue(), annotator="ana")
    found = campaign_results(campaign)
    assert [(r.system, r.ratings, r.mean) for r in found.systems[:2]] == [
        ("beta", 11, 5),
        ("alpha", 11, 2),
    ]
    assert list(found.annotators) == ["Ana"]


def test_human_ratings_from_elsewhere_show_their_published_figures(edition, manager):
    data = (corpus("data/ratings") / "ratings.csv").read_bytes()
    page = upload(manager, edition.url("campaigns"), data, scale="lqr").text
    for figure in ("Imported 5,880 ratings", "0.7773", "0.6815", ">1160<"):
        assert figure in page


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["nosuchcode", "ana", 4]], "In row 3, the item “nosuchcode” is not in this campaign."),
        ([["{code}", "ANA", 4]], "a 4, but in row 2 a 5; keep one."),
    ],
)
def test_one_bad_row_keeps_the_whole_file_out(edition, manager, rows, message):
    campaign = launch(edition)
    csv.writer(text := io.StringIO()).writerows([FIELDS[:3], ["{code}", "ana", 5], *rows])
    data = text.getvalue().format(code=Item.objects.first().code).encode()
    assert message in upload(manager, edition.url("import-ratings", campaign.pk), data).text
    assert "no system is named" in upload(manager, edition.url("campaigns"), data, scale="lqr").text
    assert (Rating.objects.count(), Campaign.objects.count()) == (0, 1)


@pytest.mark.parametrize(
    "data",
    [
        b"item,annotator,score\nx,ana,4\n",
        b"March ratings\n\nScore (1-5);Rater;Item ID;Other\r\n4,0; ana ;x;\r\n;bo;y;\r\n",
        "item\trater\tLQR\nx\tａｎａ\t４.0\nitem\trater\tLQR\n".encode("utf-16"),
        write_xlsx([["Title"], [None, "Item", "Annotator", "Rating"], [None, "x", "ana", 4]]),
    ],
    ids=["plain", "German Excel", "Unicode text", "workbook"],
)
def test_files_as_people_save_them(data):
    assert [(row.item, row.annotator, row.score) for row in read_ratings(data)] == [("x", "ana", 4)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,ana,4\n", "header needs at least item and score"),
        ("item,annotator,score\nx,ana,\n", "No row has a score"),
        ("item,annotator,score\nx,ana,6\n", "row 2, the score “6” is not a whole number"),
        ("item,annotator,score\nx,ana,3.5\n", "“3.5” is not a whole number"),
        ("item,annotator,score\nx,ana,3,5\n", "“5” lies beyond the last named column"),
        ("item,annotator,score\n,ana,3\n", "the score has no item"),
        ("item,score\nx,3\n", "no annotator is named"),
        ("item,score,rating\nx,3,4\n", "two columns could be the score"),
        ("item,rater,score,kind\nx,ana,3,guess\n", "neither rating nor verdict"),
        ("PK\x03\x04 and no more", "damaged or cut short"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_ratings(text.encode())


def import_rows(manager, edition, header, rows):
    csv.writer(text := io.StringIO()).writerows([header.split(), *rows])
    return upload(manager, edition.url("campaigns"), text.getvalue().encode(), scale="lqr")


def test_systems_that_were_rated_apart_keep_their_scores_for_the_same_words(edition, manager):
    rows = [[1, "x", "ana", 5, "Yes."], [1, "y", "ana", 4, "Yes."], [1, "y", "bo", 2, "Yes."]]
    page = import_rows(manager, edition, "item system rater score translation", rows)
    assert [(r.name, r.ratings, r.mean) for r in page.context["results"].systems] == [
        ("x", 1, 5),
        ("y", 2, 3),
    ]


def test_the_sentences_of_one_passage_are_each_compared_with_their_own(edition, manager):
    rows = [
        [passage, sentence, system, "ana", score + (system == "alpha")]
        for passage in range(6)
        for sentence, score in enumerate([4, 1])
        for system in ("alpha", "beta")
    ]
    page = import_rows(manager, edition, "passage sentence system rater score", rows)
    [difference] = page.context["results"].differences
    assert (difference.passages, difference.mean) == (12, 1)


def test_two_exports_pasted_together_are_refused(edition, manager):
    rows = [[1, new_code(), "alpha", "ana", score] for score in (2, 5)]
    page = import_rows(manager, edition, "passage item system annotator score", rows)
    assert "In row 3, alpha has a second text for passage 1" in page.text


def test_the_best_draft_is_found_on_the_passages_that_drafts_share(edition, manager):
    hard = [[n, name, "ana", 2 + (name == "beta")] for n in range(10) for name in ("alpha", "beta")]
    easy = [[n, "alpha", "ana", 5] for n in range(10, 30)]
    lucky = [[0, "gamma", "ana", 5]]
    page = import_rows(manager, edition, "item system rater score", hard + easy + lucky)
    assert "Make beta the lead draft" in page.text
    assert "beta is rated above alpha (+1.00" in page.text


def test_systems_from_elsewhere_are_compared_though_none_can_lead(edition, manager):
    rows = [[n, name, "ana", 2 + (name == "y")] for n in range(10) for name in "xy"]
    page = import_rows(manager, edition, "item system rater score", rows)
    assert "y is rated above x" in page.text
    assert "lead draft" not in page.text


@pytest.mark.parametrize("header", ["item system rater score", "item rater system score"])
def test_a_column_of_ids_is_not_taken_for_people_or_systems(edition, manager, header):
    page = import_rows(manager, edition, header, [[1, "x", f"id{n}", 3] for n in range(101)])
    assert "names 101" in page.text
    assert not Campaign.objects.exists()


def test_only_an_imported_campaign_can_be_deleted(edition, manager):
    own = launch(edition)
    imported = import_rows(manager, edition, "item system rater score", [[1, "x", "ana", 3]])
    assert manager.post(edition.url("delete-campaign", own.pk)).status_code == 404
    manager.post(edition.url("delete-campaign", imported.context["campaign"].pk))
    assert (Campaign.objects.get(), Rating.objects.count()) == (own, 0)
