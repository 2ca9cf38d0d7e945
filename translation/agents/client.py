"""The client: judges translations of a passage against its source, two at a time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations

from translation.agents.attempts import Failure, Round, attempt, gather
from translation.agents.brief import Brief
from translation.agents.instructions import instructions
from translation.agents.labels import labelled, read_numbered
from translation.llm.messages import Ask, Prompt, Reply

CRITERIA = ("accuracy", "fluency", "style", "overall")

_CHOICE = re.compile(
    r"(?:(?P<criterion>\w+) ?: ?)?(?:translation |text )?(?P<choice>a|b|tie)\b(?: ?[.,;:(–—-].*)?"
)
_MARKUP = str.maketrans("", "", "*[]`")
_NO_CHOICE = Failure("a verdict is not A, B or tie, or is on the wrong line")


class Outcome(IntEnum):
    """For the first of two texts."""

    LOSE = -1
    TIE = 0
    WIN = 1


_OUTCOMES = {"a": Outcome.WIN, "b": Outcome.LOSE, "tie": Outcome.TIE}


@dataclass(frozen=True)
class Opinion:
    """What the judge said of one order."""

    reason: str
    outcomes: dict[str, Outcome]


@dataclass(frozen=True)
class Verdict:
    outcomes: dict[str, Outcome]
    """By criterion. Whatever the two orders do not agree on is a tie."""
    is_flipped: bool
    """The overall verdict changed with the order."""
    reasons: tuple[str, str]
    """With the first text as A, then with it as B."""


def judge(ask: Ask, brief: Brief, source: str, first: str, second: str) -> Verdict | Failure:
    """Ask about both orders, in requests that know nothing of each other."""
    opinions = gather(
        attempt(
            ask,
            [(first, second), (second, first)],
            lambda orders: write_prompt(brief, source, *orders[0]),
            lambda _, reply: [_read_reply(reply)],
            [Round.SINGLY, Round.SINGLY],
        )
    )
    if isinstance(opinions, Failure):
        return opinions
    forward, backward = opinions
    steady = {name for name in CRITERIA if forward.outcomes[name] == -backward.outcomes[name]}
    return Verdict(
        {name: forward.outcomes[name] if name in steady else Outcome.TIE for name in CRITERIA},
        is_flipped="overall" not in steady,
        reasons=(forward.reason, backward.reason),
    )


def judge_all(
    ask: Ask, brief: Brief, source: str, texts: Sequence[str]
) -> dict[tuple[int, int], Verdict] | Failure:
    """A verdict for every pair of texts, by their indices."""
    verdicts = {}
    for first, second in combinations(range(len(texts)), 2):
        verdict = judge(ask, brief, source, texts[first], texts[second])
        if isinstance(verdict, Failure):
            return verdict
        verdicts[first, second] = verdict
    return verdicts


def write_prompt(brief: Brief, source: str, first: str, second: str) -> Prompt:
    system = instructions(__package__, "client", brief.language, brief.style)
    lines = labelled("source", source) + labelled("A", first) + labelled("B", second)
    return Prompt(system, brief.notes() + lines)


def _read_reply(reply: Reply) -> Opinion | Failure:
    lines = gather(read_numbered(reply, 1 + len(CRITERIA)))
    if isinstance(lines, Failure):
        return lines
    reason, *choices = lines
    outcomes = {}
    for criterion, line in zip(CRITERIA, choices, strict=True):
        match = _CHOICE.fullmatch(line.translate(_MARKUP).lower().strip())
        if not match or match["criterion"] not in (None, criterion):
            return _NO_CHOICE
        outcomes[criterion] = _OUTCOMES[match["choice"]]
    return Opinion(reason, outcomes)
