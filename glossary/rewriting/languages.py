"""The languages that the rewriter knows."""

from collections.abc import Callable, Collection
from functools import cache
from importlib import import_module
from typing import NamedTuple

from glossary.rewriting.edits import Doubt, Edit
from glossary.rewriting.mention import Mention
from glossary.rewriting.renaming import Renaming
from translation.errors import InputError

_PACKAGES = {"en": "english", "de": "german", "ru": "russian"}


class Grammar(NamedTuple):
    reword: Callable[[Mention, Renaming], Edit | Doubt]
    split_article: Callable[[str], tuple[str, str]]
    pattern: Callable[[str], str]
    dictionary_forms: Callable[[Collection[str], str], dict[str, str]]


@cache
def grammar(language: str) -> Grammar:
    """A language's rules, imported on first use: Russian brings a dictionary with it."""
    if language not in _PACKAGES:
        raise InputError(f"Terms cannot be rewritten in {language!r}: use en, de or ru.")
    package = f"{__package__}.{_PACKAGES[language]}"
    forms, rewording = import_module(f"{package}.forms"), import_module(f"{package}.rewording")
    return Grammar(rewording.reword, forms.split_article, forms.pattern, forms.dictionary_forms)
