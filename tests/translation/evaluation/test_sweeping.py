import pytest

from tests import books
from tests.servers import diary
from translation import importing
from translation.evaluation import sweeping
from translation.evaluation.curves import curves
from translation.evaluation.models import Trial
from translation.models import Candidate, LanguageModel


@pytest.fixture
def edition(db):
    """Three chapters of twelve sentences, of which two have a reference and none a draft."""
    edition = books.make_edition(diary.source(3, 12))
    reference = diary.translation(diary.source(2, 12), "b")
    importing.add_draft(edition, "ref", reference, is_reference=True)
    books.run(edition)
    return edition


def test_each_model_is_tried_at_each_size_and_nothing_enters_the_book(
    edition, manager, hire, server
):
    for name in "ab":
        hire(name)
    candidates = Candidate.objects.count()
    form = {"models": ["a", "b"], "chapters": 1, "seed": 1}
    estimate = manager.post(edition.url("estimate-sweep"), form).text
    manager.post(edition.url("sweep"), form)
    books.work()

    # The heading, then 12, 3, 1 and 1 chunks that no smaller size has.
    assert estimate.count(">18</td>") == 2
    assert len(server.calls) == 36
    found = manager.get(edition.url("sweep")).context["curves"]
    assert found.best_sizes == []
    assert list(found.by_size) == [1, 5, 10, 20, 40, 80]
    assert all(a.d_bleu < b.d_bleu == pytest.approx(100) for a, b in found.by_size.values())
    assert (Candidate.objects.count(), edition.drafts.count()) == (candidates, 1)


def test_a_size_at_which_text_is_lost_scores_lower(edition, hire, server):
    hire("b")
    server.inject("empty", None, containing="[6] ")
    sweeping.start(sweeping.draw(edition, 1, seed=1), LanguageModel.objects.all())
    books.work()
    found = curves(edition)
    assert [trial.failures for trial in found.by_model["b"]] == [0, 0, 1, 1, 1, 1]
    assert found.best_sizes == [1, 5]
    assert found.by_size[5][0].d_bleu > 50 > found.by_size[10][0].d_bleu


def test_a_model_that_is_stopped_gets_no_score(edition, hire):
    hire("b")
    hire("unknown")
    sweeping.start(sweeping.draw(edition, 1, seed=1), LanguageModel.objects.all())
    books.work()
    assert list(curves(edition).by_model) == ["b"]
    assert Trial.objects.filter(d_bleu=None).count() == 6


def test_only_chapters_with_a_reference_are_drawn(edition):
    assert [chapter.number for chapter in sweeping.draw(edition, 20, seed=1).chapters] == [1, 2]


def test_one_click_adopts_a_size(edition, manager):
    assert manager.post(edition.url("adopt-size", 7)).status_code == 404
    manager.post(edition.url("adopt-size", 10))
    edition.refresh_from_db()
    assert edition.chunk_size == 10
    assert edition.chunks.filter(chapter__number=3, is_heading=False).count() == 2
