import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.books import decide, final, make_edition, run, work
from translation.correcting import STALE, correct_chapter
from translation.errors import InputError


def correct(client, edition, old, new):
    text = edition.novel.chapters.get(number=1).text
    assert old in text
    client.post(edition.url("correct-source", 1), {"text": text.replace(old, new, 1)})
    work()


def test_only_the_corrected_chunk_is_stale(demo, client, member):
    member(demo, "manager")
    decide(demo, "栖霞宗", "Glow Sect")
    text, before = final(demo), dict(demo.chunks.values_list("pk", "source"))
    correct(client, demo, "算了三遍", "仔细算了四遍")
    stale = demo.chunks.get(problem=STALE)
    assert dict(demo.chunks.values_list("pk", "source")) == before | {stale.pk: stale.source}
    assert final(demo) == text
    for mention in stale.mentions.exclude(source_start=None):
        assert stale.source[mention.source_start : mention.source_end] == mention.entry.term.source


def test_added_text_blocks_export(demo, client, member):
    member(demo, "manager")
    correct(
        client,
        demo,
        "要完了。\n",
        "要完了。\n窗外下着大雨，他想起了山下的老家，想起了许多年没有见过的母亲。\n",
    )
    with pytest.raises(InputError, match="chapter 1"):
        final(demo)


@pytest.mark.parametrize("aligned", [False, True])
def test_the_chunks_always_add_up_to_the_corrected_chapter(db, aligned):
    edition = make_edition(
        "第一章 山\n他来了。她走了。\n天黑了。\n雨停了。\n", aligned=aligned, size=1
    )
    run(edition)

    @given(st.lists(st.text("他她来走了。", min_size=1, max_size=9), min_size=1, max_size=4))
    def check(lines):
        chapter = edition.novel.chapters.get(number=1)
        correct_chapter(chapter, "\n".join(lines))
        chunks = edition.chunks.filter(chapter=chapter).order_by("position")
        assert "".join(chunk.source for chunk in chunks) == chapter.text
        assert chapter.text.split() == lines

    check()
