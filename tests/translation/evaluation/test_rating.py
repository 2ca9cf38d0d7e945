import re

from django.contrib.auth.models import User

from tests import books
from tests.campaigns import launch, rate_all, submit
from translation import revisions
from translation.evaluation.models import Item, Rating
from translation.evaluation.results import campaign_results, results
from translation.members import set_role


def by_wording(text):
    return 5 if "ages" in text else 3


def texts(page):
    return [entry.text for entry in page.context["form"].entries()]


def test_with_no_campaign_any_member_rates_until_the_book_runs_out(edition, join):
    ana, tess = join("ana"), join("tess", "translator")
    page = ana.get(edition.url("rate"))
    first = page.context["passage"]
    assert "Completely correct and fluent" in page.text
    for _ in range(12):
        page = submit(ana, page, by_wording)
    assert "You have rated every translated passage" in page.text
    assert tess.get(edition.url("rate")).context["passage"] == first
    assert [(r.name, r.ratings, r.mean) for r in results(edition)] == [
        ("alpha", 12, 3),
        ("beta", 12, 5),
        ("Merged", 12, 3),
        ("Final", 12, 3),
    ]


def test_an_untranslated_book_has_nothing_to_rate(client, member):
    edition = books.make_edition("第一章 下山\n林远下山了。\n")
    member(edition, "annotator")
    assert "Nothing to rate" in client.get(edition.url("rate")).text


def test_an_annotator_stops_resumes_and_goes_back(edition, join):
    ana = join("ana")
    launch(edition, "ana", size=2, scale="jpo")
    submit(ana, ana.get(edition.url("rate")), by_wording, "Stiff.")

    resumed = ana.get(edition.url("rate"))
    assert resumed.context["passage"].number == 2
    assert "1 of 2 passages rated" in resumed.text
    assert "All that matters comes across" in resumed.text
    earlier = ana.get(resumed.context["previous"])
    assert (earlier.text.count(" checked"), earlier.text.count("Stiff.")) == (2, 2)

    assert "All done" in submit(ana, submit(ana, earlier, lambda _: 1), lambda _: 2).text
    assert sorted(Rating.objects.values_list("score", flat=True)) == [1, 1, 2, 2]
    assert ana.get(edition.url("rate")).context["current"].is_endless


def test_a_sheet_with_a_bad_score_stores_nothing_and_keeps_the_rest(edition, join):
    ana = join("ana")
    page = submit(ana, ana.get(edition.url("rate")), lambda text: 6 if "ages" in text else 4, "Hm.")
    assert (page.text.count(" checked"), page.text.count("Hm.")) == (1, 2)
    assert not Rating.objects.exists()


def test_a_rating_is_of_the_text_on_screen_even_if_it_is_edited_meanwhile(edition, join):
    ana = join("ana")
    page = ana.get(edition.url("rate"))
    chunk = page.context["passage"].chunk
    revisions.add([revisions.revise(chunk, "Rewritten.\n", "edited")])
    submit(ana, page, by_wording)
    assert {rating.item.text for rating in Rating.objects.all()} == set(texts(page))


def test_nothing_but_the_wording_tells_the_texts_apart(edition, join):
    clients = {name: join(name) for name in ("ana", "bo", "cy")}
    campaign = launch(edition, *clients, name="alpha against beta")
    orders = []
    for client in clients.values():
        for number in range(1, 13):
            page = client.get(edition.url("rating-sheet", campaign.pk, number))
            assert not re.search(r"\b(alpha|beta|merged|final)\b", page.text, re.IGNORECASE)
            orders.append("ages" in texts(page)[0])
            cards = re.findall(r"<fieldset.*?</fieldset>", page.text, re.DOTALL)
            for entry, card in zip(page.context["form"].entries(), cards, strict=True):
                blank = card.replace(entry.text, "").replace(entry.score.name, "")
                cards[cards.index(card)] = re.sub(r"Translation \d", "", blank)
            assert cards[0] == cards[1]
        assert texts(client.get(page.request["PATH_INFO"])) == texts(page)
    assert 0 < sum(orders) < 36
    assert len({tuple(orders[start : start + 12]) for start in (0, 12, 24)}) > 1


def test_a_rating_is_seen_by_the_manager_and_by_no_other_annotator(edition, join, manager):
    ana, bo = join("ana"), join("bo")
    submit(ana, ana.get(edition.url("rate")), by_wording, "A private remark.")
    page = bo.get(edition.url("rate")).text
    assert " checked" not in page
    assert "A private remark." not in page
    assert (
        "A private remark." in manager.get(edition.url("remarks", edition.campaigns.get().pk)).text
    )


def test_a_campaign_is_for_its_own_annotators_while_it_is_open(edition, join, manager):
    ana, bo = join("ana"), join("bo")
    campaign = launch(edition, "ana")
    address = edition.url("rating-sheet", campaign.pk, 1)
    assert (bo.get(address).status_code, bo.post(address).status_code) == (404, 404)
    assert ana.get(edition.url("review-sheet", campaign.pk)).status_code == 404
    manager.post(edition.url("close-campaign", campaign.pk))
    assert ana.get(address).status_code == 404
    manager.post(edition.url("reopen-campaign", campaign.pk))
    assert ana.get(address).status_code == 200


def test_a_gap_of_two_goes_to_the_reviewer_whose_verdict_stands_beside_it(edition, join, manager):
    rex = join("rex")
    campaign = launch(edition, size=3)
    gaps = {1: 0, 2: 1, 3: 2}
    rate_all(campaign, "ana", lambda item: 3)
    rate_all(campaign, "bo", lambda i: 3 + gaps[i.passage.number] * ("beta" in i.systems))
    before = campaign_results(campaign)
    assert "no reviewer is chosen yet" in manager.get(campaign.get_absolute_url()).text
    manager.post(campaign.get_absolute_url(), {"reviewer": User.objects.get(username="rex").pk})

    page = rex.get(edition.url("rate"))
    assert (page.context["passage"].number, len(texts(page))) == (3, 1)
    assert re.findall(r"Rated (\d)", page.text) == ["3", "5"]
    assert not re.search(r"\b(beta|ana|bo)\b", page.text)
    assert "All done" in submit(rex, page, lambda _: 1).text

    [item] = manager.get(edition.url("remarks", campaign.pk)).context["items"]
    assert [(r.annotator, r.score) for r in item.ratings.all()] == [
        ("ana", 3),
        ("bo", 5),
        ("rex", 1),
    ]
    after = campaign_results(campaign)
    assert (after.disputed, after.reviewed, after.agreement) == (1, 1, before.agreement)
    assert (after.systems[0].mean, after.systems[0].reviewed_mean) == (21 / 6, 15 / 6)


def test_nobody_reviews_a_text_that_they_rated(edition, join):
    rex = join("rex")
    campaign = launch(edition, size=1, reviewer=User.objects.get(username="rex"))
    rate_all(campaign, "ana", lambda _: 1)
    rate_all(campaign, "rex", lambda _: 5)
    assert "Nothing to rate" in rex.get(edition.url("review-sheet", campaign.pk)).text


def test_nobody_rates_a_text_that_they_reviewed(edition, join):
    ana, bo, rex = join("ana"), join("bo"), join("rex")
    submit(ana, ana.get(edition.url("rate")), lambda _: 1)
    submit(bo, bo.get(edition.url("rate")), lambda _: 5)
    edition.campaigns.update(reviewer=User.objects.get(username="rex"))
    submit(rex, rex.get(edition.url("rate")), lambda _: 3)
    assert rex.get(edition.url("rate")).context["passage"].number == 2


def test_a_verdict_counts_only_while_the_scores_differ(edition):
    campaign = launch(edition, size=1, systems=["alpha"])
    rate_all(campaign, "ana", lambda _: 5)
    rate_all(campaign, "bo", lambda _: 1)
    Rating.objects.create(item=Item.objects.get(), annotator="rex", is_verdict=True, score=2)
    rate_all(campaign, "bo", lambda _: 5)
    assert campaign_results(campaign).systems[0].reviewed_mean == 5


def test_whoever_can_look_the_texts_up_is_no_blind_annotator(edition, join, manager):
    ana, root = join("ana"), join("root")
    campaign = launch(edition, "ana", "root")
    set_role(edition.novel, "ana", "translator")
    User.objects.filter(username="root").update(is_superuser=True)
    for client in ana, root:
        assert client.get(edition.url("rating-sheet", campaign.pk, 1)).status_code == 404
    assert not manager.get(edition.url("new-campaign")).context["form"]["annotators"].initial
