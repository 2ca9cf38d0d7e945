"""Parts pairs into those to train on and those to check with."""

import random
from collections.abc import Iterator, Sequence

from translation.errors import InputError
from translation.lab.literalness.pairs import Pair

FOLDS = 10
_HELD_OUT_SHARE = 0.1


def stratified_folds(labels: Sequence[bool]) -> list[int]:
    """Each item's fold. Like the authors', they are unshuffled, so a fold has few talks in it."""
    ordered = sorted(labels, key=lambda label: label != labels[0])
    places = {
        label: iter(sorted(n % FOLDS for n, other in enumerate(ordered) if other == label))
        for label in set(labels)
    }
    return [next(places[label]) for label in labels]


def human_and_machine(
    source: Sequence[str],
    human: Sequence[Sequence[str]],
    machine: Sequence[Sequence[str]],
    documents: Sequence[str] | None,
    seed: int,
) -> tuple[list[Pair], list[Pair]]:
    """Training and held-out pairs from line-aligned files. Exactly half of each are human.

    The last tenth of the lines is held out, with the rest of every document that reaches into it.
    """
    names: Sequence[object] = documents or range(len(source))
    held_out = set(names[int(len(source) * (1 - _HELD_OUT_SHARE)) :])
    chance = random.Random(seed)
    training: list[Pair] = []
    test: list[Pair] = []
    for number, line in enumerate(source):
        people, systems = ({file[number] for file in files} - {""} for files in (human, machine))
        if line:
            (test if names[number] in held_out else training).extend(
                _contrasts(line, people, systems, chance)
            )
    if not (training and test):
        raise InputError(
            "Training and testing each need a document where a person and a machine differ."
        )
    return training, test


def _contrasts(
    source: str, people: set[str], systems: set[str], chance: random.Random
) -> Iterator[Pair]:
    """A machine's version for each person's. Words that both wrote show nothing."""
    ours, theirs = sorted(people - systems), sorted(systems - people)
    chance.shuffle(theirs)
    for person, system in zip(ours, theirs, strict=False):
        yield Pair(source, person, label=True)
        yield Pair(source, system, label=False)
