import pytest

from translation.agents.attempts import Failure
from translation.agents.brief import Brief
from translation.agents.labels import CUT_OFF
from translation.agents.local_translator import translate
from translation.llm.messages import Reply, Stop

SOURCE = "林远笑了。他走了。\n\n＊＊＊\n天黑了。\n"
EXPECTED = "Lin Yuan smiled. He left.\n\n＊＊＊\nNight fell.\n"
PIECES = {"林远笑了。": "Lin Yuan smiled.", "他走了。": "He left.", "天黑了。": "Night fell."}
LINE = {"林远笑了。他走了。": "Lin Yuan smiled.\nHe left."}
WHOLE = {"林远笑了。他走了。\n天黑了。": "Lin Yuan smiled. He left.\nNight fell."}


def knowing(replies, asked):
    def ask(prompt):
        asked.append(prompt)
        known = prompt.user in replies
        return Reply(replies[prompt.user]) if known else Reply("and and", stop=Stop.TRUNCATED)

    return ask


@pytest.mark.parametrize(("replies", "calls"), [(WHOLE, 1), (LINE | PIECES, 3), (PIECES, 5)])
def test_what_fails_whole_goes_by_line_and_then_by_sentence(replies, calls):
    asked = []
    brief = Brief("en", preceding="从前", terms=[("林远", "Lin Yuan")])
    assert translate(knowing(replies, asked), brief, [SOURCE]) == [EXPECTED]
    assert len(asked) == calls
    assert (asked[0].terms, asked[0].preceding) == ((("林远", "Lin Yuan"),), "从前")


def test_nothing_is_kept_of_a_chunk_that_fails_in_part():
    results = translate(knowing(LINE, []), Brief("en"), [SOURCE, "林远笑了。他走了。"])
    assert results == [CUT_OFF, "Lin Yuan smiled. He left. "]


def test_replies_go_through_the_usual_checks():
    [result] = translate(lambda prompt: Reply(prompt.user), Brief("en"), ["天黑了。\n"])
    assert result == Failure("Chinese is left in the translation")
