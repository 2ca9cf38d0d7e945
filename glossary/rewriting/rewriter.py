"""Puts a decided rendering in the place of one mention."""

import re

from glossary.rewriting.edits import Doubt, Edit
from glossary.rewriting.languages import grammar
from glossary.rewriting.mention import Mention
from glossary.rewriting.renaming import Renaming, is_respelling, tidied
from translation.errors import InputError

# Part of the old name, which another name does not inherit: Эль-Сальвадор, al-Rashid.
_ATTACHED_ARTICLE = re.compile(r"(?<![\w-])(?:(?i:[ae]l|[аэ]ль)-|El )$")


def reword(
    text: str,
    start: int,
    end: int,
    found: str,
    wanted: str,
    language: str,
    kind: str = "",
    gender: str = "",
) -> Edit | Doubt:
    """Replace text[start:end], a form of `found`, with the matching form of `wanted`.

    The mention is the name alone: its case ending or plural is part of it, an article or an
    English possessive is not. `found` and `wanted` are dictionary forms, and `wanted` may begin
    with an article. `gender` is a person's: "male", "female" or "".
    """
    if not (0 <= start < end <= len(text) and text[start:end].strip()):
        raise ValueError(f"{start}:{end} is not a mention in a text of {len(text)} characters")
    rules = grammar(language)
    mention = Mention(text, start, end)
    if found == wanted:
        return mention.unchanged()
    article, name = rules.split_article(tidied(wanted))
    if not name:
        raise InputError("A term's rendering cannot be empty.")
    found = tidied(found) or tidied(mention.surface)
    if found == name:
        return mention.unchanged()
    attached = _ATTACHED_ARTICLE.search(mention.before[-6:])
    if attached and not is_respelling(found, name):
        mention, found = Mention(text, start - len(attached[0]), end), attached[0] + found
    result = rules.reword(mention, Renaming(found, name, article, kind, gender))
    if isinstance(result, Edit) and kind == "person" and text[mention.start : start] == "El ":
        return Doubt("“El” may be part of the old name, or somebody else.", result)
    return result
