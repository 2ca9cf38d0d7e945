"""The paragraphs and headings of a web page or of an EPUB's document."""

import re
from collections import Counter
from html.parser import HTMLParser

from translation.errors import InputError
from translation.formats.txt import clean
from translation.text.languages import HAN
from translation.text.manuscript import Manuscript

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *_LEVELS,
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "div", "dl"),
    *("dt", "figcaption", "figure", "footer", "header", "hr", "li", "main", "nav", "ol", "p"),
    *("pre", "section", "table", "td", "th", "tr", "ul"),
}
_READINGS = {"rt", "rp", "rtc"}
_UNSEEN = {"title", "script", "style", "desc"}
_SPACE = re.compile(r"[ \t\n]+")
_WIDE = f"[{HAN}\u3000-\u303f\uff00-\uffef“”‘’…—]"
_WRAP_IN_CHINESE = re.compile(rf"(?<={_WIDE})[ \t]*+\n[ \t\n]*+(?={_WIDE})")
_MARK = re.compile(r"\d{1,5}|[ivxlc]{1,8}")  # Of a page or a note.
_LINE_BREAK = "\u2028"  # Outlives the folding of whitespace, and then ends a line.
_MAX_TAGS = 2_000_000


def read_xhtml(text: str) -> Manuscript:
    if text.count("<") > _MAX_TAGS:
        raise InputError(f"A document has more than the limit of {_MAX_TAGS:,} tags.")
    parser = _Parser()
    try:
        parser.feed(text + "\n<p>")
    except (AssertionError, ValueError) as error:  # An unknown declaration, or an absurd number.
        raise InputError("The HTML is broken.") from error
    # Closing the parser would guess at what is left, which takes quadratic time.
    if parser.rawdata:
        raise InputError("The HTML is broken: a tag or a comment is never closed.")
    parser.end_paragraph()
    return parser.manuscript


class _Parser(HTMLParser):
    """Forgives what an XML parser would not, since many EPUBs are not well-formed."""

    def __init__(self) -> None:
        super().__init__()
        self.manuscript = Manuscript()
        self._pieces: list[str] = []
        self._open: Counter[str] = Counter()
        self._level = 0
        self._is_hidden = False
        self._role = ""
        """What the innermost elements that are open say they are."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name in ("epub:type", "role") and value:
                self._role = value
        if tag in _BLOCKS:
            self.end_paragraph()
            self._level = _LEVELS.get(tag, 0 if tag == "p" else self._level)
        elif tag == "br":
            self._pieces.append(_LINE_BREAK)
        if tag in _READINGS or tag in _UNSEEN:
            self._is_hidden = True
        elif tag in _BLOCKS or tag == "rb":  # The end tag of a reading may be left out.
            self._is_hidden = False
        self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        self._role = ""
        if tag in _BLOCKS:
            self.end_paragraph()
            self._level = 0 if tag in _LEVELS else self._level
        if tag in _READINGS or tag in _UNSEEN or tag == "ruby":
            self._is_hidden = False
        self._open[tag] = max(self._open[tag] - 1, 0)

    def handle_data(self, data: str) -> None:
        if _MARK.fullmatch(data):
            if "pagebreak" in self._role:
                return
            # Left bare, a note's number would become part of the name or the number before it.
            if "noteref" in self._role or (self._open["a"] and self._open["sup"]):
                data = f"[{data}]"
        if not self._is_hidden:
            self._pieces.append(data.replace("\n", _LINE_BREAK) if self._open["pre"] else data)

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.handle_data(data.removeprefix("CDATA["))

    def end_paragraph(self) -> None:
        if self._pieces:
            text = clean("".join(self._pieces))
            if any(space in text for space in ("\n", "\t", "  ")):
                text = _SPACE.sub(" ", _WRAP_IN_CHINESE.sub("", text))
            self.manuscript.add(text, self._level)
            self._pieces.clear()
