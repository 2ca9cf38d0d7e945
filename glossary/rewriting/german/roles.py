"""The cases that a German name's place in its clause allows, given the clause's other nouns."""

from itertools import takewhile

from glossary.rewriting.german import adjectives, verbs
from glossary.rewriting.german.adjectives import ACC, CASES, DAT, GEN, NOM
from glossary.rewriting.german.determiners import ARTICLES, PREPOSITIONS
from glossary.rewriting.german.participants import (
    ADVERB,
    JOINERS,
    SUBORDINATORS,
    is_noun,
    participants,
)
from glossary.rewriting.german.phrase import Phrase, follows_noun, precedes_capital
from glossary.rewriting.mention import Mention
from glossary.rewriting.patterns import word_set

_STOPS = word_set(". ! ?") | {""}
_OPENERS = _STOPS | word_set(": „ »")
_QUOTES = word_set('“ « "')
_BEFORE_INFINITIVE = word_set("anstatt ohne statt um")
_POSTPOSITIONS = word_set("gegenüber zufolge zuliebe")


def possible_cases(mention: Mention, phrase: Phrase, kind: str, plural: bool) -> tuple[str, ...]:
    """The cases that the sentence allows, likeliest first."""
    left = mention.left[phrase.size :]
    clause = _Clause(left, mention.right, kind in ("person", "title", "other", ""), plural)
    preposition = phrase.preposition or _shared_preposition(mention, left)
    if preposition and clause.is_opened_by(preposition):
        clause = _Clause(mention.left[phrase.size - 1 :], mention.right, clause.is_person, plural)
    elif preposition == "in" and not phrase.article and kind == "place":
        return (DAT,)  # Movement towards a place with no article is "nach".
    elif preposition:
        return verbs.cases_after(preposition, clause.text, bool(phrase.article))
    if phrase.article.endswith(("er", "es")) and follows_noun(mention, phrase):
        return (GEN, DAT, NOM) if clause.may_give() else (GEN, NOM, ACC)
    if mention.is_called or mention.is_heading:
        return (NOM,)
    if mention.following in _POSTPOSITIONS:
        return (DAT, NOM, ACC)
    attached = follows_noun(mention, phrase) or precedes_capital(mention)
    described = adjectives.split(mention.previous) and not _is_finite([mention.previous])
    if not phrase.article and (attached or described):
        return CASES  # It may be one word of a longer phrase.
    if not phrase.article.endswith("er"):
        return (*clause.cases(), GEN)  # Its own form shows whether it is a genitive.
    # With no noun to belong to, "der Sekte" is nearly always a dative.
    listed = left and not phrase.preposition and left[0] in ARTICLES | JOINERS | {","}
    unclear = listed or verbs.GENITIVE.search(clause.text)
    return (*clause.cases(), DAT, GEN) if unclear else (*clause.cases(), DAT)


def _shared_preposition(mention: Mention, left: list[str]) -> str:
    """The preposition in "zwischen Kim und …", or in "von Nevada und …" at a clause's end."""
    if left[:1] not in (["und"], ["oder"]):
        return ""
    word = next((w for w in left[1:] if not w[0].isupper() and w not in ARTICLES), "")
    closes = not mention.following.isalpha()
    return word if word == "zwischen" or (closes and word in PREPOSITIONS) else ""


class _Clause:
    """The words on either side of a phrase, as far as a punctuation mark or a conjunction."""

    def __init__(self, left: list[str], right: list[str], is_person: bool, plural: bool) -> None:
        self.is_person = is_person
        own = list(takewhile(_continues, left))
        self.earlier = [*left[len(own) :], "", ""]
        self.boundary = self.earlier[0].lower()
        self.opens = self.boundary in _OPENERS or self.earlier[0].istitle()
        self.before = [word for word in own[::-1] if word != "sich"]
        if self.before and not is_noun(self.before[0], self.opens):
            self.before[0] = self.before[0].lower()
        self.after = list(takewhile(_continues, right))
        self.text = " ".join(self.before + self.after)
        self.is_joined = right[:1] == ["und"]
        self.may_be_plural = plural or self.is_joined
        self.others_before = list(participants(self.before))
        self.others = self.others_before + list(participants(self.after))

    def is_opened_by(self, preposition: str) -> bool:
        """Whether the word is a conjunction here: "um Lin zu helfen", "bis Lin kam"."""
        if self.before or self.boundary in ("und", "oder"):
            return False
        if preposition in _BEFORE_INFINITIVE:
            return bool(verbs.INFINITIVE.search(self.text))
        return preposition in SUBORDINATORS and _is_finite(self.after[-1:])

    def may_give(self) -> bool:
        patterns = (verbs.GIVING, verbs.DATIVE, verbs.DATIVE_COMPLEMENT)
        return any(pattern.search(self.text) for pattern in patterns)

    def cases(self) -> tuple[str, ...]:
        if (self.opens and not self.before and self.is_joined) or self._is_introduced():
            return (NOM,)
        if self._is_listed():
            return CASES
        objects = self._object_cases()
        if self._has_subject():
            linked = verbs.LINKING.search(self.text) and objects != (DAT,)
            return (NOM, *objects) if linked else objects
        return (NOM,) if self._is_subject() else (NOM, *objects)

    def _is_introduced(self) -> bool:
        """As in "Es war Lin"."""
        return not self.after and self.text in ("es war", "es ist", "das war", "das ist")

    def _is_listed(self) -> bool:
        """Whether the name takes its case from a noun that it is compared with or joined to."""
        compared = len(self.before) > 1 and self.before[-1] in ("als", "wie")
        joined = self.boundary in ("und", "oder") and self.earlier[1][:1].isupper()
        return (
            compared or not self.text or (joined and not self.before and not _is_finite(self.after))
        )

    def _has_subject(self) -> bool:
        """Whether something else is the subject: a nominative, or a person named earlier."""
        after_verb = len(self.before) == 1 and _is_finite(self.before)
        plural_verb = _is_finite(self.before[-1:]) and self.before[-1].endswith("en")
        unfinished = self.boundary == "," or not _BEFORE_INFINITIVE.isdisjoint(self.before[:1])
        if unfinished and verbs.INFINITIVE.search(self.text):
            return not any(map(verbs.FINITE.fullmatch, (self.before + self.after)[:-1]))
        return (
            (self.boundary == "und" and after_verb)
            or (plural_verb and not self.may_be_plural)
            or any(other.cases == {NOM} for other in self.others)
            or any(other.is_person and NOM in other.cases for other in self.others_before)
        )

    def _is_subject(self) -> bool:
        """Whether the name is the first phrase that could be the subject, and no verb objects."""
        rivals = [other for other in self.others if NOM in other.cases]
        if verbs.IMPERSONAL.search(self.text) or (rivals and verbs.AFFECTING.search(self.text)):
            return False
        return self._needs_subject() and not any(NOM in o.cases for o in self.others_before)

    def _needs_subject(self) -> bool:
        """False for an order, a list, or a further verb of an earlier subject."""
        first = self.before[0] if self.before else ""
        if first in SUBORDINATORS or (self.opens and (not first or first in PREPOSITIONS)):
            return True
        if not verbs.FINITE.search(self.text):
            return False
        if not _is_finite(self.before):
            return (
                self.boundary not in ("und", "oder") or not first or bool(ADVERB.fullmatch(first))
            )
        # "Als er kam, lachte …" and "„Nein“, sagte …" put the subject after the verb.
        sentence = list(takewhile(lambda word: word not in _STOPS, self.earlier))
        opener = sentence[-1].lower() if sentence.count(",") == 1 else ""
        reported = self.boundary == "," and bool(verbs.SPEECH.fullmatch(first))
        quoted = not _QUOTES.isdisjoint(self.earlier[:2])
        return quoted or reported or opener in SUBORDINATORS | _BEFORE_INFINITIVE

    def _object_cases(self) -> tuple[str, ...]:
        if verbs.DATIVE_COMPLEMENT.search(self.text):
            return (DAT,)
        if verbs.DATIVE.search(self.text):
            return (DAT, ACC) if verbs.ACCUSATIVE.search(self.text) else (DAT,)
        candidates = [other for other in self.others if ACC in other.cases]
        subject = next((other for other in self.others if NOM in other.cases), None)
        has_object = any(other is not subject for other in candidates)
        if verbs.GIVING.search(self.text):
            return (DAT,) if has_object and self.is_person else (DAT, ACC)
        plain = verbs.ACCUSATIVE.search(self.text) or not self.is_person
        return (ACC,) if plain and not has_object else (ACC, DAT)


def _continues(word: str) -> bool:
    return word[0].isalnum() and word.lower() not in JOINERS


def _is_finite(words: list[str]) -> bool:
    """Whether the first of the words looks like a finite verb."""
    return bool(words) and bool(verbs.FINITE.fullmatch(words[0]))
