"""Replaces a mention in an English sentence."""

import re
from itertools import takewhile
from typing import NamedTuple

from glossary.rewriting.edits import Doubt, Edit
from glossary.rewriting.english import articles, forms
from glossary.rewriting.mention import Mention
from glossary.rewriting.renaming import Renaming

_POSSESSIVE = re.compile(r"['’](?:[sS]\b|(?= +\w))")
_OPEN_QUOTE = re.compile(r"(?<!\w)['‘](?=\w)(?:[^'’]|(?<=\w)['’](?=\w))*$")
_NUMBERED_VERBS = frozenset({"is", "are", "was", "were", "has", "have", "does", "do"})


class _Change(NamedTuple):
    """`text` replaces `size` words before the mention, or `size` characters after it."""

    size: int = 0
    text: str = ""
    doubt: str = ""


def reword(mention: Mention, renaming: Renaming) -> Edit | Doubt:
    found, name, _, kind, _ = renaming
    person = kind == "person" and not articles.is_description(name, kind)
    several = mention.surface.lower() in {form.lower() for form in forms.plurals(found)}
    if several:
        name = forms.plural(name, name=person)
    is_plural = several or (not person and forms.is_plural(name))
    lead = _article(mention, renaming, several)
    tail = _possessive(mention, name, is_plural)
    edit = mention.replaced(
        name,
        found,
        words_before=lead.size,
        lead=lead.text,
        characters_after=tail.size,
        tail=tail.text,
    )
    reason = lead.doubt or tail.doubt or ("" if several else _number_doubt(mention, renaming))
    return Doubt(reason, edit) if reason else edit


def _article(mention: Mention, renaming: Renaming, several: bool) -> _Change:
    found, wanted, article, kind, _ = renaming
    previous = mention.previous if mention.before[-1:].isspace() else ""
    if previous in ("a", "an"):
        return _indefinite(mention, wanted)
    described = articles.is_description(found, kind)
    if several:
        return _Change()
    if previous == "the":
        drop = described and not article and articles.refuses_article(wanted, kind)
        return _drop_the(mention, kind) if drop else _Change()
    needs_the = article == "the" or articles.is_description(wanted, kind)
    # Where a description stood without "the", that was the translator's choice.
    return _add_the(mention, kind) if needs_the and not described else _Change()


def _indefinite(mention: Mention, wanted: str) -> _Change:
    article = articles.indefinite(wanted)
    # In mid-sentence, "An" and "A" are parts of names: "Li An", "Plan A".
    word = Mention(mention.text, mention.start - len(mention.previous) - 1, mention.start)
    in_name = mention.left[0].istitle() and not word.starts_sentence and not word.before.isupper()
    return _Change() if article == mention.previous or in_name else _Change(1, f"{article} ")


def _drop_the(mention: Mention, kind: str) -> _Change:
    if kind == "place" and not _ends_phrase(mention.following):
        return _Change(doubt="“The” may belong to the old name or to the word after it.")
    return _Change(1)


def _add_the(mention: Mention, kind: str) -> _Change:
    if kind in ("person", "title") and mention.is_called:
        return _Change()
    left = [word.lower() for word in mention.left[:4]]
    phrase = list(takewhile(lambda word: word[0].isalnum() and word not in articles.LINKS, left))
    determined = [word in articles.DETERMINERS or word.endswith(("'s", "’s")) for word in phrase]
    if phrase and determined[0] and phrase[0] != "that":
        return _Change()
    if not phrase or (phrase[0].endswith("ed") and not any(determined)):
        return _Change(0, "the ")
    doubt = "The new name takes “the”, which may not fit after the word before it."
    return _Change(0, "" if any(determined[1:]) else "the ", doubt)


def _ends_phrase(word: str) -> bool:
    return not word[:1].isalnum() or word in articles.LINKS or word.endswith("ed")


def _possessive(mention: Mention, name: str, is_plural: bool) -> _Change:
    match = _POSSESSIVE.match(mention.after)
    if not match:
        return _Change()
    apostrophe, ends_in_s = match[0][0], name.endswith(("s", "S"))
    if len(match[0]) == 2:
        return _Change(2, apostrophe) if is_plural and ends_in_s else _Change()
    if ends_in_s or not mention.surface.endswith(("s", "S")):
        return _Change()
    if mention.before.endswith(("'", "‘")):
        return _Change()
    if _OPEN_QUOTE.search(mention.before):
        return _Change(doubt="The apostrophe may be a possessive or may close a quotation.")
    return _Change(1, f"{apostrophe}s")


def _number_doubt(mention: Mention, renaming: Renaming) -> str:
    found, wanted, _, kind, _ = renaming
    if kind == "person" or forms.is_plural(found) == forms.is_plural(wanted):
        return ""
    # A single word in -s is as likely a name, such as "James", as a plural.
    if " " not in (found if forms.is_plural(found) else wanted):
        return ""
    if mention.following in _NUMBERED_VERBS or mention.previous in ("this", "these", "those"):
        return "One name is singular and the other plural, so nearby words may have to change."
    return ""
