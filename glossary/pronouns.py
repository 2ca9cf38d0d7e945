"""Finds the passages in which a person may have been given the wrong pronouns."""

import re

from glossary import suggestions
from glossary.models import Entry, Mention, Term
from translation.models import Chunk

_PRONOUNS = {
    "en": {"male": "he him his himself", "female": "she her hers herself"},
    "de": {
        "male": "er ihn ihm sein seine seinem seinen seiner seines",
        "female": "sie ihr ihre ihrem ihren ihrer ihres",
    },
    "ru": {
        "male": "он его него ему нему им ним нём нем",
        "female": "она её ее неё нее ей ней ею нею",
    },
}


def other_gender(entry: Entry) -> re.Pattern[str]:
    """The pronouns that don't fit the term's gender."""
    other = Term.Gender.MALE if entry.term.gender == Term.Gender.FEMALE else Term.Gender.FEMALE
    words = _PRONOUNS[entry.edition.language][other].split()
    return re.compile(rf"\b(?:{'|'.join(words)})\b", re.IGNORECASE)


def suspects(entry: Entry) -> list[int]:
    """The ids of the chunks that name the person, by any name, and have such a pronoun."""
    names = suggestions.with_relatives(Entry.objects.filter(pk=entry.pk))
    mentions = Mention.objects.filter(entry__in=list(names), revision__isnull=False)
    chunks = Chunk.objects.filter(pk__in=mentions.values("chunk")).order_by(
        "chapter_id", "position"
    )
    search = other_gender(entry).search
    return [pk for pk, text in chunks.values_list("pk", "head__text") if search(text)]
