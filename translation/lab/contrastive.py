"""Contrastive evaluation on DiscEvalMT: does a model prefer the translation that fits the context?

Each wrong translation is the right one after another preceding sentence, so a model that sees no
context is right half the time.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from translation.errors import InputError
from translation.lab.prompts import Request

if TYPE_CHECKING:
    from translation.lab.local_model import LocalModel

SETS = ("anaphora", "lexical-choice")
LANGUAGES = "en", "fr"


class Contrast(NamedTuple):
    preceding: str
    source: str
    preceding_translation: str
    right: str
    wrong: str


class Setting(NamedTuple):
    request: Request
    opening: str = ""
    """What the model is taken to have written already."""


CONTEXTS: dict[str, Callable[[Contrast], Setting]] = {
    "none": lambda c: Setting(Request(c.source, LANGUAGES)),
    "source": lambda c: Setting(Request(c.source, LANGUAGES, c.preceding)),
    "target": lambda c: Setting(Request(c.source, LANGUAGES, "", c.preceding_translation)),
    # As in a chunk, which needs no training with context.
    "joined": lambda c: Setting(
        Request(f"{c.preceding} {c.source}", LANGUAGES), c.preceding_translation
    ),
}


def read_contrasts(path: Path) -> list[Contrast]:
    try:
        blocks = json.loads(path.read_bytes()).values()
        contrasts = [contrast for block in blocks for contrast in _contrasts(block)]
    except (ValueError, LookupError, TypeError, AttributeError):
        contrasts = []
    if not contrasts:
        raise InputError(f"{path} is not a DiscEvalMT test set.")
    return contrasts


def _contrasts(block: Any) -> Iterator[Contrast]:
    examples = block.get("examples") or [{"src": block["src"], "trg": t} for t in block["trg"]]
    for example in examples:
        (preceding, source), targets = example["src"], example["trg"]
        before, right = targets.get("correct") or targets["semi-correct"]
        yield Contrast(*map(str.strip, (preceding, source, before, right, targets["incorrect"][1])))


def accuracy(model: "LocalModel", contrasts: Sequence[Contrast], context: str) -> float:
    """The share in which the right translation is the likelier. A tie counts half."""
    cases = [(CONTEXTS[context](contrast), contrast) for contrast in contrasts]
    # Each is scored once, so that rounding cannot favour it in one pair and not in the next.
    scored = list(dict.fromkeys((s, text) for s, c in cases for text in (c.right, c.wrong)))
    pairs = [
        (model.prompt(request.messages()), model.reply(f"{opening} {text}".strip()))
        for (request, opening), text in scored
    ]
    scores = {
        (setting, text): sum(tokens[len(model.tokens(setting.opening)) :])
        for (setting, text), tokens in zip(scored, model.log_probabilities(pairs), strict=True)
    }
    margins = [scores[setting, c.right] - scores[setting, c.wrong] for setting, c in cases]
    return fmean(0.5 if margin == 0 else margin > 0 for margin in margins)
