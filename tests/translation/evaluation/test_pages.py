"""The report, and every quality page as each kind of visitor."""

import re

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests import books
from tests.campaigns import EVERYTHING, favouring_beta, launch, rate_all
from tests.servers import diary
from translation import importing, novels
from translation.evaluation import judging, scoring, sweeping
from translation.evaluation.models import Piece, Rating
from translation.evaluation.urls import campaign as campaign_patterns
from translation.evaluation.urls import quality as quality_patterns
from translation.models import LanguageModel

REPORTS = ["quality", "download-quality"]
PAGES = ["campaigns", "new-campaign", "client", "metrics", "sweep"]


def addresses(edition, campaign, draft):
    """Those for managers alone, by name."""
    arguments = {
        **dict.fromkeys([*PAGES, "estimate-client", "estimate-sweep", "add-reference"], ()),
        **{name: [campaign.pk] for name in ("campaign", "remarks", "import-ratings")},
        **{name: [campaign.pk] for name in ("close-campaign", "reopen-campaign")},
        "delete-campaign": [campaign.pk],
        "export-ratings": [campaign.pk, "ratings", "csv"],
        "make-lead": [draft.pk],
        "adopt-size": [5],
    }
    return {name: edition.url(name, *values) for name, values in arguments.items()}


def statuses(client, address):
    return {client.get(address).status_code, client.post(address).status_code}


def test_each_visitor_reaches_their_own_pages_and_no_others(edition, join, manager, client):
    campaign = launch(edition)
    private = addresses(edition, campaign, edition.drafts.first())
    named = {p.name for p in [*campaign_patterns, *quality_patterns] if hasattr(p, "name")}
    assert set(private) == named
    reports = [edition.url(name) for name in REPORTS]
    annotator, translator = join("ana"), join("tess", "translator")
    campaign.annotators.add(User.objects.get(username="ana"))
    client.force_login(User.objects.create(username="stranger"))

    for address in [*private.values(), *reports]:
        assert statuses(annotator, address) == {403}, address
        assert statuses(translator, address) == ({200} if address in reports else {403}), address
        allowed = {404, 405} if address == private["delete-campaign"] else {200, 302, 405}
        assert statuses(manager, address) <= allowed, address
    sheets = [edition.url("rate"), edition.url("rating-sheet", campaign.pk, 1)]
    for address in [*private.values(), *reports, *sheets]:
        assert statuses(client, address) == {404}, address


def test_one_novels_campaigns_are_out_of_reach_through_another(edition, client, member):
    other = books.make_edition("第一章 下山\n林远下山了。\n", slug="other")
    user = member(other, "manager")
    campaign = launch(edition, user.username)
    found = addresses(other, campaign, edition.drafts.first()).values()
    for address in [*found, other.url("rating-sheet", campaign.pk)]:
        if re.search(r"(campaigns|lead|rate)/\d", address):
            assert statuses(client, address) <= {404, 405}, address


@pytest.fixture
def assess(edition, hire):
    """Has a new campaign rated and judged, the book scored and a sweep run."""
    model = LanguageModel.objects.get(pk=hire("a"))
    importing.add_draft(
        edition, "ref", diary.translation(diary.source(3, 8), "b"), is_reference=True
    )

    def assess(size):
        campaign = launch(edition, size=size, name=f"<b>Round {size}")
        for name in ("ana", "bo"):
            rate_all(campaign, name, favouring_beta)
        judging.start(campaign, model)
        scoring.start(edition, EVERYTHING)
        sweeping.start(sweeping.draw(edition, 1, seed=1), [model])
        books.work()
        return campaign

    return assess


def test_the_report_holds_everything_and_downloads_as_one_file(edition, assess, manager):
    assert manager.get(edition.url("quality")).text.count("None yet.") == 4
    assess(12)
    page, file = (manager.get(edition.url(name)) for name in REPORTS)
    for text in page.text, file.text:
        for part in ("LQR3", "Krippendorff", "Renderings per term", "Flip rate", "RIBES", "sweep"):
            assert part in text
        assert text.count("<svg") == 11
        assert "<b>Round" not in text
    assert not re.search(r"<style|\sstyle=|<script>", page.text)
    assert file["Content-Disposition"] == 'attachment; filename="book-en-quality.html"'
    assert not re.search(r"\b(href|src|action)=|url\(|@import|<script|csrf", file.text)
    assert ".chart" in file.text


def test_more_ratings_take_no_more_queries(edition, assess, manager):
    def counts(campaign):
        found = {}
        for address in [*map(edition.url, PAGES + REPORTS), campaign.get_absolute_url()]:
            with CaptureQueriesContext(connection) as queries:
                assert manager.get(address).status_code == 200
            found[re.sub(r"\d", "", address)] = len(queries)
        return found

    small = assess(2)
    assert counts(small) == counts(assess(12))
    chosen = manager.get(edition.url("quality"), {"campaign": small.pk}).context
    assert chosen["results"].campaign == chosen["verdicts"].campaign == small


def test_an_assessed_novel_can_be_deleted(edition, assess):
    assess(2)
    novels.delete(edition.novel)
    assert not Rating.objects.exists()
    assert not Piece.objects.exists()
