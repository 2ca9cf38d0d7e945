from decimal import Decimal

import pytest

from tests import books
from tests.campaigns import favouring_beta, launch, rate_all
from translation.evaluation import judging
from translation.evaluation.models import Judgement
from translation.evaluation.verdicts import verdicts
from translation.models import LanguageModel

PRICES = {"input_price": 1000, "output_price": 1000}


@pytest.fixture
def judge(hire, server):
    """It prefers beta's wording."""
    server.roles.penalty = lambda source, text: "ages" not in text
    return LanguageModel.objects.get(pk=hire("editor", **PRICES))


def judged(campaign, judge, **options):
    run = judging.start(campaign, judge, **options)
    books.work()
    run.refresh_from_db()
    return run, verdicts(campaign, judge.name)


def test_a_judge_that_always_prefers_the_first_text_yields_only_ties(edition, judge, server):
    server.roles.penalty = lambda source, text: 0
    _, found = judged(launch(edition), judge)
    assert all("overall: A" in call.reply for call in server.calls)
    assert {(r.win, r.tie, r.lose, r.net) for r in found.ranking + found.matches} == {
        (0, 100, 0, 0)
    }
    assert (found.pairs, found.flip_rate) == (12, 100)


def test_it_ranks_the_systems_and_is_compared_with_people(edition, judge, server, manager):
    campaign = launch(edition)
    rate_all(campaign, "ana", lambda i: favouring_beta(i) if i.passage.number > 3 else 3)
    form = {"campaign": campaign.pk, "judge": judge.name}
    assert ">24</td>" in manager.post(edition.url("estimate-client"), form).text
    assert not server.calls
    assert "Judging" in manager.post(edition.url("client"), form, follow=True).text
    books.work()
    assert len(server.calls) == 24

    page = manager.get(edition.url("client"))
    found = page.context["verdicts"]
    assert [(r.name, round(r.net)) for r in found.ranking] == [
        ("beta", 100),
        *((name, -33) for name in ("alpha", "Merged", "Final")),
    ]
    matches = {r.name: (r.win, r.tie, r.lose, r.interval, r.criteria) for r in found.matches}
    assert matches["beta against Merged"] == (100, 0, 0, (100, 100), [100, 100, 100])
    assert matches["Merged against Final"] == (0, 100, 0, (0, 0), [0, 0, 0])
    assert found.flip_rate == 0
    assert "It agrees with people on 75% of 12 pairs." in page.text
    assert "B is the more faithful." in page.text


def test_a_budget_pauses_it_and_nothing_is_paid_for_twice(edition, judge, server, manager):
    campaign = launch(edition)
    run, partial = judged(campaign, judge, budget=Decimal(3))
    assert run.state == "paused"
    assert 0 < partial.passages < 12
    assert "Too few pairs" in manager.get(edition.url("client")).text
    manager.post(edition.url("resume-run", run.pk))
    books.work()
    _, found = judged(campaign, judge)
    assert (found.passages, len(server.calls)) == (12, 24)


def test_a_failed_passage_is_reported_and_a_retry_judges_only_that(edition, judge, server, manager):
    campaign = launch(edition)
    server.inject("empty", None, containing="[source] 第100天")
    run, found = judged(campaign, judge)
    assert found.passages == 11
    assert "as client, failed on 1 passage" in manager.get(edition.url("client")).text

    server.heal()
    server.calls.clear()
    manager.post(edition.url("retry-run", run.pk))
    books.work()
    assert (Judgement.objects.count(), len(server.calls)) == (12, 2)


def test_a_budget_needs_prices(edition, hire, manager):
    hire("a")
    form = {"campaign": launch(edition).pk, "judge": "a", "budget": 5}
    assert "A budget needs prices" in manager.post(edition.url("client"), form).text
