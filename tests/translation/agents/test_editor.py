from functools import partial

import pytest

from tests.servers.roles import Roles, naming_share
from tests.servers.server import ModelServer
from tests.servers.story import SOURCES, TEXTS, Script
from translation.agents.attempts import Failure
from translation.agents.brief import Brief
from translation.agents.editor import Edited, edit
from translation.agents.presets import PAPER, STANDARD
from translation.llm.client import complete

ENGLISH = Brief("en")
SOURCE = "他走了。\n\n她留下了。\n"
A, B = "He left.\n\nShe stayed.\n", "He went away.\n\nShe remained.\n"
DRAFT = "He left, and she stayed behind. "


@pytest.mark.parametrize(
    ("lines", "text", "chosen"),
    [
        ("[1] He was gone.\n[2] She stayed on.", "He was gone.\n\nShe stayed on.\n", None),
        ("[1] =B\n[2] =B", B, 1),
        ('1. "He was gone."\n2. =A', "He was gone.\n\nShe stayed.\n", None),
        ("[1] B\n[2] [B]", B, 1),
        ("[1] =B\n[2] =A", "He went away.\n\nShe stayed.\n", None),
        ("[1] He left.\n[2] =A", A, 0),
        ("[1] =C\n[2] =C", "He left, and she stayed behind.\n", 2),
    ],
)
def test_the_editor_writes_names_or_mixes(lines, text, chosen):
    ask = Script(f"[P1] Close.\n{lines}")
    results = edit(ask, ENGLISH, [(SOURCE, [A, B, DRAFT])], STANDARD)
    assert results == [Edited(text, "Close.", chosen)]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("[P1] Close.\n[1] =C\n[2] =A", "only part"),
        ("[P1] Close.\n[1] =D\n[2] =D", "candidate taken is faulty"),
        ("[P1] Close.\n[1] =Z\n[2] =Z", "note"),
        ("[P1]\n[1] =A\n[2] =A", "assessment"),
        ("[P1] Close.\n[1] He left. She stayed.", "merged"),
    ],
)
def test_a_bad_answer_fails_after_three_calls(reply, reason):
    ask = Script(reply)
    [result] = edit(ask, ENGLISH, [(SOURCE, [A, B, DRAFT, SOURCE])], STANDARD)
    assert reason in result.reason
    assert len(set(ask.prompts)) == len(ask.prompts) == 3


def test_standard_shows_identical_text_once_and_letters_keep_their_places():
    ask = Script("[P1] Close.\n[1] =B,D\n[2] =B")
    edit(ask, ENGLISH, [(SOURCE, ["", A, DRAFT, "He left.\nShe remained.\n"])], STANDARD)
    assert ask.prompts[0].user == (
        "[P1]\n[1] 他走了。\n[B,D] He left.\n[2] 她留下了。\n[B] She stayed.\n[D] She remained.\n"
        "[C whole] He left, and she stayed behind.\n"
    )


@pytest.mark.parametrize(
    ("preset", "candidates", "calls"),
    [(STANDARD, [A, A], 0), (PAPER, [A, A], 1), (PAPER, [A, ""], 0), (STANDARD, [SOURCE], 1)],
)
def test_the_editor_is_asked_only_where_it_applies(preset, candidates, calls):
    ask = Script("[P1] Close.\n[1] He left.\n[2] She stayed.")
    assert edit(ask, ENGLISH, [(SOURCE, candidates)], preset)[0].text == A
    assert len(ask.prompts) == calls


def test_a_line_aligned_passage_keeps_every_line():
    items = [
        ("他转身走出了房间。\n好。\n", ["He turned and left the room.\n\n", "He left.\nGood.\n"])
    ]
    ask = Script("[P1] Close.\n[1] =A\n[2] =A", "[P1] Close.\n[1] =A\n[2] =B")
    [result] = edit(ask, ENGLISH, items, STANDARD, by_line=True)
    assert result.text == "He turned and left the room.\nGood.\n"
    [result] = edit(ask, ENGLISH, [("1\n2\n", ["One\n\n"])], STANDARD, by_line=True)
    assert result.text == "One\n\n"


def test_chunks_without_words():
    items = [("***\n", ["***\n"]), ("***\n", ["", "He left. "]), (SOURCE, ["", "\n"])]
    assert edit(Script(), ENGLISH, items, PAPER) == [
        Edited("***\n", ""),
        Edited("He left.\n", "", 1),
        Failure("there is no translation to edit"),
    ]


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_over_http_only_standard_names_and_both_recover(api):
    items = [(s, [t, t.replace("a", "e")]) for s, t in zip(SOURCES, TEXTS, strict=True)]
    with ModelServer(Roles({}, naming_share(1))) as server:
        for preset in (STANDARD, PAPER):
            server.inject("truncated")
            results = edit(partial(complete, server.endpoint(api=api)), ENGLISH, items, preset)
            assert [result.text for result in results] == TEXTS
    assert ["=A" in call.reply for call in server.calls] == [True, True, False, False]
