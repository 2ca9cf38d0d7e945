"""Model-written web-novel sentences, each with a gap that any name can fill.

A gap gives its case, or the cases that are right there: [gen|dat]. An ending that depends on the
person's sex is written (male|female). A blank line parts the people's sentences from the places'.
"""

import re
from pathlib import Path

from tests.glossary.rewriting.marked import rewritten

CASES = {"ru": ("nom", "gen", "dat", "acc", "ins", "pre"), "de": ("nom", "acc", "dat")}
PARADIGMS = {
    forms.partition(",")[0]: forms.split(", ")
    for forms in (
        "Линь Юань, Линь Юаня, Линь Юаню, Линь Юаня, Линь Юанем, Линь Юане",
        "Дядюшка Хэй, Дядюшки Хэя, Дядюшке Хэю, Дядюшку Хэя, Дядюшкой Хэем, Дядюшке Хэе",
        "Кайра, Кайры, Кайре, Кайру, Кайрой, Кайре",
        "Лилия, Лилии, Лилии, Лилию, Лилией, Лилии",
        "Тарвения, Тарвении, Тарвении, Тарвению, Тарвенией, Тарвении",
        "Мирена, Мирены, Мирене, Мирену, Миреной, Мирене",
        "Лоян, Лояна, Лояну, Лоян, Лояном, Лояне",
        "Herr Wang, Herrn Wang, Herrn Wang",
        "der Drachenfürst, den Drachenfürsten, dem Drachenfürsten",
        "die Nebelinsel, die Nebelinsel, der Nebelinsel",
        "die Qingyun-Sekte, die Qingyun-Sekte, der Qingyun-Sekte",
        "der Jadepalast, den Jadepalast, dem Jadepalast",
    )
}
# Each old name hides a difference of case that the new one shows.
RENAMINGS = (
    ("ru", "Линь Юань", "Дядюшка Хэй", "person", "male"),
    ("ru", "Лилия", "Кайра", "person", "female"),
    ("ru", "Тарвения", "Мирена", "place", ""),
    ("ru", "Лоян", "Мирена", "place", ""),
    ("ru", "Ли Мо", "Линь Юань", "person", "male"),
    ("ru", "Су Ваньэр", "Кайра", "person", "female"),
    ("ru", "Гусу", "Лоян", "place", ""),
    ("de", "die Qingyun-Sekte", "der Jadepalast", "sect", ""),
    ("de", "Luoyang", "die Nebelinsel", "place", ""),
    ("de", "Lin Yuan", "Herr Wang", "person", "male"),
    ("de", "Lin Yuan", "der Drachenfürst", "person", "male"),
)
CONTRACTIONS = {" an dem ": " am ", " in dem ": " im "}


def sentences(language, kind, gender):
    text = Path(__file__).with_name(f"prose.{language}.txt").read_text(encoding="utf-8")
    text = re.sub(r"\((\w*)\|(\w*)\)", r"\2" if gender == "female" else r"\1", text)
    return text.split("\n\n")[kind != "person"].splitlines()


def form(name, case, language):
    return PARADIGMS[name][CASES[language].index(case)] if name in PARADIGMS else name


def written(sentence):
    for words, contraction in CONTRACTIONS.items():
        sentence = sentence.replace(words, contraction)
    return sentence[0].upper() + sentence[1:]


def outcomes(language, old, new, kind, gender):
    """For each sentence: "right", "flagged" or "wrong", and what the rewriter made of it."""
    for sentence in sentences(language, kind, gender):
        before, gap, after = re.split(r"[][]", sentence)
        cases = gap.split("|")
        article, name = re.fullmatch(r"(d\w\w |)(.+)", form(old, cases[0], language)).groups()
        marked = written(f"{before}{article}[{name}]{after}")
        result = rewritten(marked, old.removeprefix("die "), new, language, kind, gender)
        expected = [written(before + form(new, case, language) + after) for case in cases]
        yield "flagged" if result[0] == "?" else "right" if result in expected else "wrong", result
