import sacrebleu
from django.core.files.uploadedfile import SimpleUploadedFile

from tests import books
from tests.campaigns import EVERYTHING
from tests.servers import diary
from translation import importing
from translation.evaluation import scoring
from translation.evaluation.models import Metric, Score
from translation.evaluation.scoreboard import scoreboard

REFERENCE = diary.translation(diary.source(3, 8), "b")


def test_a_manager_adds_a_reference_and_scores_the_book(edition, manager):
    address, final = edition.url("metrics"), books.final(edition)
    assert "no reference" in manager.post(address, {"systems": EVERYTHING}, follow=True).text
    manager.post(
        edition.url("add-reference"), {"file": SimpleUploadedFile("ref.txt", REFERENCE.encode())}
    )
    manager.post(address, {"systems": EVERYTHING})
    books.work()
    assert books.final(edition) == final

    board = manager.get(address).context["scoreboard"]
    assert (board.baseline, board.chapters) == ("merged", "chapters 1–3")
    alpha, beta, _, _ = board.columns[Metric.BLEU]
    assert (round(beta.score.value), beta.is_significant) == (100, True)
    assert (alpha.difference, alpha.p_value, alpha.is_significant) == (0, 1, False)
    assert "tok:13a" in alpha.score.signature

    ours, theirs = (text.replace("\n", " ").split("Chapter")[1:] for text in (final, REFERENCE))
    documents = [[f"Chapter{part}" for part in parts] for parts in (ours, theirs)]
    expected = sacrebleu.corpus_bleu(documents[0], documents[1:]).score
    assert board.columns[Metric.D_BLEU][0].score.value == expected
    assert manager.get(address, {"baseline": "beta"}).context["scoreboard"].baseline == "beta"


def test_texts_are_compared_on_the_chapters_that_all_of_them_have(edition):
    importing.add_draft(edition, "ref", REFERENCE, is_reference=True)
    importing.add_draft(edition, "short", diary.translation(diary.source(2, 8), "a"))
    scoring.start(edition, ["alpha", "short"])
    books.work()
    board = scoreboard(edition)
    assert board.chapters == "chapters 1–2"
    assert {cell.difference for _, cells in board.rows for cell in cells} == {0}


def test_texts_with_no_chapter_in_common_fail_the_run_plainly(edition, manager):
    importing.add_draft(edition, "ref", REFERENCE, is_reference=True)
    importing.open_draft(edition, "none", is_uploaded=False)
    scoring.start(edition, ["alpha", "none"])
    books.work()
    assert "no chapter has a reference and all of" in manager.get(edition.url("metrics")).text
    assert not Score.objects.exists()


def test_a_line_aligned_novel_is_scored_by_line(db):
    source = diary.source(1, 12).splitlines()[1:]
    draft, reference = ([diary.translator(name)(line) for line in source] for name in "ab")
    edition = books.make_edition("\n".join(source), aligned=True, a="\n".join(draft))
    importing.add_draft(edition, "ref", "\n".join(reference), is_reference=True)
    scoring.start(edition, ["a"])
    books.work()
    assert Score.objects.get(metric="bleu").value == sacrebleu.corpus_bleu(draft, [reference]).score
    assert Score.objects.get(metric="chrf").value == sacrebleu.corpus_chrf(draft, [reference]).score


def test_a_bad_reference_is_refused_by_name(edition, manager):
    upload = SimpleUploadedFile("ref.txt", b"\x00\x01\x02\xff" * 50)
    assert (
        "ref.txt: "
        in manager.post(edition.url("add-reference"), {"file": upload}, follow=True).text
    )
    assert not edition.drafts.filter(is_reference=True).exists()
