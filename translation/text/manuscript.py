"""A file's lines, with what its format says about where chapters begin."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from translation.text.headings import parse_heading
from translation.text.lines import split_lines
from translation.text.outline import Opening, find_openings
from translation.text.paragraphs import split_paragraphs

MAX_TITLE_LENGTH = 200
_OPENING_LINES = 4  # A book's title, its author or a volume may stand above a chapter's heading.


@dataclass
class Manuscript:
    lines: list[str] = field(default_factory=list)
    """Paragraphs or, in a line-aligned text, lines. Each ends with a newline."""
    levels: dict[int, int] = field(default_factory=dict)
    """The lines that are styled as headings, with 1 for the highest level."""
    breaks: list[int] = field(default_factory=list)
    """The lines at which a file, or an entry of a table of contents, begins."""

    @classmethod
    def from_text(cls, text: str, *, by_line: bool = False) -> "Manuscript":
        if by_line:
            return cls(split_lines(text if text.endswith("\n") or not text else text + "\n"))
        return cls([paragraph + "\n" for paragraph in split_paragraphs(text)])

    @property
    def text(self) -> str:
        return "".join(self.lines)

    def add(self, text: str, level: int = 0) -> None:
        """Add a paragraph for each line that is not blank, or one heading for them all."""
        lines = [line for line in map(str.strip, text.splitlines()) if line]
        if level and lines and sum(map(len, lines)) <= MAX_TITLE_LENGTH:
            self.levels[len(self.lines)] = level
            lines = [" ".join(lines)]
        self.lines += (line + "\n" for line in lines)

    def extend(self, part: "Manuscript", name: str | None) -> None:
        """Append a part. One with a name stands alone, and may have no other heading than that."""
        if name is not None and part.lines:
            self.breaks.append(len(self.lines))
            if "".join(name.split()) == "".join(part.lines[0].split()) and not part.levels:
                self.levels[len(self.lines)] = 1
            elif _is_label(name) and not part.has_heading:
                self.add(name, level=1)
        self.levels |= {len(self.lines) + line: level for line, level in part.levels.items()}
        self.breaks += (len(self.lines) + line for line in part.breaks)
        self.lines += part.lines

    @property
    def has_heading(self) -> bool:
        return 0 in self.levels or any(map(parse_heading, self.lines[:_OPENING_LINES]))

    def openings(self) -> list[Opening]:
        """Where chapters begin: at worded headings such as 第三章, and where the format says."""
        worded = find_openings(self.lines)
        marks = sorted({*self.breaks, *self._headings(worded)})
        if len(marks) < 2:
            return worded
        # Where chapters are mostly numbered, whatever precedes the first is front matter.
        first = worded[0].start if 3 * len(worded) >= len(marks) else 0
        marked = self._unworded([mark for mark in marks if mark >= first], worded)
        return sorted([*worded, *marked], key=lambda opening: opening.start)

    def _headings(self, worded: list[Opening]) -> list[int]:
        """The styled headings of chapters and volumes, but not of the sections in a chapter."""
        known = Counter(self.levels[o.title] for o in worded if o.title in self.levels)
        if known:
            [(deepest, _)] = known.most_common(1)
        elif len(worded) > 1:
            return []
        else:
            # A book's title stands alone, and a volume's has another heading right below it.
            above_text = Counter(
                n for line, n in self.levels.items() if line + 1 not in self.levels
            )
            deepest = min((level for level, count in above_text.items() if count > 1), default=0)
        return [line for line, level in self.levels.items() if level <= deepest]

    def _unworded(self, marks: list[int], worded: list[Opening]) -> list[Opening]:
        """An opening for each marked stretch in which no worded heading stands."""
        titles = [opening.title for opening in worded]
        found: list[Opening] = []
        for mark, end in pairwise([*marks, len(self.lines)]):
            place = bisect_left(titles, mark)
            if place < len(worded) and worded[place].start < end:
                continue
            if place and self._goes_on(titles[place - 1], mark):
                continue
            if mark not in self.levels:
                found.append(Opening(mark, mark - 1, None))
            elif found and found[-1].start <= found[-1].title == mark - 1:
                found[-1] = Opening(found[-1].start, mark, None)
            else:
                found.append(Opening(mark, mark, None))
        return found

    def _goes_on(self, title: int, mark: int) -> bool:
        """Whether a mark is only the second line of a heading, or a repeat of it."""
        return mark == title + 1 or self.lines[mark] == self.lines[title]


def _is_label(name: str) -> bool:
    heading = parse_heading(name)
    return heading is not None and (not heading.doubtful or name.startswith("第"))
