"""The German noun phrase around a mention, and the words that depend on its gender."""

import re
from itertools import takewhile
from typing import NamedTuple

from glossary.rewriting.german.adjectives import GEN, NOM
from glossary.rewriting.german.determiners import (
    ARTICLES,
    CONTRACTIONS,
    NONE,
    PREPOSITIONS,
    determiner,
)
from glossary.rewriting.german.participants import is_noun
from glossary.rewriting.german.terms import Term
from glossary.rewriting.german.verbs import AUXILIARY
from glossary.rewriting.mention import Mention

_INFLECTED = re.compile(r"[a-zäöüß][\w-]+e[rsnm]?")
_PRONOUNS = {
    "m": re.compile(r"er|ihn|ihm|sein(?:e[rsnm]?)?|dessen"),
    "n": re.compile(r"es|ihm|sein(?:e[rsnm]?)?|dessen"),
    "f": re.compile(r"sie|ihr(?:e[rsnm]?)?|deren"),
    "p": re.compile(r"sie|ihnen|ihr(?:e[rsnm]?)?|deren"),
}


class Phrase(NamedTuple):
    """What stands before the name: preposition, article and adjectives, in `size` words."""

    preposition: str = ""
    article: str = ""
    adjectives: tuple[str, ...] = ()
    size: int = 0


def read_phrase(mention: Mention, term: Term, kind: str) -> Phrase:
    if not mention.before[-1:].isspace():
        return Phrase()
    left = [word.lower() for word in mention.left[:6]] + [""] * 6
    between = tuple(takewhile(_may_be_adjective, mention.left[:3]))
    word, before = left[len(between)], left[len(between) + 1]
    if word in CONTRACTIONS:
        return Phrase(*CONTRACTIONS[word], between, len(between) + 1)
    if determiner(word) != NONE and _owns_article(mention, term, kind, len(between)):
        preposition = before if before in PREPOSITIONS else ""
        return Phrase(preposition, word, between, len(between) + 1 + bool(preposition))
    return Phrase(left[0], size=1) if left[0] in PREPOSITIONS else Phrase()


def _may_be_adjective(word: str) -> bool:
    function_word = word in PREPOSITIONS or determiner(word) != NONE or AUXILIARY.fullmatch(word)
    return not function_word and bool(_INFLECTED.fullmatch(word))


def _owns_article(mention: Mention, term: Term, kind: str, place: int) -> bool:
    """False for the relative pronoun in "der Mann, der Lin kennt", and in "der Lin Clan"."""
    if term.takes_article or term.adjectival:
        return True
    if kind == "person" and mention.left[place].lower() == "das":
        return False  # "Das wusste Lin."
    earlier = [word for word in mention.left[place + 1 : place + 3] if word not in PREPOSITIONS]
    relative = earlier[:1] == [","] and not place and kind in ("person", "place", "")
    return not relative and not (precedes_capital(mention) and not place)


def precedes_capital(mention: Mention) -> bool:
    return bool(mention.right) and mention.right[0][0].isupper()


def follows_noun(mention: Mention, phrase: Phrase) -> bool:
    word, earlier = [*mention.left[phrase.size : phrase.size + 2], "", ""][:2]
    return is_noun(word, opens_sentence=earlier in ".!?:„»")


def precedes_noun(mention: Mention) -> bool:
    words = [word for word in mention.right[:5] if word not in "'’„»\""]
    noun = next((word for word in words if not _may_be_adjective(word)), "")
    return noun[:1].isupper() or noun[:1].isdigit()


def in_apposition(mention: Mention, phrase: Phrase) -> bool:
    """Whether the name is bound to a word that would keep an article away: "ganz China"."""
    if mention.following.isdigit() or (precedes_capital(mention) and not phrase.preposition):
        return True
    if phrase.preposition or not mention.left:
        return False
    word, relative = mention.left[0], mention.left[1:2] == [","]
    bound = word in ("ganz", "namens") or (determiner(word) != NONE and not relative)
    return bound or follows_noun(mention, phrase)


def dependent_word(mention: Mention, phrase: Phrase, case: str, old: str, new: str) -> str:
    """A pronoun after the mention that may refer to gender `old`, and would not fit `new`."""
    words = [word.lower() for word in mention.right]
    if words[:1] == [","]:
        relative = next((word for word in words[1:3] if word not in PREPOSITIONS), "")
        if relative in ARTICLES or relative.startswith(("welch", "dessen", "deren", "denen")):
            return relative
    # The first words of the next sentence may still refer back to a subject.
    reach = len(list(takewhile(lambda word: word not in ".!?", words))) + (4 if case == NOM else 0)
    others = _meant_for_others(mention, phrase, case)
    pronouns = (w for w in words[:reach] if _PRONOUNS[old].fullmatch(w) and w not in others)
    return next((word for word in pronouns if not _PRONOUNS[new].fullmatch(word)), "")


def _meant_for_others(mention: Mention, phrase: Phrase, case: str) -> set[str]:
    """The pronouns that are unlikely to stand for the name, given its role."""
    if case == NOM:
        return set()
    # A possessive nearly always looks back to the subject, and "er" to an earlier "er".
    possessives = {word for word in mention.right if word.startswith(("sein", "ihre"))}
    earlier = {word.lower() for word in mention.left}
    if phrase.preposition or case == GEN:
        return possessives | {"es"} | (earlier & {"er", "sie"})
    return possessives | (earlier & {"er"})
