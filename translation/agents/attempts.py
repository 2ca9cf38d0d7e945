"""The loop that every agent runs: ask, keep what is good, ask again, split, give up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar

from translation.llm.errors import RequestRefused
from translation.llm.messages import Ask, Prompt, Reply

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Failure:
    """Why an item has no result, in words for a manager and for the model's next attempt."""

    reason: str
    smaller_may_work: bool = field(default=False, compare=False, repr=False)
    is_final: bool = field(default=False, compare=False, repr=False)
    """Asking again in the same way is of no use."""


class Round(Enum):
    """How the items that still lack a result are sent."""

    TOGETHER = auto()
    SINGLY = auto()


RETRY_THEN_SPLIT = (Round.TOGETHER, Round.TOGETHER, Round.SINGLY)


def attempt(
    ask: Ask,
    items: Sequence[Item],
    write: Callable[[Sequence[Item]], Prompt],
    read: Callable[[Sequence[Item], Reply], Sequence[Result | Failure]],
    rounds: Sequence[Round] = RETRY_THEN_SPLIT,
) -> list[Result | Failure]:
    """A result or a failure for each item. By default n items take at most n + 2 calls."""
    results: dict[int, Result | Failure] = {}
    complaints: dict[int, str] = {}
    refused: set[tuple[int, ...]] = set()
    pending = list(range(len(items)))
    for number, way in enumerate(rounds, 1):
        if not pending:
            break
        requests = [tuple(pending)] if way is Round.TOGETHER else [(i,) for i in pending]
        for request in (r for r in requests if r not in refused):
            batch = [items[i] for i in request]
            said = [complaints[i] for i in request if i in complaints]
            try:
                reply = ask(_with_complaints(write(batch), number, said))
            except RequestRefused as error:
                # The server's words stay out of prompts, which must be the same on a replay.
                refused.add(request)
                results |= dict.fromkeys(request, Failure(str(error), smaller_may_work=True))
                continue
            for index, result in zip(request, read(batch, reply), strict=True):
                results[index] = result
                if isinstance(result, Failure):
                    complaints[index] = result.reason
        pending = [i for i in pending if isinstance(r := results[i], Failure) and not r.is_final]
    return [results[i] for i in range(len(items))]


def gather(parts: Sequence[Result | Failure]) -> list[Result] | Failure:
    """All the parts of one item, or the first failure among them."""
    failures = (part for part in parts if isinstance(part, Failure))
    return next(failures, None) or [part for part in parts if not isinstance(part, Failure)]


def _with_complaints(prompt: Prompt, number: int, complaints: Sequence[str]) -> Prompt:
    """The attempt's number keeps a retry from being answered with a recorded reply."""
    if not complaints:
        return prompt
    reasons = "; ".join(" ".join(reason.split()) for reason in dict.fromkeys(complaints))
    return Prompt(
        prompt.system, f"Attempt {number}. Avoid what went wrong: {reasons}.\n{prompt.user}"
    )
