import pytest
from django.contrib.auth.models import User

from tests import books
from tests.campaigns import EVERYTHING, favouring_beta, launch, rate_all
from tests.servers import diary
from translation import importing
from translation.errors import InputError
from translation.evaluation import campaigns
from translation.evaluation.models import Campaign, Item
from translation.evaluation.results import campaign_results, results
from translation.jobs import runs


def drawn(campaign):
    return list(campaign.passages.values_list("chunk", flat=True))


def test_the_seed_decides_the_sample(edition):
    first, again, other = (drawn(launch(edition, size=5, seed=seed)) for seed in (7, 7, 8))
    assert first == again != other
    assert len(set(first)) == 5


def test_open_rating_samples_the_whole_book_and_retraces_no_campaign(db):
    source = diary.source(chapters=10, days=20)
    edition = books.make_edition(source, size=1, alpha=diary.translation(source, "a"))
    runs.start(edition, ["align", "merge"])
    books.work()
    passages = [campaigns.extend(campaigns.standing(edition)) for _ in range(10)]
    assert len({passage.chunk.chapter_id for passage in passages}) > 4
    usual = launch(edition, systems=["alpha"], size=10, seed=campaigns.DEFAULT_SEED)
    assert len({passage.chunk_id for passage in passages} & set(drawn(usual))) < 4


def test_campaigns_are_numbered_within_their_edition_for_good(edition):
    other = edition.novel.editions.create(language="de")
    other.campaigns.create(seed=1)
    campaigns.standing(edition)
    imported = edition.campaigns.create(seed=None)
    first, second = launch(edition), launch(edition, name="Beta against alpha")
    assert (first.blind_name, second.blind_name) == ("Campaign 1", "Campaign 2")
    imported.delete()
    assert Campaign.objects.get(pk=second.pk).blind_name == "Campaign 2"


def test_a_small_book_gives_all_its_prose_and_no_headings(edition):
    prose = edition.chunks.filter(is_heading=False).values_list("pk", flat=True)
    assert sorted(drawn(launch(edition, size=200))) == sorted(prose)


def test_a_passage_has_its_neighbours_and_identical_texts_are_one_item(edition):
    passage = launch(edition).passages.get(chunk__chapter__number=1, chunk__position=2)
    assert ["101" in passage.before, "102" in passage.source, "104" in passage.after] == [True] * 3
    assert [item.systems for item in passage.items.all()] == [
        ["alpha", "merged", "final"],
        ["beta"],
    ]


def test_only_passages_that_every_text_covers_are_drawn(edition):
    importing.add_draft(edition, "short", diary.translation(diary.source(1, 8), "b"))
    importing.open_draft(edition, "none", is_uploaded=False)
    books.run(edition)
    campaign = launch(edition, systems=["alpha", "short"])
    assert {passage.chunk.chapter.number for passage in campaign.passages.all()} == {1}
    with pytest.raises(InputError, match="No passage"):
        launch(edition, systems=["alpha", "none"])


def test_the_form_offers_200_passages_and_three_blind_annotators(edition, manager, join):
    for name in ("ana", "bo", "cy", "di"):
        join(name)
    join("tess", "translator")
    form = manager.get(edition.url("new-campaign")).context["form"]
    assert (form["size"].initial, form["systems"].initial) == (200, EVERYTHING)
    assert [user.username for user in form["annotators"].initial] == ["ana", "bo", "cy"]

    ana, tess = (User.objects.get(username=name).pk for name in ("ana", "tess"))
    data = {"systems": ["beta", "final"], "size": 3, "seed": 0, "scale": "jpo", "annotators": [ana]}
    for wrong in {"annotators": [tess]}, {"reviewer": ana}, {"systems": []}, {"size": 1001}:
        assert manager.post(edition.url("new-campaign"), data | wrong).context["form"].errors
    response = manager.post(edition.url("new-campaign"), data | {"reviewer": tess}, follow=True)
    campaign = Campaign.objects.get()
    assert (campaign.passages.count(), campaign.scale, campaign.reviewer_id) == (3, "jpo", tess)
    assert "0 of 6" in response.text


def test_results_rank_the_systems_and_answer_the_managers_questions(edition):
    campaign = launch(edition)
    for name in ("ana", "bo"):
        rate_all(campaign, name, favouring_beta)
    found = campaign_results(campaign)
    assert [(r.name, r.ratings, r.mean, r.lqr3, r.lqr4, r.lqr5) for r in found.systems] == [
        ("beta", 24, 4.5, 100, 100, 50),
        *((name, 24, 2.5, 50, 0, 0) for name in ("alpha", "Merged", "Final")),
    ]
    assert 4 < found.systems[0].interval.low < 4.5 < found.systems[0].interval.high < 5
    assert (found.agreement.shared, found.agreement.alpha, found.agreement.kappa) == (24, 1, 1)
    assert found.annotators["ana"].counts == (0, 6, 6, 6, 6)
    assert [str(difference) for difference in found.differences] == [
        "beta is rated above alpha (+2.00, interval +2.00 to +2.00).",
        "Merged is rated below beta (−2.00, interval −2.00 to −2.00).",
        "Final and Merged have the same words in all 12 rated passages.",
    ]


def test_a_few_ratings_give_statements_and_no_winner(edition, manager):
    campaign = launch(edition, size=3)
    rate_all(campaign, "ana", favouring_beta)
    page = manager.get(campaign.get_absolute_url()).text
    for statement in ("Too early to say", "too few passages", "Too few texts have been rated"):
        assert statement in page
    assert "lead draft" not in page


def test_the_dashboard_pools_campaigns_but_never_scales(edition):
    for scale, score in ("lqr", 5), ("lqr", 2), ("jpo", 1):
        rate_all(launch(edition, size=2, scale=scale), "ana", lambda _, score=score: score)
    assert [(r.name, r.ratings, r.mean, r.lqr5) for r in results(edition)] == [
        (name, 4, 3.5, 50) for name in ("alpha", "beta", "Merged", "Final")
    ]


def test_one_click_makes_the_best_draft_lead_and_the_ratings_stay_as_they_were(edition, manager):
    campaign = launch(edition)
    rate_all(campaign, "ana", favouring_beta)
    before = campaign_results(campaign).systems, list(Item.objects.values_list("text"))
    assert "Make beta the lead draft" in manager.get(campaign.get_absolute_url()).text

    manager.post(edition.url("make-lead", edition.drafts.get(name="beta").pk))
    refused = manager.post(edition.url("make-lead", edition.drafts.last().pk), follow=True)
    assert "cannot change during a run" in refused.text
    books.work()
    assert "a long time" not in books.final(edition)
    assert "beta, the best-rated draft, leads" in manager.get(campaign.get_absolute_url()).text
    assert (campaign_results(campaign).systems, list(Item.objects.values_list("text"))) == before
