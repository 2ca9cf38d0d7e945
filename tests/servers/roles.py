"""What the server's models say as translator, editor, extractor and proofreader."""

import re
import zlib
from dataclasses import dataclass, field

from tests.servers.replay import Replay
from translation.text.languages import HAN

AGENTS = {
    "You translate a Chinese novel": "translator",
    "You edit the": "editor",
    "You list the terms": "extractor",
    "You proofread terms": "proofreader",
    "You are the client": "client",
}
ASSESSMENT = "{} follows the source most closely and reads best; the others are looser in places."
MINOR_ERROR = 1  # MQM's penalty for one.

_LINE = re.compile(r"^\[([^\]\n]+)\] ?(.*)$", re.MULTILINE)
_CHINESE = re.compile(f"[^`\\s]*[{HAN}](?:[^`\n]*[{HAN}])?[^`\\s]*")


def agent_of(system):
    return next((name for start, name in AGENTS.items() if system.startswith(start)), "other")


def naming_share(share):
    """A penalty under which the editor finds a good enough candidate for `share` of the lines."""
    return lambda source, text: 0 if zlib.crc32(source.encode()) < share * 2**32 else 5


@dataclass
class Roles:
    """`translators` maps a model id to a function from Chinese to its translation.

    The editor takes the candidate with the least `penalty(source, text)`. Where the prompt allows,
    it names one that has at most a minor error; any other it writes out, at the cost of a merge.
    `glossary` maps each Chinese term that the extractor and proofreader know to its renderings.
    """

    translators: dict
    penalty: object = field(default=naming_share(0.5))
    glossary: dict = field(default_factory=dict)

    def answer(self, model, system, user):
        lines = _LINE.findall(user)
        translate = self.translators.get(model, str)
        match agent_of(system):
            case "translator":
                answers = [(label, translate(text)) for label, text in lines if label.isdigit()]
            case "editor":
                answers = self._edit(lines, may_name="=B" in system)
            case "extractor":
                answers = self._extract(lines)
            case "proofreader":
                answers = self._proofread(lines)
            case "client":
                answers = self._judge(dict(lines))
            case _:  # A connection test, or another program's prompt.
                return "\n".join(map(translate, _CHINESE.findall(user))) or "OK"
        return "\n".join(f"[{label}] {text}" for label, text in answers)

    def _edit(self, lines, may_name):
        for heading, rows, whole in _passages(lines):
            if all(versions for _, _, versions in rows):
                picks = [self._pick(source, versions) for _, source, versions in rows]
            else:
                chinese = "".join(source for _, source, _ in rows)
                name, text, good = self._pick(chinese, whole)
                cut = Replay([(chinese, text)])
                picks = [(name, cut(source), good) for _, source, _ in rows]
            yield heading, ASSESSMENT.format(picks[0][0])
            for (number, _, _), (name, text, good) in zip(rows, picks, strict=True):
                yield number, f"={name}" if good and may_name else text

    def _pick(self, source, versions):
        penalties = {name: self.penalty(source, text) for name, text in versions.items()}
        best = min(penalties, key=penalties.get)
        return best, versions[best], penalties[best] <= MINOR_ERROR

    def _judge(self, lines):
        """The text with the lesser penalty wins. Of two that are alike, the first does."""
        name, _, _ = self._pick(lines["source"], {name: lines[name] for name in "AB"})
        criteria = ("accuracy", "fluency", "style", "overall")
        return enumerate([f"{name} is the more faithful.", *(f"{c}: {name}" for c in criteria)], 1)

    def _extract(self, lines):
        for (number, source), (_, text) in zip(lines[::2], lines[1::2], strict=True):
            pairs = [
                f"{term} = {rendering} (person)"
                for term, renderings in self.glossary.items()
                if term in source
                for rendering in renderings
                if rendering in text
            ]
            yield number, "; ".join(pairs) or "none"

    def _proofread(self, lines):
        wanted = {}
        for label, text in lines:
            if label == "fix":
                wanted = {}
                for fix in text.split("; "):
                    term, _, renderings = fix.partition(" = ")
                    right, *wrong = renderings.split(", not ")
                    wanted |= dict.fromkeys([right, *wrong, *self.glossary.get(term, ())], right)
            elif label.isdigit():
                yield label, _replace(text, wanted)


def _replace(text, wanted):
    names = "|".join(map(re.escape, sorted(wanted, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda match: wanted[match[0]], text)


def restore(text, model):
    """An abridged candidate in full. One whose marks are its own stays as it is."""
    original, words, read = model.split(), [], 0
    for word in text.split():
        first, mark, last = word.partition("~")
        if not mark or first not in original[read:] or last not in original[read:]:
            words.append(word)
            continue
        start = original.index(first, read)
        read = original.index(last, start + 1) + 1
        words += original[start:read]
    return " ".join(words)


def _passages(lines):
    """Each passage's heading, its (number, source, candidates) and its whole candidates."""
    passages = []
    for label, text in lines:
        if re.fullmatch(r"P\d+", label):
            passages.append((label, [], {}))
        elif label.isdigit():
            passages[-1][1].append((label, text, {}))
        elif passages:
            _, rows, whole = passages[-1]
            versions = whole if label.endswith(" whole") else rows[-1][2]
            versions[re.split("[, ]", label)[0]] = restore(text, next(iter(versions.values()), ""))
    return passages
