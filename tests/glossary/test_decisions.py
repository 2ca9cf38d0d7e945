"""Decisions on the demo, from the click to the exported text."""

import pytest
from django.contrib.auth.models import User

from glossary import decisions
from glossary.mentions import IN_WORKING_TEXT
from glossary.models import Entry, Mention, TermPair
from glossary.names import Name, in_keeping
from glossary.proofreading import editing, embedded, passages
from litproj import uploads
from litproj.report import report
from tests.books import decide, demo_key, entry, final, make_edition, novel_text, run
from translation.errors import InputError
from translation.formats.readers import File
from translation.models import Chunk, Revision
from translation.revisions import StaleRevision

SECT = "栖霞宗"
[SPELLINGS] = ([t["canonical"], *t["variants"]] for t in demo_key() if t["source"] == SECT)


@pytest.fixture
def mei(db):
    return User.objects.create(username="mei")


def first_passage(edition):
    return edition.chunks.get(chapter__number=1, position=1)


def reword(edition, old, new, by):
    chunk = first_passage(edition)
    assert old in chunk.text
    editing.reword(edition, chunk.pk, chunk.head.number, chunk.text.replace(old, new, 1), by)


def test_a_decision_changes_that_term_alone(demo):
    expected = final(demo)
    for spelling in SPELLINGS:
        expected = expected.replace(spelling, "Glow Sect")
    decide(demo, SECT, "Glow Sect")
    assert final(demo) == expected
    assert novel_text(demo, "merged") != expected


def test_a_decision_does_not_wait_for_a_run_to_merge_new_candidates(demo):
    demo.chunks.update(due=Chunk.Due.MERGE)
    decide(demo, SECT, "Glow Sect")
    text = novel_text(demo, allow_incomplete=True)
    assert "Glow Sect" in text
    assert not any(spelling in text for spelling in SPELLINGS)
    run(demo)
    assert final(demo) == text


def test_a_long_paste_over_a_name_is_no_rendering_of_it(demo, mei):
    mention = Mention.objects.filter(IN_WORKING_TEXT, chunk=first_passage(demo)).exclude(pair=None)
    reword(demo, mention.first().pair.rendering, paste := "Xy" * 2000, mei)
    assert paste in final(demo)
    assert not TermPair.objects.filter(rendering__contains=paste).exists()


def test_running_twice_changes_nothing(demo):
    run(demo, accept_suggestions=True)
    text, count = final(demo), Revision.objects.count()
    decisions.reconsider(list(demo.entries.values_list("pk", flat=True)))
    run(demo, accept_suggestions=True)
    assert (final(demo), Revision.objects.count()) == (text, count)


def test_undo_steps_back_through_the_earlier_wordings(demo, mei):
    original = final(demo)
    first = decide(demo, SECT, "Glow Sect")
    glowing = final(demo)
    second = decide(demo, SECT, "Dusk Sect")
    assert "Glow Sect" not in final(demo)
    decisions.undo(second, mei)
    assert final(demo) == glowing
    decisions.undo(first, mei)
    assert final(demo) == original
    assert entry(demo, SECT).status == Entry.Status.OPEN


def test_undo_keeps_other_decisions_and_later_edits(demo, mei):
    decision = decide(demo, SECT, "Glow Sect")
    decide(demo, "沈砚秋", "Shen Inkstone")
    final(demo)
    reword(demo, "went through the ledger", "checked the books", mei)
    decisions.undo(decision, mei)
    text = final(demo)
    assert "Shen Inkstone checked the books" in text
    assert "the Rosy Cloud Sect was finished" in text


def test_a_wording_typed_after_a_decision_stands_until_the_next_one(demo, mei):
    decide(demo, SECT, "Glow Sect")
    final(demo)
    reword(demo, "Glow Sect", "Qixia Sect", mei)
    decisions.reconsider([entry(demo, SECT).pk])
    assert final(demo).count("Qixia Sect") == 1
    assert entry(demo, SECT).renderings_after == 2
    decide(demo, SECT, "Glow Sect")
    assert final(demo).count("Qixia Sect") == 1
    slip = decide(demo, SECT, "Dusk Sect")
    assert "Qixia Sect" not in final(demo)
    decisions.undo(slip, mei)
    assert final(demo).count("Qixia Sect") == 1


def test_mentions_stay_on_their_words_after_an_edit(demo, mei):
    before = Mention.objects.filter(IN_WORKING_TEXT).exclude(pair=None).count()
    reword(demo, "Shen Yanqiu went", "Once more, Shen Yan-qiu went", mei)
    mentions = Mention.objects.filter(IN_WORKING_TEXT).exclude(pair=None)
    assert mentions.count() == before
    for mention in mentions.filter(chunk=first_passage(demo)):
        words = mention.chunk.text[mention.start : mention.end]
        assert words.lower().startswith(mention.pair.rendering.lower())


def test_an_edit_of_a_stale_page_is_refused(demo, mei):
    chunk = first_passage(demo)
    reword(demo, "three times", "thrice", mei)
    with pytest.raises(StaleRevision):
        editing.reword(demo, chunk.pk, chunk.head.number, "Lost?", mei)
    assert "thrice" in final(demo)


def test_a_decision_made_on_a_stale_page_is_refused(demo, mei):
    decide(demo, SECT, "Glow Sect")
    with pytest.raises(InputError, match="linguist has just decided"):
        decisions.decide(entry(demo, SECT), "Dusk Sect", mei, seen=0)


def test_a_decision_can_cover_a_range_of_chapters(demo):
    decide(demo, SECT, "Glow Sect")
    decide(demo, SECT, "Dusk Sect", first_chapter=3)
    early, late = final(demo).split("Chapter 3")
    assert ("Glow Sect" in early, "Dusk Sect" in early) == (True, False)
    assert ("Glow Sect" in late, "Dusk Sect" in late) == (False, True)


def test_a_rejected_term_is_left_alone_and_uncounted(demo):
    text, terms = final(demo), report(demo).terms
    decide(demo, SECT, "")
    assert (final(demo), report(demo).terms) == (text, terms - 1)


def test_the_figures_are_counted_from_the_text(demo):
    used = sum(spelling in final(demo) for spelling in SPELLINGS)
    decide(demo, SECT, "Glow Sect")
    final(demo)
    figures = report(demo).decided_terms
    assert (figures.renderings_per_term_before, figures.renderings_per_term_after) == (used, 1)
    assert figures.ltcr_1_before < figures.ltcr_1_after == 1


def test_a_forbidden_rendering_is_neither_suggested_nor_accepted(demo):
    suggested = entry(demo, SECT).suggestion
    decisions.set_rule(entry(demo, SECT), suggested, "forbidden")
    assert entry(demo, SECT).suggestion not in ("", suggested)
    with pytest.raises(InputError, match="forbidden"):
        decide(demo, SECT, suggested)


def test_two_terms_with_one_rendering_raise_a_warning(demo):
    decide(demo, "陆风", "Lu Feng")
    decide(demo, "陆方", "Lu Feng")
    assert "2 terms share a rendering" in report(demo).summary()


def test_a_decided_term_that_the_translation_lacks_raises_a_warning(db, client, member):
    source, draft = "第一章\n他去了黑风寨。他累了。\n", "Chapter 1\nHe went there. He was tired.\n"
    edition = make_edition(source, a=draft)
    uploads.add_glossary(edition, File("terms.csv", "黑风寨,Gale Fort\n天山,Tian".encode()), None)
    run(edition)
    member(edition, "translator")
    pages = edition.url("dashboard"), f"{edition.url('terms')}?term={entry(edition, '黑风寨').pk}"

    def warnings():
        return ["not be found in the translation" in client.get(page).text for page in pages]

    assert "1 decided term not found in the translation." in report(edition).summary()
    assert warnings() == [True, True]

    chunk = edition.chunks.get(is_heading=False)
    text = chunk.text.replace("there", "to Gale Fort")
    client.post(edition.url("edit-passage", chunk.pk), {"text": text, "seen": chunk.head.number})
    assert warnings() == [False, False]


def test_a_full_name_suggests_the_short_one_until_it_is_undone(demo, mei):
    decision = decide(demo, "叶红绡", "Ye Crimson")
    assert entry(demo, "红绡").suggestion == "Crimson"
    decisions.undo(decision, mei)
    assert entry(demo, "红绡").suggestion == "Hongxiao"


@pytest.mark.parametrize(
    ("name", "decided", "expected"),
    [
        (("宝玉", "Baoyu", "Pao-yü"), ("贾宝玉", "Jia Baoyu", "Jia Baoyu"), "Baoyu"),
        (("宝玉", "Baoyu", "Pao-yü"), ("贾宝玉", "Jia Baoyu", "Baoyu Jia"), "Baoyu"),
        (("宝玉", "Baoyu", "Pao-yü"), ("贾宝玉", "Jia Baoyu", "Jade"), "Pao-yü"),
        (("贾宝玉", "Jia Baoyu", "Chia Pao Yü"), ("宝玉", "Baoyu", "Baoyu"), "Chia Baoyu"),
        (
            ("薛姑娘", "Xue Guniang", "Miss Hsüeh"),
            ("薛宝钗", "Xue Baochai", "Xue Baochai"),
            "Miss Xue",
        ),
        (("艾伦", "Ailun", "Alan"), ("艾伦·布莱克", "Ailun Bulaike", "Allen Black"), "Allen"),
    ],
)
def test_related_names_keep_their_own_shape(name, decided, expected):
    assert in_keeping(Name(*name), Name(*decided)) == expected


@pytest.mark.parametrize("size", [1, 250])
def test_a_typed_name_of_two_terms_is_flagged_whatever_a_commit_holds(demo, mei, monkeypatch, size):
    monkeypatch.setattr("glossary.proofreading.embedded.CHUNKS_A_COMMIT", size)
    for source in "沈砚秋", "韩无咎":
        entry(demo, source).pairs.create(rendering="Old Crow")
    reword(demo, "Shen Yanqiu went", "Old Crow slept. Shen Yanqiu went", mei)
    decide(demo, "沈砚秋", "Shen")
    decide(demo, "韩无咎", "Han")
    assert "Old Crow slept. Shen went" in final(demo)


def test_proofreading_ends_although_a_term_is_decided_again_and_again(demo, mei, monkeypatch):
    names, store = (f"Sect {letter}" for letter in "ABCDEFGH"), passages.store

    def store_and_decide(outcomes):
        store(outcomes)
        decisions.decide(entry(demo, SECT), next(names), mei)

    demo.chunks.update(due=Chunk.Due.EXTRACT)
    decisions.decide(entry(demo, SECT), next(names), mei)
    monkeypatch.setattr(passages, "store", store_and_decide)
    embedded.catch_up(demo)
    assert demo.chunks.filter(head__text__contains="Sect A").exists()
    assert not entry(demo, SECT).is_applied
