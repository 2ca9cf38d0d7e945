"""What the text says about a term: its kind and, for a person, the gender."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from glossary.mining.chinese import morphemes
from glossary.mining.chinese.lexicon import is_ordinary, look_up
from glossary.mining.corpus.words import Gap
from glossary.mining.findings import Kind
from glossary.mining.linking.claims import Claims
from glossary.mining.linking.ledger import Link

_ACTS = re.compile(
    "[^\0，。．,的]{0,3}?[说道笑问叹喊答]|听|点了?点?头|摇了?摇?头|皱|心[中里想]|表示"
)
_PRECEDES_PLACE = frozenset("在到往去回进入至出离")
_PRONOUN = re.compile('[^\0他她“”"对向给把让和跟与]{0,30}?(?<!其)([他她])(?!们)')
_PRONOUN_REACH = 25
_SAMPLE = 200


class Profiles:
    """Describes terms, given their links."""

    def __init__(self, claims: Claims, links: Mapping[str, Sequence[Link]]) -> None:
        self._claims = claims
        self._words = claims.words
        self._text = claims.ledger.bitext.source
        self._links = links
        # Older texts write 他 for everyone.
        self._writes_she = 20 * self._text.count("她") > self._text.count("他")

    def _offsets(self, source: str) -> Sequence[int]:
        return self._claims.ledger.offsets.get(source, ())[:_SAMPLE]

    def kind(self, source: str) -> Kind:
        """A term's kind, from its parts and from the company it keeps."""
        if kind := _kind_by_parts(source):
            return kind
        offsets, links = self._offsets(source), self._links.get(source, ())[:_SAMPLE]
        acts = _share(_ACTS.match(self._text, at + len(source)) is not None for at in offsets)
        locatives = self._words.language.locatives
        entered = max(
            _share(self._text[at - 1] in _PRECEDES_PLACE for at in offsets),
            _share(self._words.folds[link.span[0] - 1] in locatives for link in links),
        )
        spelt = _share(map(self._is_by_sound, links)) > 0.4
        return _kind_by_use(source, acts, entered, spelt=spelt)

    def _is_by_sound(self, link: Link) -> bool:
        likeness = self._claims.forms.resemblance(link.source, link.span)
        return likeness.spelt or (likeness.echoes and not likeness.generic)

    def genders(self, people: Collection[str]) -> dict[str, str]:
        """Each person's gender, by title or by the pronouns that follow; "" if unclear."""
        named = {link.span[0] for source in people for link in self._links.get(source, ())}
        offsets = self._claims.ledger.offsets
        starts = {offset for source in people for offset in offsets.get(source, ())}
        return {source: self._gender(source, named, starts) for source in people}

    def _gender(self, source: str, named: set[int], starts: set[int]) -> str:
        """`named` and `starts` are where people are named, in the translation and the source."""
        title = morphemes.title_of(source)
        if title in morphemes.MALE_TITLES or title in morphemes.FEMALE_TITLES:
            return "male" if title in morphemes.MALE_TITLES else "female"
        links = self._links.get(source, ())[:_SAMPLE]
        votes = Counter(self._pronoun_after(link, named) for link in links)
        if self._writes_she:
            matches = (_PRONOUN.match(self._text, at + len(source)) for at in self._offsets(source))
            votes.update(
                "male" if match[1] == "他" else "female"
                for match in matches
                if match and starts.isdisjoint(range(*match.span()))
            )
        male, female = votes["male"], votes["female"]
        if abs(male - female) < max(1 + bool(male and female), 0.25 * (male + female)):
            return ""
        return "male" if male > female else "female"

    def _pronoun_after(self, link: Link, named: set[int]) -> str:
        """The gender of the pronoun that takes up a subject, before anyone else is named."""
        words, (first, end) = self._words, link.span
        language, before = words.language, first - 1
        governed = (
            words.joined(first)
            and words.is_function_word(before)
            and words.folds[before] not in language.conjunctions
        )
        if governed or words.gaps[end] is Gap.APOSTROPHE:
            return ""
        for index in range(end, min(end + _PRONOUN_REACH, len(words))):
            if index in named or not self._stays_with_subject(index):
                break
            if words.folds[index] in language.masculine:
                return "male"
            if words.folds[index] in language.feminine and not self._is_object(index):
                return "female"
        return ""

    def _stays_with_subject(self, index: int) -> bool:
        """Within a sentence, or at a next one that opens with a pronoun and no quotation mark."""
        words = self._words
        if words.gaps[index] is not Gap.SENTENCE:
            return True
        gap = words.text[words.offsets((index - 1, index))[1] : words.starts[index]]
        pronouns = words.language.masculine | words.language.feminine
        return not gap.strip(". ") and words.folds[index] in pronouns

    def _is_object(self, index: int) -> bool:
        """ "Her" with no noun after it is somebody else."""
        words, after = self._words, index + 1
        return words.folds[index] == "her" and (
            not words.joined(after) or words.is_function_word(after)
        )


def _kind_by_parts(source: str) -> Kind | None:
    if source in morphemes.STOCK_TERMS:
        return morphemes.STOCK_TERMS[source]
    if morphemes.is_nickname(source) or "·" in source:
        return Kind.person
    if len(source) == 2 and source[0] in "东西南北" and source[1] in "境域疆荒":
        return Kind.place
    title = morphemes.title_of(source)
    if not title or len(title) < len(morphemes.head_of(source)):
        return None
    bare = source.removesuffix(title)
    owned = morphemes.HEADS.get(morphemes.head_of(bare[1:])) in {Kind.sect, Kind.place}
    return Kind.title if owned or morphemes.RANKS.issuperset(bare) else Kind.person


def _kind_by_use(source: str, acts: float, entered: float, *, spelt: bool) -> Kind:
    """`acts` and `entered` are the shares of uses as a speaker and as somewhere to go."""
    head, tag = morphemes.head_of(source), look_up(source).tag
    if acts >= 0.25 and acts > entered and not (head and len(source) > 3):
        return Kind.person
    personal = bool(morphemes.given_name(source)) or morphemes.is_phonetic(source)
    # 李青山 ends like a mountain, but nobody goes there and no draft translates the 山.
    namesake = spelt and (personal or len(source) == 2) and entered < 0.2 and tag != "ns"
    if head and not namesake:
        return morphemes.HEADS[head]
    if tag == "nt":
        return Kind.sect
    if (entered >= 0.25 and entered > acts) or (
        tag == "ns" and acts < 0.05 and (entered or not spelt or look_up(source).frequency > 200)
    ):
        return Kind.place
    if spelt or acts >= 0.1 or (personal and not is_ordinary(source)) or tag.startswith("nr"):
        return Kind.person
    return Kind.other


def _share(outcomes: Iterable[bool]) -> float:
    """The share that is true, held down where there are few."""
    counts = Counter(outcomes)
    return counts[True] / (counts.total() + 1)
