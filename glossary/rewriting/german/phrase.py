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
_SUBORDINATORS = word_set("bevor da dass nachdem ob obwohl sobald weil wenn wenngleich")
_OPENERS = word_set('. ! ? : „ » “ "') | {""}
_ADVERBS = word_set("außerdem da daher damals danach dann dennoch endlich jetzt nun plötzlich")
_NOMINATIVES = word_set("ich du er wir man")
_SUBJECTS = _NOMINATIVES | {"sie", "es"}
_LINKING = re.compile(r"\b(?:als|wie|bin|bist|ist|sind|sei|war|wär|w[iu]rd|werd|hei[sß]|hieß)")
_MOTION = re.compile(
    r"\b(?:ge)?(?:tr[aei]t|stell|setz|leg|ging|geh|w[aeio]rf|spr[aiu]ng|l[ai][eu]f|fl[oi]e?g|sch[oi]e?b)"
)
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
    return not relative and not (precedes_capital(mention) and not place)


def possible_cases(mention: Mention, phrase: Phrase, kind: str) -> tuple[str, ...]:
    """The cases that the sentence allows, likeliest first."""
    left = mention.left[phrase.size :]
    preposition = phrase.preposition or _shared_preposition(mention, left)
    sentence = f"{mention.before} {mention.after}"
    if preposition == "in" and not phrase.article and kind == "place":
        return (DAT,)  # Movement towards a place with no article is "nach".
    if preposition:
        cases = PREPOSITIONS[preposition]
        at_rest = cases[0] == DAT and not phrase.article and not _MOTION.search(sentence)
        return (DAT,) if at_rest else cases
    if phrase.article in ("der", "des") and follows_noun(mention, phrase):
        return (GEN, DAT, NOM) if _TAKES_DATIVE.search(sentence) else (GEN, NOM)
    if mention.is_called or (
        _is_subject(mention, left) and not _TAKES_DATIVE.match(mention.following)
    ):
        return (NOM,)
    clause = {word.lower() for word in takewhile(_continues_clause, left)}
    if clause & _NOMINATIVES and not _LINKING.search(sentence):
        return (ACC, DAT, GEN)
    return (NOM, ACC, DAT, GEN)


def _shared_preposition(mention: Mention, left: list[str]) -> str:
    """The preposition in "zwischen Kim und …", or in "von Nevada und …" at a clause's end."""
    if left[:1] not in (["und"], ["oder"]):
        return ""
    word = next((w for w in left[1:] if not w[0].isupper() and w not in ARTICLES), "")
    closes = not mention.following.isalpha()
    return word if word == "zwischen" or (closes and word in PREPOSITIONS) else ""


def _is_subject(mention: Mention, left: list[str]) -> bool:
    """Whether the phrase stands where German puts its subject, with no pronoun to claim that."""
    first, second, third = [*(word.lower() for word in left[left[:1] == ["sich"] :]), "", "", ""][
        :3
    ]
    if first in _OPENERS:
        return _SUBJECTS.isdisjoint(mention.right[:2]) and not precedes_capital(mention)
    if first in _SUBORDINATORS or (second in _ADVERBS and third in _OPENERS):
        return mention.following not in _SUBJECTS and not _TAKES_DATIVE.match(first)
    return first in _SPEECH and second in (",", "“", "«", '"')


def _continues_clause(word: str) -> bool:
    return word.isalpha() and word not in ("und", "oder", "aber")


def precedes_capital(mention: Mention) -> bool:
    return bool(mention.right) and mention.right[0][0].isupper()


def follows_noun(mention: Mention, phrase: Phrase) -> bool:
    before = mention.left[phrase.size : phrase.size + 2]
    return len(before) == 2 and before[0][0].isupper() and before[1] not in ".!?:„»"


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
    word = mention.left[0]
    return word[0].isupper() or word in ("ganz", "namens") or determiner(word) != NONE


def dependent_word(mention: Mention, old: str, new: str, subject: bool) -> str:
    """A pronoun after the mention that may refer to gender `old`, and would not fit `new`."""
    words = [word.lower() for word in mention.right]
    if words[:1] == [","]:
        relative = next((word for word in words[1:3] if word not in PREPOSITIONS), "")
        if relative in ARTICLES or relative.startswith(("welch", "dessen", "deren", "denen")):
            return relative
    # The first words of the next sentence may still refer back.
    reach = len(list(takewhile(lambda word: word not in ".!?", words))) + 4
    for word in words[:reach]:
        # A possessive nearly always looks back to the subject.
        if not subject and word.startswith(("sein", "ihre")):
            continue
        if _PRONOUNS[old].fullmatch(word) and not _PRONOUNS[new].fullmatch(word):
            return word
    return ""
