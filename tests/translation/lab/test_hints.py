import pytest
from hypothesis import given
from hypothesis import strategies as st

from translation.lab.hints import find_terms, has_rendering, mark, unmark
from translation.lab.prompts import Request, context_before, read_context
from translation.llm.messages import estimate_tokens

TERMS = [("黛玉", "Daiyu"), ("林黛玉", "Lin Daiyu"), ("port", "Hafen"), ("AI", "KI")]


@pytest.mark.parametrize(
    ("source", "marked"),
    [
        ("林黛玉见了黛玉", "林黛玉 [= Lin Daiyu]见了黛玉 [= Daiyu]"),
        ("The airport, the ports, the port.", "The airport, the ports, the port [= Hafen]."),
        ("这是AI吗", "这是AI [= KI]吗"),
    ],
)
def test_the_longest_whole_term_is_marked(source, marked):
    assert mark(source, find_terms(source, TERMS)) == marked
    assert unmark(marked) == source


@pytest.mark.parametrize(
    ("text", "rendering", "language", "expected"),
    [
        ("Su Wan’er’s sword", "Su Wan'er", "en", True),
        ("Spirit stones glow.", "spirit stone", "en", True),
        ("Lin Yuanming came.", "Lin Yuan", "en", False),
        ("in der Blauen Sekte", "Blaue Sekte", "de", True),
        ("die Flughafenpolizei", "Flughafen", "de", False),
        ("из Лазурной секты", "Лазурная секта", "ru", True),
        ("с Линь Юанем", "Линь Юань", "ru", True),
        ("сектантство", "секта", "ru", False),
    ],
)
def test_a_rendering_may_have_an_ending(text, rendering, language, expected):
    assert has_rendering(text, rendering, language) is expected


@given(st.text("林远ab я\n", max_size=200), st.integers(0, 200), st.integers(0, 40))
def test_context_is_the_end_of_what_precedes_and_within_its_limit(text, end, tokens):
    end = min(end, len(text))
    context = context_before(text, end, tokens)
    assert text[:end].rstrip().endswith(context)
    assert estimate_tokens(context) <= tokens
    if estimate_tokens(text[:end]) <= tokens:
        assert context == text[:end].strip()


def test_context_can_be_read_back_from_a_prompt():
    messages = Request("三", ("zh", "de"), "一\n[二] 二", "Eins.").messages()
    assert read_context(messages) == ("一 [二] 二", "Eins.")
