"""What a translator or an editor is told besides the text itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from translation.agents.labels import labelled


@dataclass(frozen=True)
class Brief:
    """`terms` are (Chinese, dictionary form) and `genders` are (Chinese name, gender).

    Everything given is sent, so give only the terms and people that the request's text holds.
    """

    language: str
    style: str = ""
    preceding: str = ""
    preceding_translation: str = ""
    terms: Sequence[tuple[str, str]] = ()
    genders: Sequence[tuple[str, str]] = ()

    def notes(self) -> str:
        """The lines that open a request. The style note belongs to the cacheable prefix."""
        notes = {
            "terms": "; ".join(f"{source} = {target}" for source, target in self.terms),
            "people": "; ".join(f"{name} {gender}" for name, gender in self.genders if gender),
            "before": self.preceding,
            "before, translated": self.preceding_translation,
        }
        return "".join(labelled(label, text) for label, text in notes.items() if text.strip())
