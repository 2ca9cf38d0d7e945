"""Labelled lines, the one format of prompts and replies: "[label] text".

Each line of a novel or of a model's text gets a label and holds no line break, so no text can pose
as a label or as an instruction. Unlike JSON this needs no escapes and no schema support, and a
reply that is cut short still yields its finished lines.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from translation.agents.attempts import Failure
from translation.llm.messages import Reply, Stop

_LABELLED = re.compile(r"(?:\*\*)?\[(P?[0-9]{1,6})\](?:\*\*(?= ))?:?(.*)")
# A text can begin like this too, so it counts only if it yields exactly the labels asked for.
_LOOSELY_LABELLED = re.compile(
    r"[-*>#\s]{0,6}(?:Line )?[\[(<【［]?(P?[0-9]{1,6})(?:[\])>】］][.:]?|[.:、](?![0-9]))"
    r"(?:\*\*(?= ))?(.*)"
)
_FENCE = re.compile(r"```\w*")
_REASONING_START = re.compile(r"<(?:think|thinking|reasoning)>")
_REASONING_END = re.compile(r"</(?:think|thinking|reasoning)>")

REFUSED = Failure("the model refused")
CUT_OFF = Failure("the reply was cut off", smaller_may_work=True)
_EMPTY = Failure("the reply is empty")
_REASONING = Failure("the reply holds only the model's reasoning")
UNLABELLED = Failure("the reply does not have the numbered lines asked for")
_MISNUMBERED = Failure("paragraphs were added, repeated or reordered", smaller_may_work=True)
_MISSING = Failure("a paragraph was dropped or merged with another", smaller_may_work=True)
_EXTRA = Failure("a paragraph was split, or a comment was added", smaller_may_work=True)


def labelled(label: object, text: str) -> str:
    """One line of a prompt."""
    return " ".join([f"[{label}]", *text.strip().splitlines()]) + "\n"


def numbered(lines: Sequence[str], start: int = 1) -> str:
    return "".join(labelled(number, line) for number, line in enumerate(lines, start))


def read_numbered(reply: Reply, count: int) -> list[str | Failure]:
    return read_labelled(reply, [str(number + 1) for number in range(count)])


def read_labelled(reply: Reply, labels: Sequence[str]) -> list[str | Failure]:
    """The reply's line for each label. Whatever comes before the first label is left out."""
    entries = _entries(reply, _LOOSELY_LABELLED)
    if [label for label, _ in entries] != list(labels):
        entries = _entries(reply, _LABELLED)
    given = [label for label, _ in entries]
    if failure := _unusable(reply, given, labels):
        return [failure] * len(labels)
    lines: dict[str, str | Failure] = {
        label: _EXTRA if len(parts) > 1 else "".join(parts) for label, parts in entries
    }
    for before, label in pairwise(labels):
        if label not in lines and before in lines:
            lines[before] = _MISSING  # It may have swallowed its neighbour.
    if reply.stop is Stop.TRUNCATED:
        lines |= dict.fromkeys(labels[labels.index(given[-1]) :], CUT_OFF)
    return [lines.get(label, _MISSING) for label in labels]


def reply_lines(reply: Reply) -> list[str]:
    """The lines of a reply, less reasoning, code fences and blank lines."""
    lines = map(str.strip, (_without_reasoning(reply) or "").removesuffix("```").splitlines())
    return [line for line in lines if line and not _FENCE.fullmatch(line)]


def _without_reasoning(reply: Reply) -> str | None:
    text = reply.text.strip()
    # Some chat templates put the opening tag in the prompt, so only the closing one is certain.
    if not _LABELLED.match(text) and (end := _REASONING_END.search(text)):
        return text[end.end() :]
    return None if _REASONING_START.match(text) else text


def _entries(reply: Reply, pattern: re.Pattern[str]) -> list[tuple[str, list[str]]]:
    entries: list[tuple[str, list[str]]] = []
    for line in reply_lines(reply):
        if line.startswith("**") and line.count("**") == 2:
            line = line.replace("**", "")
        if match := pattern.match(line):
            entries.append((match[1], [match[2].strip()] if match[2] else []))
        elif entries:
            entries[-1][1].append(line)
    return entries


def _unusable(reply: Reply, given: Sequence[str], labels: Sequence[str]) -> Failure | None:
    """The fault, if any, that leaves no line of the reply to be trusted."""
    truncated = reply.stop is Stop.TRUNCATED
    if reply.stop is Stop.REFUSED:
        return REFUSED
    if _without_reasoning(reply) is None:
        return _REASONING
    if not given:
        return CUT_OFF if truncated else UNLABELLED if reply_lines(reply) else _EMPTY
    present = set(given)
    if given != [label for label in labels if label in present]:
        return _MISNUMBERED
    # A model that skips a line and keeps counting ends early, and the skip could be anywhere.
    return _MISSING if given[-1] != labels[-1] and not truncated else None
