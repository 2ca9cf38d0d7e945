"""Shows the editor once the wording that candidates share.

"a~b" stands for the model text's words from the next "a" to the "b" that follows it, so an
abridged candidate can always be restored.
"""

from collections.abc import Sequence

from rapidfuzz.distance import Indel

MARK = "~"
SHORTEST_RUN = 4
"""Words. A shorter run would save nothing."""


def abridge(text: str, model: str) -> str:
    """`text` without the insides of the runs of words that `model` has too."""
    words, original = text.split(), model.split()
    parts: list[str] = []
    written = read = 0
    for block in Indel.opcodes(original, words).as_matching_blocks():
        first, last = _unmistakable(original, read, block.a, block.a + block.size)
        if last - first + 1 >= SHORTEST_RUN:
            shift = block.b - block.a
            parts += [*words[written : first + shift], original[first] + MARK + original[last]]
            written, read = last + shift + 1, last + 1
    return " ".join([*parts, *words[written:]])


def _unmistakable(words: Sequence[str], read: int, start: int, end: int) -> tuple[int, int]:
    """The widest part of a run whose end words are the first of their kind that a reader meets."""
    passed = set(words[read:start])
    first = next((index for index in range(start, end) if words[index] not in passed), end)
    earliest = {words[index]: index for index in reversed(range(first + 1, end))}
    return first, max(earliest.values(), default=first)
