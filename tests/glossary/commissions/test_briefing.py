from glossary.models import Term
from glossary.terms import open_entries
from tests.books import decide, make_edition, run
from tests.servers import diary

SOURCE = "第1章 赶路\n第100天，林远又在山路上走了很久。\n第101天，那个人又在山路上走了很久。\n"


def test_prompts_hold_the_decided_terms_of_their_text_and_the_genders_of_its_scene(server, hire):
    edition = make_edition(SOURCE, size=1)
    open_entries(edition, ["林远", "苏婉儿", "山路"])
    decide(edition, "林远", "Lin Yuan")
    decide(edition, "苏婉儿", "Su Wan'er")
    Term.objects.exclude(source="山路").update(gender="male")
    run(edition, translators=[hire("a"), hire("b")], editor=hire("editor"), preset_name="paper")

    heading, named, unnamed = (call.user for call in server.calls if call.model == "a")
    notes = "[terms] 林远 = Lin Yuan\n[people] 林远 male\n"
    assert heading.startswith("[1]")
    assert named.startswith(notes)
    assert unnamed.startswith("[people] 林远 male\n[before]")
    assert [call.user.startswith(notes) for call in server.calls[6:]] == [False, True, False]


def test_a_decision_for_some_chapters_is_sent_with_those_alone(server, hire):
    edition = make_edition(diary.source(2))
    open_entries(edition, ["林远"])
    decide(edition, "林远", "Elder Lin", first_chapter=2)
    run(edition, translators=[hire("a")])
    assert ["林远 = Elder Lin" in call.user for call in server.calls] == [False, True]
