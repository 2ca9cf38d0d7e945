from hypothesis import given
from hypothesis import strategies as st

from tests.servers.roles import restore
from tests.servers.story import Script
from translation.agents.abridgement import abridge
from translation.agents.brief import Brief
from translation.agents.editor import edit
from translation.agents.presets import PAPER, STANDARD

SOURCE = "他推开房门，慢慢走进了院子。\n"
A = "He pushed the door open and slowly walked into the yard.\n"
B = "He pushed the door open and ambled into the yard.\n"

words = st.lists(st.sampled_from(["a", "b", "c", "d", "e,"]), max_size=30).map(" ".join)


@given(words, words, words, words)
def test_nothing_is_lost(before, shared, other, after):
    text, model = f"{before} {shared} {after}", f"{other} {shared}"
    assert restore(abridge(text, model), model).split() == text.split()


def test_only_standard_abridges_and_the_editor_may_not():
    for preset, shown in (STANDARD, "[B] He~and ambled into the yard.\n"), (PAPER, f"[B] {B}"):
        ask = Script("[P1] Close.\n[1] He~and ambled into the yard.", f"[P1] Close.\n[1] {B}")
        assert edit(ask, Brief("en"), [(SOURCE, [A, B])], preset)[0].text == B
        assert ask.prompts[0].user.endswith(f"[A] {A}{shown}")


def test_a_text_that_uses_the_mark_is_shown_and_taken_as_it_is():
    written = B.replace(".", "~")
    ask = Script(f"[P1] Close.\n[1] {written}")
    [result] = edit(ask, Brief("en"), [(SOURCE.replace("。", "～"), [A, B])], STANDARD)
    assert result.text == written
    assert B in ask.prompts[0].user
