"""Takes off the Markdown and the quotation marks that a model puts around its lines."""

import re
from collections.abc import Mapping, Sequence

_MARKDOWN = re.compile(r"(?:#{1,6} )?(\*\*|`|)(.+)\1")
_QUOTE = re.compile('["“”„«»「」]')
_QUOTED = re.compile('["“„«](.+)["”“»]')


def undecorate(sources: Sequence[str], texts: Mapping[int, str]) -> dict[int, str]:
    """The texts, by their sources' indices, without marks that the sources do not account for."""
    bare = {index: _without_markdown(sources[index], text) for index, text in texts.items()}
    inner = {index: match[1] for index, text in bare.items() if (match := _QUOTED.fullmatch(text))}
    # Speech has quotation marks of its own, so only narration shows that every line gets them.
    if len(inner) < len(bare) or all(_QUOTE.search(sources[index]) for index in bare):
        return bare
    return bare | {
        index: text.replace('\\"', '"')
        for index, text in inner.items()
        if len(_QUOTE.findall(text)) >= len(_QUOTE.findall(sources[index]))
    }


def _without_markdown(source: str, text: str) -> str:
    match = _MARKDOWN.fullmatch(text)
    if not match or any(mark in source for mark in "*＊#＃`") or "**" in match[2]:
        return text
    return match[2]
