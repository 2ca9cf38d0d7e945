import re

import pytest

from tests.books import final, make_edition, run
from tests.servers import diary
from translation.commissions.editing import NOTHING_TO_COMPARE
from translation.commissions.translating import Translating
from translation.errors import InputError
from translation.exporting import untranslated_chapters
from translation.models import Call, LanguageModel, Novel

SOURCE = diary.source()


@pytest.mark.parametrize("preset", ["standard", "paper"])
@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_a_book_is_translated_and_edited_once(server, hire, language, preset):
    server.roles = diary.roles(language)
    edition = make_edition(SOURCE, language=language)
    translators, editor = [hire("a"), hire("b", "anthropic")], hire("editor", "anthropic")
    options = {"translators": translators, "editor": editor, "preset_name": preset}
    run(edition, **options)
    assert final(edition) == diary.translation(SOURCE, "a", language)
    assert server.totals("b")["calls"] == {"standard": 3, "paper": 6}[preset]
    assert Call.objects.count() == len(server.calls)

    server.calls.clear()
    run(edition, **options)
    assert server.calls == []


def test_the_assessment_is_kept_with_a_key_to_its_letters(server, hire):
    edition = make_edition(SOURCE, mine=diary.translation(SOURCE, "b"))
    run(edition, translators=[hire("a")], editor=hire("editor"))
    heading, body = edition.chunks.order_by("pk")[:2]
    assert heading.assessment == NOTHING_TO_COMPARE
    assert body.assessment.startswith("A follows the source most closely")
    assert body.assessment.endswith("(editor; A is mine, B is a)")


def test_the_editor_s_own_blend_becomes_the_text(server, hire):
    server.roles.penalty = lambda source, text: ("ages" in text) == ("101" not in source)
    edition = make_edition(SOURCE)
    run(edition, translators=[hire("a"), hire("b")], editor=hire("editor"))
    blended = edition.chunks.get(source__contains="101")
    assert (blended.merged.draft, blended.head.agent) == (None, "editor")
    assert [n for n, line in enumerate(blended.text.splitlines()) if "ages" in line] == [1]


def test_prompts_carry_the_style_note_and_as_much_context_as_asked(server, hire):
    edition = make_edition(SOURCE)
    Novel.objects.update(style_note="Dry and brisk.")
    models = {"translators": [hire("a"), hire("b")], "editor": hire("editor")}
    run(edition, **models, preset_name="paper", context=4)
    assert all(call.system.endswith("[style] Dry and brisk.") for call in server.calls)
    heading, body = (call.user for call in server.calls[:2])
    assert heading == "[1] 第1章 赶路\n"
    assert body.startswith("[before] 赶路\n[1] 第100天")


def test_with_its_translation_a_chapter_runs_in_order_beside_the_others(server, hire):
    edition = make_edition(diary.source(2, 2), size=1)
    ended = run(edition, translators=[hire("a")], preset_name="paper", with_translation=True)
    assert [len(job) for job in Translating.of(ended)[0].plan(edition.chunks.order_by("pk"))] == [
        3,
        3,
    ]
    asked = [re.search(r"\[1\] 第(\d+)", call.user)[1] for call in server.calls]
    assert asked == ["1", "100", "101", "2", "102", "103"]
    assert (
        "[before, translated] Chapter 2: The Road On day 102, Lin Yuan walked"
        in server.calls[-1].user
    )


def test_only_the_chosen_chapters_reach_a_model(server, hire):
    edition = make_edition(SOURCE)
    run(edition, translators=[hire("a")], first_chapter=2, last_chapter=2)
    assert untranslated_chapters(edition) == [1, 3]
    assert len(server.calls) == 1


def test_the_editor_cannot_cost_a_line_aligned_novel_a_line(server, hire):
    source = diary.source(1, 4)
    lines = diary.translation(source, "b").split("\n\n")
    edition = make_edition(source, aligned=True, mine="\n".join([*lines[:-1], "\n"]))
    server.roles.penalty = lambda source, text: 0 if text else 5
    run(edition, translators=[hire("a")], editor=hire("editor"))
    assert final(edition).splitlines() == [*lines[:-1], diary.translator("a")("103")]


def test_a_local_model_is_refused_any_other_part(db):
    edition = make_edition(diary.source(1))
    model = LanguageModel.objects.create(name="house", api="local", model_id="house")
    with pytest.raises(InputError, match="can only translate"):
        run(edition, editor=model.pk)
