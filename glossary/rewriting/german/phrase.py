"""The German noun phrase around a mention, and the cases that its place in the sentence allows."""

import re
from itertools import takewhile
from typing import NamedTuple

from glossary.rewriting.german.adjectives import ACC, DAT, GEN, NOM
from glossary.rewriting.german.determiners import (
    ARTICLES,
    CONTRACTIONS,
    NONE,
    PREPOSITIONS,
    determiner,
)
from glossary.rewriting.german.terms import Term
from glossary.rewriting.mention import Mention
from glossary.rewriting.patterns import word_set

_INFLECTED = re.compile(r"[a-zäöüß][\w-]+e[rsnm]?")
_SUBORDINATORS = word_set("bevor da dass nachdem ob obwohl sobald weil wenn")
_SUBJECTS = word_set("ich du er sie es wir man")
_SPEECH = word_set("antwortete erklärte flüsterte fragte meinte murmelte rief sagt sagte schrie so")
_TAKES_DATIVE = re.compile(
    r"\b(?:(?:über|zurück|ge)?g[aei]b|schenk|geschenkt|hilf|half|helf|geholf|zeig|gezeigt|"
    r"beitr|beigetr|trat|gehör|dank|droh|vertrau|überl[aäi]|verkauf|bring|bracht|gebracht|"
    r"schuld|vorw[eu]rf|vorgeworf|w[ai]rft?\b|bot|biete)"
)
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
    function_word = word in PREPOSITIONS or determiner(word) != NONE
    return not function_word and bool(_INFLECTED.fullmatch(word))


def _owns_article(mention: Mention, term: Term, kind: str, place: int) -> bool:
    """False for the relative pronoun in "der Mann, der Lin kennt", and in "der Lin Clan"."""
    if term.takes_article or term.adjectival:
        return True
    earlier = [word for word in mention.left[place + 1 : place + 3] if word not in PREPOSITIONS]
    relative = earlier[:1] == [","] and not place and kind in ("person", "place", "")
    return not relative and not (mention.right and mention.right[0][0].isupper() and not place)


def possible_cases(mention: Mention, phrase: Phrase, kind: str) -> tuple[str, ...]:
    """The cases that the sentence allows, likeliest first."""
    if phrase.preposition == "in" and not phrase.article and kind == "place":
        return (DAT,)  # Movement towards a place with no article is "nach".
    if phrase.preposition:
        return PREPOSITIONS[phrase.preposition]
    before = [*mention.left[phrase.size : phrase.size + 2], "", ""]
    opens = not before[0] or before[0] in '.!?:„»“"'
    if before[0].lower() in _SUBORDINATORS or opens:
        followed = _SUBJECTS.isdisjoint(mention.right[: 1 + opens]) and mention.following.islower()
        return (NOM,) if followed else (NOM, ACC, DAT, GEN)
    if before[0] in _SPEECH and before[1] in (",", "“", "«", '"'):
        return (NOM,)
    if follows_noun(mention, phrase) and phrase.article in ("der", "des"):
        dative = _TAKES_DATIVE.search(f"{mention.before} {mention.after}")
        return (GEN, DAT) if dative else (GEN,)
    return (NOM, ACC, DAT, GEN)


def follows_noun(mention: Mention, phrase: Phrase) -> bool:
    before = mention.left[phrase.size : phrase.size + 2]
    return len(before) == 2 and before[0][0].isupper() and before[1] not in ".!?:„»"


def precedes_noun(mention: Mention) -> bool:
    words = [word for word in mention.right[:4] if word not in "'’„»\""]
    noun = next((word for word in words if not _may_be_adjective(word)), "")
    return noun[:1].isupper() or noun[:1].isdigit()


def in_apposition(mention: Mention, phrase: Phrase) -> bool:
    """Whether the name is bound to a word that would keep an article away: "ganz China"."""
    if mention.right and mention.right[0][0].isupper() and not phrase.preposition:
        return True
    if phrase.preposition or not mention.left:
        return False
    word = mention.left[0]
    return word[0].isupper() or word in ("ganz", "namens") or determiner(word) != NONE


def dependent_word(mention: Mention, old: str, new: str) -> str:
    """A pronoun after the mention that may refer to gender `old`, and would not fit `new`."""
    words = [word.lower() for word in mention.right]
    if words[:1] == [","]:
        relative = next((word for word in words[1:3] if word not in PREPOSITIONS), "")
        if relative in ARTICLES or relative.startswith(("welch", "dessen", "deren", "denen")):
            return relative
    # The first words of the next sentence may still refer back.
    reach = len(list(takewhile(lambda word: word not in ".!?", words))) + 4
    return next(
        (
            w
            for w in words[:reach]
            if _PRONOUNS[old].fullmatch(w) and not _PRONOUNS[new].fullmatch(w)
        ),
        "",
    )
