"""Fills the system prompts, which are template files in each agent package's `prompts` folder."""

from functools import lru_cache
from importlib.resources import files
from string import Template

from translation.agents.labels import labelled
from translation.text.languages import LANGUAGES


@lru_cache(maxsize=256)
def instructions(package: str, name: str, language: str, style: str = "", **parts: str) -> str:
    """The template `name` for a language. `parts` name further templates to put into it."""
    values = {key: instructions(package, part, language) for key, part in parts.items()}
    template = Template(files(package).joinpath("prompts", f"{name}.txt").read_text("utf-8"))
    text = template.substitute(values, language=LANGUAGES[language].name).strip()
    return f"{text}\n{labelled('style', style)}".strip() if style.strip() else text
