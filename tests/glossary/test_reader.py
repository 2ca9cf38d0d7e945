"""The reader's tools, through their addresses."""

import pytest

from glossary import decisions
from glossary.models import Term
from tests.books import decide, demo_text, entry, final, make_edition, run, work
from translation import importing
from translation.errors import InputError
from translation.merging import make_lead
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


def note(anchor, text):
    return {"footnote-anchor": anchor, "footnote-text": text}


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
    act(client, demo, "add-footnote", opening(demo).pk, **note("the ledger", "A debt book."))
    assert "A debt book." in final(demo)
    refused = act(
        client, demo, "add-footnote", opening(demo).pk, **note("no such", "Kept."), text="Typed."
    )
    assert "is not in this passage" in refused.text
    assert "Kept." in refused.text
    assert "Typed." in refused.text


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


def test_a_chinese_watermark_never_takes_story_text_with_it(db, client, member):
    lines = demo_text("source").splitlines(keepends=True)
    source = "".join(line + "本书首发于某某网。\n" * (n % 9 == 8) for n, line in enumerate(lines))
    edition = make_edition(source, b=demo_text("draft-b"))
    run(edition)
    member(edition, "translator")
    edit = change_book(client, edition, "leave-out", "本书首发*")
    assert final(edition).split() == demo_text("draft-b").split()
    assert edition.chunks.filter(problem__contains="left out").count() >= 9
    undo(client, edit)
    assert not edition.chunks.filter(problem__contains="left out").exists()


def test_in_a_line_aligned_novel_the_chinese_says_which_line_to_leave_out(db, client, member):
    source = "他下山了，天很冷。\n作者的话：病了。抱歉。明天补。求票。谢谢。\n天亮了，他回家了。\n"
    story = "He went down the hill in the cold.\n{}\nDawn came, and he went home.\n"
    edition = make_edition(source, aligned=True, size=1, a=story.format("作者的话：病了。"))
    run(edition)
    member(edition, "translator")
    edit = change_book(client, edition, "leave-out", "作者的话*")
    assert final(edition) == story.format("")
    undo(client, edit)
    with pytest.raises(InputError, match="no usable translation"):
        final(edition)


def test_a_book_edit_holds_up_export_and_survives_a_new_merge(demo, client, translator):
    data = {"action": "replace", "pattern": '"', "replacement": "”"}
    client.post(demo.url("search"), data)
    with pytest.raises(InputError):
        final(demo)
    work()
    make_lead(demo.drafts.get(name="draft-b"))
    run(demo)
    assert not demo.chunks.exclude(merged__draft__name="draft-b").exists()
    assert final(demo).count('"') < demo_text("draft-b").count('"') / 10


def test_a_respelled_name_is_still_the_term(demo, client, translator):
    change_book(client, demo, "replace", "Shen Yanqiu", replacement="Shen Yanchiu")
    decide(demo, "沈砚秋", "Shen Inkstone")
    assert "Yanchiu" not in final(demo)


def test_a_name_typed_into_another_passage_follows_later_decisions(demo, client, translator):
    text = opening(demo).text + " Han Wujiu sneezed."
    act(client, demo, "edit-passage", opening(demo).pk, text=text)
    decide(demo, "韩无咎", "Han Blameless")
    assert "Han Blameless sneezed." in final(demo)


def test_an_ordinary_word_stays_doubtful_after_an_edit(demo, client, translator):
    chunk = demo.chunks.get(head__text__contains="Ginger is the best")
    for old, new in (
        ("bowls. Ginger is the best", "bowls each! Ginger really is the best"),
        ("!", "."),
    ):
        chunk.refresh_from_db()
        data = {"seen": chunk.head.number, "text": chunk.text.replace(old, new)}
        client.post(demo.url("edit-passage", chunk.pk), data)
    decide(demo, "阿姜", "Ah Jiang")
    assert "Ginger really is the best" in final(demo)


def test_restoring_brings_back_the_candidate_and_the_verdict(db, client, member):
    source = "他背着一把旧剑，沿着结冰的山路慢慢地走了整整一天，才看见远处的灯火。\n"
    edition = make_edition(source, aligned=True, a="He walked.\n", b="He went.\n")
    run(edition)
    member(edition, "translator")
    chunk = edition.chunks.get()
    first, other = chunk.head, chunk.candidates.get(draft__name="b")
    client.post(edition.url("take", other.pk), {"seen": 1})
    assert final(edition) == "He went.\n"
    client.post(edition.url("restore", first.pk), {"seen": 2})
    assert edition.chunks.get().merged == first.merged
    with pytest.raises(InputError, match="no usable translation"):
        final(edition)


def test_a_names_pinyin_is_offered_even_if_no_draft_has_it(demo, client, translator):
    ginger = entry(demo, "阿姜")
    assert not ginger.pairs.filter(rendering="A Jiang'r").exists()
    Term.objects.filter(pk=ginger.term_id).update(pinyin="A Jiang'r")
    page = client.get(demo.url("terms"), {"term": ginger.pk})
    assert page.context["usages"][-1].pair.rendering == "A Jiang'r"
