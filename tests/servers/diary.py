"""A book of any length in which no two lines are the same, and models that can translate it."""

import re

from tests.servers.roles import Roles

_DAY = "第{}天，林远又在山路上走了很久。"
_WORDING = {
    "en": ("Chapter {}: The Road", "On day {}, Lin Yuan walked the mountain path for {} again."),
    "de": ("Kapitel {}: Der Weg", "Am {}. Tag ging Lin Yuan wieder {} auf dem Bergpfad."),
    "ru": ("Глава {}. Дорога", "В {}-й день Линь Юань снова {} шёл по горной тропе."),
}
_LONG = {
    "en": {"a": "a long time", "b": "ages"},
    "de": {"a": "lange", "b": "stundenlang"},
    "ru": {"a": "долго", "b": "часами"},
}


def source(chapters=3, days=5):
    """Each chapter has a heading, and a paragraph of one sentence for each day."""
    return "".join(
        f"第{chapter + 1}章 赶路\n"
        + "".join(_DAY.format(100 + chapter * days + day) + "\n" for day in range(days))
        for chapter in range(chapters)
    )


def translator(name, language="en"):
    title, day = _WORDING[language]

    def translate(line):
        number = re.search(r"\d+", line)[0]
        return (title if "章" in line else day).format(number, _LONG[language][name])

    return translate


def roles(language="en"):
    """The models "a" and "b". The editor prefers whichever candidate comes first."""
    return Roles({name: translator(name, language) for name in "ab"})


def translation(text, name="a", language="en"):
    """The book as it is exported."""
    return "\n\n".join(map(translator(name, language), text.splitlines())) + "\n"
