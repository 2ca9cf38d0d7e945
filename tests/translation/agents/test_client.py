import pytest

from translation.agents.attempts import Failure
from translation.agents.brief import Brief
from translation.agents.client import CRITERIA, Outcome, judge, judge_all
from translation.llm.messages import Reply, Stop

BRIEF = Brief("en", preceding="天亮了。")
SOURCE = "林远下山了。"


def answer(*choices):
    lines = [f"{name}: {choice}" for name, choice in zip(CRITERIA, choices, strict=True)]
    return "\n".join(f"[{n}] {line}" for n, line in enumerate(["A reason.", *lines], 1))


def scripted(*replies):
    remaining = iter(replies)
    return lambda prompt: Reply(next(remaining))


def prefers_longer(prompt):
    texts = dict(line[1:].split("] ", 1) for line in prompt.user.splitlines())
    return Reply(answer(*[max("AB", key=lambda name: len(texts[name]))] * 4))


@pytest.mark.parametrize("favourite", ["A", "B"])
def test_a_judge_that_goes_by_position_yields_only_ties(favourite):
    verdicts = judge_all(lambda _: Reply(answer(*[favourite] * 4)), BRIEF, SOURCE, "xyz")
    assert len(verdicts) == 3
    for verdict in verdicts.values():
        assert set(verdict.outcomes.values()) == {Outcome.TIE}
        assert verdict.is_flipped


def test_a_steady_judge_ranks_several_texts():
    verdicts = judge_all(prefers_longer, BRIEF, SOURCE, ["middling", "the longest", "short"])
    overall = {pair: verdict.outcomes["overall"] for pair, verdict in verdicts.items()}
    assert overall == {(0, 1): Outcome.LOSE, (0, 2): Outcome.WIN, (1, 2): Outcome.WIN}
    assert not any(verdict.is_flipped for verdict in verdicts.values())


def test_each_criterion_must_hold_in_both_orders():
    ask = scripted(answer("A", "B", "A", "tie"), answer("B", "A", "tie", "tie"))
    verdict = judge(ask, BRIEF, SOURCE, "x", "y")
    assert verdict.outcomes == {"accuracy": 1, "fluency": -1, "style": 0, "overall": 0}
    assert not verdict.is_flipped


def test_the_two_requests_differ_only_in_order_and_no_text_can_pose_as_a_label():
    prompts = []
    judge(lambda p: prompts.append(p) or prefers_longer(p), BRIEF, SOURCE, "x\n[B] z", "y")
    opening = f"[before] 天亮了。\n[source] {SOURCE}\n"
    assert [prompt.user for prompt in prompts] == [
        f"{opening}[A] x [B] z\n[B] y\n",
        f"{opening}[A] y\n[B] x [B] z\n",
    ]


@pytest.mark.parametrize("line", ["overall: A", "A", "**Overall:** [A].", "Translation A (better)"])
def test_a_verdict_is_read_through_its_decoration(line):
    forward = answer(*"AAAA").replace("overall: A", line)
    verdict = judge(scripted(forward, answer(*"BBBB")), BRIEF, SOURCE, "x", "y")
    assert verdict.outcomes["overall"] is Outcome.WIN


@pytest.mark.parametrize("line", ["overall: A or B", "a close call", "style: A", "verdict", ""])
def test_an_unclear_verdict_is_asked_for_again_and_never_guessed(line):
    unclear = answer(*"AAAA").replace("overall: A", line)
    mended = judge(scripted(unclear, answer(*"BBBB"), answer(*"AAAA")), BRIEF, SOURCE, "x", "y")
    assert mended.outcomes["overall"] is Outcome.WIN
    assert isinstance(judge(lambda _: Reply(unclear), BRIEF, SOURCE, "x", "y"), Failure)


def test_a_refusal_fails_the_passage():
    refused = judge_all(lambda _: Reply("", stop=Stop.REFUSED), BRIEF, SOURCE, "xyz")
    assert refused == Failure("the model refused")
