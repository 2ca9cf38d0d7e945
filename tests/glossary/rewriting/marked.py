"""Rewrites the mention that a test sentence marks with square brackets."""

from glossary.rewriting.edits import Doubt
from glossary.rewriting.rewriter import reword


def rewritten(marked, found, wanted, language, kind="", gender=""):
    """The sentence after the edit, with "? " before it if that is only a guess."""
    start, end = marked.index("["), marked.index("]") - 1
    text = marked.replace("[", "").replace("]", "")
    result = reword(text, start, end, found, wanted, language, kind, gender)
    return f"? {result.guess.apply(text)}" if isinstance(result, Doubt) else result.apply(text)


def table(*groups):
    """Rows of (marked sentence, expected sentence, renaming) from "marked -> expected" lines."""
    return [
        (*map(str.strip, line.split(" -> ")), renaming)
        for renaming, lines in groups
        for line in lines.strip().splitlines()
    ]
