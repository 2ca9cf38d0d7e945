"""Replaces a mention in a German sentence, with the article and the endings that it needs.

Every case and gender that the sentence allows is carried through to a replacement. The edit is
safe when they all arrive at the same words.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from glossary.rewriting.edits import Doubt, Edit
from glossary.rewriting.german import determiners, forms, roles
from glossary.rewriting.german import phrase as phrases
from glossary.rewriting.german.adjectives import ACC, CASES, DAT, GEN, NOM, STRONG, WEAK
from glossary.rewriting.german.determiners import DEFINITE, NONE, Determiner
from glossary.rewriting.german.nouns import MASCULINE, NEUTER, PLURAL, SIBILANTS
from glossary.rewriting.german.terms import Term, analyse, as_name
from glossary.rewriting.mention import Mention
from glossary.rewriting.patterns import word_set
from glossary.rewriting.renaming import Renaming, is_respelling

_APOSTROPHE = re.compile(r"['’‘´](?!\w)")  # Word processors turn it into the closing quote ‘.
_OPEN_QUOTE = re.compile(r"(?<!\w)['‚‘](?:\w[^'‘’]*)?$")
_OPEN_PLACES = word_set("berg ebene gipfel insel kontinent")  # One is "auf" these, not "in".


class _Slot(NamedTuple):
    """One way to read the mention."""

    case: str
    gender: str


def reword(mention: Mention, renaming: Renaming) -> Edit | Doubt:
    found, wanted, article, kind, sex = renaming
    old, new = analyse(found, kind, sex), analyse(wanted, kind, sex, article)
    if not phrases.read_phrase(mention, old, kind).article:
        old = as_name(old, kind)
    if not (article or old.takes_article):
        new = as_name(new, kind)
    if re.match(r"-\w", mention.after) or re.search(r"\w-$", mention.before[-2:]):
        return _in_compound(mention, old, new)
    return _Replacement(mention, old, new, kind).result()


def _in_compound(mention: Mention, old: Term, new: Term) -> Edit | Doubt:
    last = not mention.after.startswith("-")
    inflected = last and mention.surface.lower() != old.text.lower()
    name = new.inflected(GEN, STRONG, new.gender or NEUTER) if inflected else new.text
    edit = mention.replaced(name.replace(" ", "-"), old.text)
    if new.stems or new.adjectival or new.back[1:2].islower() or (last and new.takes_article):
        return Doubt("The new name does not fit into a compound with hyphens.", edit)
    return edit


class _Replacement:
    def __init__(self, mention: Mention, old: Term, new: Term, kind: str) -> None:
        self.mention, self.old, self.kind = mention, old, kind
        self.phrase = phrases.read_phrase(mention, old, kind)
        self.had = determiners.determiner(self.phrase.article)
        self.apostrophe = (
            mention.surface.lower().endswith(SIBILANTS)
            and bool(_APOSTROPHE.match(mention.after))
            and not _OPEN_QUOTE.search(mention.before)
        )
        self.same_noun = old.head == new.head or (
            not (old.noun or new.noun) and is_respelling(old.text, new.text)
        )
        self.needs = self._determiner(new)
        if self.needs != NONE and self.same_noun and self.phrase.article and kind != "person":
            new = replace(new, takes_article=new.takes_article or mention.surface != old.text)
        self.new = new

    def result(self) -> Edit | Doubt:
        slots, reason = self._slots(), ""
        if not slots:
            reason = "The mention is not a form that this name is expected to take."
            slots = [_Slot(NOM, self.old.gender or MASCULINE)]
        edits = [self._edit(slot) for slot in slots]
        if len(set(edits)) > 1:
            reason = "The sentence does not show which case the name is in."
        if self._may_lack_its_apostrophe:
            reason = reason or "The name may be a genitive that lacks its apostrophe."
        for slot in slots:
            reason = reason or self._form_doubt(slot) or self._agreement_doubt(slot)
        return Doubt(reason, edits[0]) if reason else edits[0]

    @property
    def _may_lack_its_apostrophe(self) -> bool:
        """As in "nach Marx Tod". Elsewhere the noun is as likely an object: "gab Marx Geld"."""
        mention = self.mention
        bare = mention.surface == self.old.text and self.had == NONE and not self.apostrophe
        opens = bool(self.phrase.preposition) or not mention.previous.isalpha()
        owns = self.kind == "person" and opens and phrases.precedes_noun(mention)
        return bare and owns and mention.surface.lower().endswith(SIBILANTS)

    def _determiner(self, new: Term) -> Determiner:
        """The determiner that the new name takes here."""
        if self.had == NONE:
            # Where the old name went without its article, as in a call, so does the new one.
            called = self.kind in ("person", "title") and self.mention.is_called
            return (
                DEFINITE if new.takes_article and not (self.old.takes_article or called) else NONE
            )
        keeps = new.takes_article or new.adjectival or self.same_noun or self.phrase.adjectives
        if keeps or self.had != DEFINITE:
            return self.had
        if self.kind == "place" or (self.old.takes_article and self.kind in ("person", "title")):
            return NONE
        return self.had

    def _slots(self) -> list[_Slot]:
        """The cases and genders that fit the mention, its article and, if possible, its place."""
        surface = " ".join(self.mention.surface.lower().split())
        fitting = [
            _Slot(case, gender)
            for gender in self._old_genders()
            for case in CASES
            if self.had.form(gender, case) == self.phrase.article
            and surface in map(str.lower, self._spellings(case, gender))
        ]
        if self.had == NONE and not self.old.takes_article and surface.endswith(SIBILANTS):
            # "Marx" is a genitive only with its apostrophe.
            unmarked = surface == self.old.text.lower() and not self.apostrophe
            fitting = [slot for slot in fitting if (slot.case == GEN) != unmarked] or fitting
        allowed = roles.possible_cases(
            self.mention, self.phrase, self.kind, self.old.gender == PLURAL
        )
        slots = [slot for case in allowed for slot in fitting if slot.case == case] or fitting
        # "Drei Schüler" is plural with nothing to show it. Elsewhere the singular is far likelier.
        counted = self.had == NONE and self.old.takes_article and self.mention.previous.isalpha()
        return slots if counted else [slot for slot in slots if slot.gender != PLURAL] or slots

    def _old_genders(self) -> tuple[str, ...]:
        if self.had == NONE and not (self.old.takes_article or self.old.gender or self.old.stems):
            return (NEUTER,) if self.kind not in ("person", "title") else (MASCULINE,)
        return forms.genders(self.old)

    def _spellings(self, case: str, gender: str) -> set[str]:
        spellings = forms.spellings(self.old, case, self.had.declension, gender)
        titled = self.had == NONE and self.old.back and not self.old.takes_article
        if titled and case != GEN and not self.same_noun:
            spellings.add(self.old.text)  # Titles are often left as they are: "mit Ältester Li".
        if titled and case != GEN and self.old.noun and not self.old.stems:
            spellings.add(self.old.inflected(case, WEAK, gender))  # "mit Prinzen Yun".
        return spellings

    def _new_gender(self, slot: _Slot) -> str:
        if slot.gender == PLURAL and self._is_counted:
            return PLURAL
        if self.needs == NONE and not self.new.gender and self.kind == "place":
            return NEUTER
        return self.new.gender or slot.gender

    @property
    def _is_counted(self) -> bool:
        return bool(self.old.noun or self.old.adjectival) and self.old.gender != PLURAL

    def _edit(self, slot: _Slot) -> Edit:
        gender, phrase = self._new_gender(slot), self.phrase
        name = self.new.inflected(slot.case, self.needs.declension, gender)
        preposition, case = self._preposition(slot)
        article = self.needs.form(gender, case)
        words_before, lead = 0, ""
        if (preposition, article) != phrase[:2]:
            old = [word.lower() for word in self.mention.left[: phrase.size][::-1]]
            new = [*determiners.contracted(preposition, article), *phrase.adjectives[::-1]]
            if old and new and old[0] == new[0]:
                del old[0], new[0]
            words_before, lead = len(old), "".join(f"{word} " for word in new)
        marked = slot.case == GEN and self.needs == NONE and not self.new.takes_article
        apostrophe = marked and self.new.text.endswith(SIBILANTS)
        return self.mention.replaced(
            name,
            self.old.text,
            words_before=words_before,
            lead=lead,
            characters_after=self.apostrophe and not apostrophe,
            tail="’" if apostrophe and not self.apostrophe else "",
        )

    def _preposition(self, slot: _Slot) -> tuple[str, str]:
        """One goes "nach China" but "in die Türkei"."""
        preposition = self.phrase.preposition
        if self.kind != "place" or self.same_noun:
            return preposition, slot.case
        inside = "auf" if self.new.noun and self.new.noun.base in _OPEN_PLACES else "in"
        if preposition == "nach" and self.had == NONE != self.needs:
            return inside, ACC
        was_open = self.old.noun and self.old.noun.base in _OPEN_PLACES
        if preposition == ("auf" if was_open else "in"):
            direction = slot.case == ACC and self.needs == NONE != self.had
            return ("nach", DAT) if direction else (inside, slot.case)
        return preposition, slot.case

    def _form_doubt(self, slot: _Slot) -> str:
        new, mention, phrase = self.new, self.mention, self.phrase
        if not new.understood:
            return "It is not certain which words of the new name take an ending."
        if slot.gender == PLURAL and self._is_counted and not (new.noun or new.adjectival):
            return "The mention is plural, and the new name has no known plural."
        gendered = new.takes_article or self.kind not in ("person", "place", "title")
        if self.needs != NONE and gendered and not (new.gender or self.same_noun):
            return "The new name’s gender is not known. Type it with der, die or das."
        if phrase.preposition not in ("nach", self._preposition(slot)[0]):
            return "The new name may need another preposition."
        if self.had != NONE or self.needs == NONE:
            return ""
        if slot.case == GEN:
            follows = phrase.preposition or phrases.follows_noun(mention, phrase)
            fits = bool(follows) and not phrases.precedes_noun(mention)
        else:
            fits = not phrases.in_apposition(mention, phrase)
        return "" if fits else "The new name takes an article, which may not fit here."

    def _agreement_doubt(self, slot: _Slot) -> str:
        old, new = slot.gender, self._new_gender(slot)
        unknown_sex = self.kind in ("person", "title") and not self.old.gender and self.had == NONE
        if old == new or unknown_sex:
            return ""
        if PLURAL in (old, new) and slot.case == NOM:
            return "The number changes, so the verb may have to change too."
        word = "".join(self.phrase.adjectives[:1]) or phrases.dependent_word(
            self.mention, self.phrase, slot.case, old, new
        )
        return word and f"The gender or number changes, so “{word}” may have to change too."
