"""Cuts a Russian clause at "и", where that joins two verbs and not two names."""

from itertools import dropwhile
from typing import NamedTuple

from glossary.rewriting.russian.clause import JOINERS, Clause
from glossary.rewriting.russian.words import Word


class Conjunct(NamedTuple):
    """The words that share a verb with a name, in reading order, less any names joined to it."""

    left: list[Word]
    right: list[Word]
    joint: bool  # Other names are joined to it, so that its verb may be plural.


def conjunct(clause: Clause, place: int) -> Conjunct:
    before = clause.words_before(place)[::-1]
    follows_verb = any(word.is_verb for word in before)
    after = list(dropwhile(lambda word: word.is_name, clause.words_after(to_verb=not follows_verb)))
    listed = any(word.lower in JOINERS for word in clause.left[:place])
    joint = listed or _names_follow(after) or _names_follow(before)
    after = _without_names(after)
    if follows_verb and after and after[0].lower in JOINERS:
        after = []  # What follows has the name's own role, or a verb of its own.
    left = _own_part(_without_names(before), after)
    return Conjunct(left[::-1], _own_part(after, left), joint)


def _names_follow(words: list[Word]) -> bool:
    return len(words) > 1 and words[0].lower in JOINERS and words[1].text[0].isupper()


def _without_names(words: list[Word]) -> list[Word]:
    """The words beyond any names that "и" joins to the mention."""
    if not _names_follow(words):
        return words
    return list(dropwhile(lambda word: word.text[0].isupper(), words[1:]))


def _own_part(outwards: list[Word], opposite: list[Word]) -> list[Word]:
    """The words up to an "и" that has a verb on either side."""
    has_verb = any(word.mostly("VERB") for word in opposite)
    for place, word in enumerate(outwards):
        if word.lower in JOINERS and has_verb and any(w.is_verb for w in outwards[place:]):
            return outwards[:place]
        has_verb = has_verb or word.is_verb
    return outwards
