"""Groups inflected phrases under the dictionary forms that explain most of them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable


def group_forms(
    phrases: Collection[str],
    guesses: Callable[[str], Iterable[str]],
    forms: Callable[[str], Collection[str]],
) -> dict[str, str]:
    """Map each phrase to one of its `guesses` (likeliest first) that has it among its `forms`."""
    guessed = {phrase: list(guesses(phrase)) for phrase in phrases}
    proposers = defaultdict(list)
    for phrase, options in guessed.items():
        for guess in options:
            proposers[guess].append(phrase)
    explained: dict[str, set[str]] = {}

    def explains(guess: str) -> set[str]:
        if guess not in explained:
            explained[guess] = {guess, *forms(guess)}.intersection(proposers[guess])
        return explained[guess]

    def best(phrase: str) -> str:
        choice, support = phrase, 0
        for guess in guessed[phrase]:
            # Declining a guess is the costly step, so skip any that could not win.
            if len(proposers[guess]) <= support:
                continue
            if phrase in explains(guess) and len(explains(guess)) > support:
                choice, support = guess, len(explains(guess))
        return choice

    chosen = {phrase: best(phrase) for phrase in phrases}
    # "Лина" could be a form of "Лин", but is a name of its own if "Линой" occurs.
    heads = set(chosen.values())
    return {phrase: phrase if phrase in heads else head for phrase, head in chosen.items()}
