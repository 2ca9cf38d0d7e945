"""Marks in the reader. Only making them needs the lab."""

import shutil

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from glossary import free_marks
from glossary.free_marks import FreeMark
from translation.correcting import correct_chapter
from translation.lab import runtime

NOTE = "Freely translated: about 42% of the wording"


@pytest.fixture
def chunks(demo):
    return free_marks.markable(demo.chunks.filter(chapter__number=1))


@pytest.fixture
def notes(demo, admin_client):
    return lambda: admin_client.get(demo.url("chapter", 1)).text.count(NOTE)


@pytest.fixture
def mark(command, demo):
    return lambda *options: command("mark_free_translation", demo.novel.slug, *options)


def edit(client, chunk):
    data = {"seen": chunk.head.number, "text": "He counted the money of the sect again."}
    address = chunk.edition.url("edit-passage", chunk.pk)
    assert NOTE not in client.post(address, data, headers={"HX-Request": "true"}).text


def test_passages_at_the_threshold_are_marked_at_no_cost_in_queries(chunks, notes):
    notes()
    with CaptureQueriesContext(connection) as unmarked:
        assert notes() == 0
    count = len(unmarked)
    assert free_marks.store(list(zip(chunks, [0.42, 0.41, 0.42], strict=False)), 0.42) == 2
    with CaptureQueriesContext(connection) as marked:
        assert notes() == 2
    assert len(marked) == count


def test_an_edit_makes_a_mark_lapse(chunks, notes, admin_client):
    free_marks.store([(chunk, 0.42) for chunk in chunks[:2]], 0)
    edit(admin_client, chunks[0])
    assert notes() == 1


def test_an_edit_made_during_scoring_is_not_marked(chunks, notes, admin_client):
    edit(admin_client, chunks[0])
    free_marks.store([(chunk, 0.42) for chunk in chunks[:2]], 0)
    assert notes() == 1


def test_correcting_the_chinese_makes_a_mark_lapse(chunks, notes):
    free_marks.store([(chunk, 0.42) for chunk in chunks[:2]], 0)
    chapter, source = chunks[0].chapter, chunks[0].source
    correct_chapter(chapter, chapter.text.replace(source, f"{source[:3]}又{source[3:]}"))
    assert notes() == 1


def test_marks_are_cleared_by_chapter(demo, mark):
    everything = free_marks.markable(demo.chunks.all())
    free_marks.store([(chunk, 0.42) for chunk in everything], 0)
    others = {chunk.head_id for chunk in everything if chunk.chapter.number != 2}
    report = mark("--clear", "--first-chapter", 2, "--last-chapter", 2)
    assert report == f"Removed {len(everything) - len(others)} marks.\n"
    assert set(FreeMark.objects.values_list("revision", flat=True)) == others


def test_a_detector_marks_an_edition_and_replaces_its_marks(trained, chunks, mark):
    options = "--detector", trained[0], "--first-chapter", 1, "--last-chapter", 1, "--threshold"
    assert f"Marked {len(chunks)} of {len(chunks)} passages." in mark(*options, 0)
    shares = dict(FreeMark.objects.values_list("revision", "share"))
    assert set(shares) == {chunk.head_id for chunk in chunks}
    mark(*options, max(shares.values()))
    assert FreeMark.objects.get().revision_id == max(shares, key=shares.get)


def test_only_a_detector_of_free_translation_marks(trained, mark, tmp_path):
    with pytest.raises(CommandError, match="is not a detector"):
        mark("--detector", tmp_path)
    design = shutil.copytree(trained[0], tmp_path / "first") / "detector.json"
    design.write_text(design.read_text().replace('"free"', '"human"'))
    with pytest.raises(CommandError, match="only the first stage"):
        mark("--detector", design.parent)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--threshold", "nan"], "between 0 and 1"),
        (["--first-chapter", 99], "no translated passage"),
        ([], "needs the lab"),
    ],
)
def test_refusals(mark, monkeypatch, options, message):
    monkeypatch.setattr(runtime, "LIBRARIES", ["not_installed"])
    with pytest.raises(CommandError, match=message):
        mark("--detector", "detector", *options)


def test_training_without_the_lab_says_so(command, toy_corpus, toy_versions, tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "LIBRARIES", ["not_installed"])
    with pytest.raises(CommandError, match="needs the lab"):
        command("train_detector", toy_corpus, tmp_path)
    with pytest.raises(CommandError, match="needs the lab"):
        command("pretrain_detector", toy_versions[0], tmp_path, *toy_versions[1:])
