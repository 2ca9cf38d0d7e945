"""The reader's tools, through their addresses."""

import pytest

from glossary import decisions
from tests.books import decide, demo_text, entry, final, make_edition, run, work
from translation import importing
from translation.models import BookEdit

SECT = "栖霞宗"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def translator(demo, member):
    return member(demo, "translator")


def opening(edition):
    return edition.chunks.get(chapter__number=1, position=1)


def act(client, edition, name, pk, **data):
    seen = opening(edition).head.number
    return client.post(edition.url(name, pk), {"seen": seen, **data}, headers=HTMX)


def change_book(client, edition, action, pattern, **data):
    client.post(edition.url("search"), {"action": action, "pattern": pattern, **data})
    work()
    return BookEdit.objects.last()


def undo(client, edit):
    client.post(edit.edition.url("undo-book-edit", edit.pk))
    work()


def test_a_taken_candidate_follows_the_decisions(demo, client, translator):
    decide(demo, SECT, "Glow Sect")
    final(demo)
    candidate = opening(demo).candidates.get(draft__name="draft-b")
    act(client, demo, "take", candidate.pk)
    chunk = opening(demo)
    assert chunk.merged == candidate
    assert chunk.text.split()[:4] == candidate.text.split()[:4]
    assert "Glow Sect" in chunk.text
    assert chunk.text in final(demo).replace("\n\n", "\n")


def test_a_restored_revision_follows_todays_decisions(demo, client, translator):
    first = opening(demo).head
    act(
        client, demo, "edit-passage", first.chunk_id, text="He counted the money of the sect again."
    )
    assert "<ins>" in client.get(demo.url("edit-passage", first.chunk_id)).text
    decide(demo, SECT, "Glow Sect")
    act(client, demo, "restore", first.pk)
    assert opening(demo).text == first.text.replace("Rosy Cloud Sect", "Glow Sect")


def test_a_passage_can_be_left_out(demo, client, translator):
    response = act(client, demo, "leave-out", opening(demo).pk)
    assert "Left out" in response.text
    assert "went through the ledger" not in final(demo)


def test_text_typed_for_an_untranslated_passage_is_mined(db, client, member):
    edition = make_edition("沈砚秋下山了。沈砚秋很冷。沈砚秋回家了。\n")
    run(edition)
    member(edition, "translator")
    text = "Shen Yanqiu went down the hill. Shen Yan-qiu was cold. Shen Yanqiu went home."
    client.post(edition.url("edit-passage", edition.chunks.get().pk), {"seen": 0, "text": text})
    work()
    decide(edition, "沈砚秋", "Shen")
    assert final(edition) == "Shen went down the hill. Shen was cold. Shen went home.\n"


def test_a_preview_of_a_replacement_changes_nothing(demo, client, translator):
    text = final(demo)
    query = {"action": "replace", "pattern": "ledger", "replacement": "<b>book</b>"}
    page = client.get(demo.url("search"), query).text
    assert "<del>ledger</del><ins>&lt;b&gt;book&lt;/b&gt;</ins>" in page
    assert final(demo) == text


def test_search_finds_chinese_and_ignores_case_beyond_ascii(demo, client, translator):
    act(client, demo, "edit-passage", opening(demo).pk, text="Великая Секта пала, а он считал.")
    for words, hit in ("великая секта", "Великая Секта"), ("栖霞", "栖霞"):
        page = client.get(demo.url("search"), {"action": "find", "pattern": words}).text
        assert f"<mark>{hit}</mark>" in page


def test_undoing_a_replacement_keeps_later_edits_and_decisions(demo, client, translator):
    original = final(demo)
    edit = change_book(client, demo, "replace", "ledger", replacement="daybook", match_case="on")
    assert final(demo) == original.replace("ledger", "daybook")
    text = opening(demo).text.replace("three times", "thrice", 1)
    act(client, demo, "edit-passage", opening(demo).pk, text=text)
    decision = decide(demo, SECT, "Glow Sect")
    final(demo)
    undo(client, edit)
    assert "Glow Sect" in opening(demo).text
    decisions.undo(decision, translator)
    assert final(demo) == original.replace("three times", "thrice", 1)


def test_a_pattern_is_left_out_of_later_chapters_too(db, client, member):
    source = demo_text("source")
    draft = demo_text("draft-b").replace("\nChapter", " (Read more at a.example!)\nChapter")
    edition = make_edition(source.split("第四章")[0], b=draft.split("Chapter 4")[0])
    run(edition)
    member(edition, "translator")
    edit = change_book(client, edition, "leave-out", " (read more at *)")
    importing.add_source(edition.novel, source)
    importing.add_draft(edition, "b", draft)
    run(edition)
    assert final(edition).split() == demo_text("draft-b").split()
    undo(client, edit)
    assert final(edition).split() == draft.split()


def test_a_footnote_is_exported(demo, client, translator):
    act(client, demo, "add-footnote", opening(demo).pk, anchor="the ledger", text="A debt book.")
    assert "A debt book." in final(demo)
    refused = act(client, demo, "add-footnote", opening(demo).pk, anchor="no such", text="Kept.")
    assert "is not in this passage" in refused.text
    assert "Kept." in refused.text


def test_changing_a_gender_lists_the_doubtful_pronouns(demo, client, translator):
    shen = entry(demo, "沈砚秋")
    seen = client.get(demo.url("terms"), {"term": shen.pk}).context["term_form"].version
    data = {"kind": "person", "gender": "female", "seen": seen}
    assert (
        "Check the pronouns in"
        in client.post(demo.url("describe", shen.pk), data, follow=True).text
    )
    assert "went through the ledger" in client.get(demo.url("pronouns", shen.pk)).text


def test_a_note_saved_on_a_stale_page_loses_neither_side(demo, client, translator):
    sect = entry(demo, SECT)
    seen = client.get(demo.url("terms"), {"term": sect.pk}).context["term_form"].version
    client.post(demo.url("describe", sect.pk), {"note": "First note", "seen": seen})
    page = client.post(demo.url("describe", sect.pk), {"note": "Second note", "seen": seen}).text
    assert entry(demo, SECT).term.note == "First note"
    assert "First note" in page
    assert "Second note" in page
