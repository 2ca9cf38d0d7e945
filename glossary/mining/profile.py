"""What the text says about a term: its kind, its gender and the best way to render it."""

import re
from collections import Counter
from collections.abc import Sequence

from glossary.mining import morphemes
from glossary.mining.bitext import Bitext
from glossary.mining.findings import FoundMention, Kind
from glossary.mining.ledger import Link
from glossary.mining.lexicon import is_ordinary, look_up
from glossary.mining.script import pinyin
from glossary.mining.words import Gap

_SPEAKS = re.compile("[^\0，。．,]{0,3}?[说道笑问叹喊答]|听|点了?点?头|摇了?摇?头|皱|心[中里想]")
_PRECEDES_PLACE = frozenset("在到往去回进入至出离")
_PRONOUN = re.compile('[^\0他她“”"]{0,30}?(?<!其)([他她])(?!们)')
_PRONOUN_REACH = 25
_SAMPLE = 200


def kind_of(source: str, offsets: Sequence[int], text: str, *, spelt: bool) -> Kind:
    """A term's kind, from its parts and its company. `spelt`: it is mostly romanised whole."""
    if source in morphemes.STOCK_TERMS:
        return morphemes.STOCK_TERMS[source]
    title, head = morphemes.title_of(source), morphemes.head_of(source)
    bare = morphemes.bare_name(source)
    if title and len(title) >= len(head):
        named = bare.strip("".join(morphemes.RANKS)) and not morphemes.head_of(bare[1:])
        return Kind.person if named or bare in morphemes.SURNAMES else Kind.title
    if morphemes.is_nickname(source) or (source.endswith("儿") and spelt):
        return Kind.person
    sample = offsets[:_SAMPLE]
    speaks = sum(bool(_SPEAKS.match(text, at + len(source))) for at in sample) / (len(sample) + 1)
    entered = sum(text[at - 1] in _PRECEDES_PLACE for at in sample) / (len(sample) + 1)
    tag = look_up(source).tag
    if speaks >= 0.25 and not (head and len(source) > 3):
        return Kind.person
    personal = bool(morphemes.given_name(source)) or morphemes.is_phonetic(source)
    if head and not (spelt and (personal or len(source) == 2) and entered < 0.2 and tag != "ns"):
        return morphemes.HEADS[head]
    if tag == "nt":
        return Kind.sect
    if entered >= 0.3 or (tag == "ns" and speaks < 0.1):
        return Kind.place
    if spelt or speaks >= 0.1 or (personal and not is_ordinary(source)) or tag.startswith("nr"):
        return Kind.person
    return Kind.other


def gender_of(
    source: str, links: Sequence[Link], offsets: Sequence[int], bitext: Bitext, named: set[int]
) -> str:
    """A person's gender, from a title or the pronouns that follow; "" without clear evidence.

    `named` holds the first word of every mention of a person, after which a pronoun may be theirs.
    """
    title = morphemes.title_of(source)
    if title in morphemes.MALE_TITLES:
        return "male"
    if title in morphemes.FEMALE_TITLES:
        return "female"
    votes = Counter(_pronoun_after(link, bitext, named) for link in links[:_SAMPLE])
    # Older texts write 他 for everyone.
    if bitext.source.count("她", 0, 50_000) * 20 > bitext.source.count("他", 0, 50_000):
        matches = (_PRONOUN.match(bitext.source, at + len(source)) for at in offsets[:_SAMPLE])
        votes.update("male" if match[1] == "他" else "female" for match in matches if match)
    male, female = votes["male"], votes["female"]
    if abs(male - female) < max(2, 0.25 * (male + female)) and (
        min(male, female) or male == female
    ):
        return ""
    return "male" if male > female else "female"


def _pronoun_after(link: Link, bitext: Bitext, named: set[int]) -> str:
    words, language = bitext.words, bitext.language
    end = link.span[1]
    sentences = 0
    for index in range(end, min(end + _PRONOUN_REACH, len(words))):
        if words.gaps[index] is Gap.SENTENCE:
            sentences += 1
            gap = words.text[words.offsets((index - 1, index))[1] : words.starts[index]]
            if sentences > 1 or gap.strip(". "):
                break
        if index in named:
            break
        if words.folds[index] in language.masculine:
            return "male"
        if words.folds[index] in language.feminine:
            return "female"
    return ""


def suggest(source: str, kind: str, mentions: Sequence[FoundMention]) -> tuple[str, str]:
    """The rendering to propose for a term, and the reason."""
    located = [mention for mention in mentions if mention.rendering]
    sure = [mention for mention in located if not mention.doubt] or located
    if not sure:
        return pinyin(source), "No translation of it was found, so this is its pinyin."
    counts = Counter(mention.rendering for mention in sure)
    if len(counts) == 1:
        return sure[0].rendering, "It is the only rendering found."
    if kind == Kind.person and (standard := pinyin(source)) in counts:
        return standard, "It is the standard pinyin spelling, and the translation uses it."
    leading = Counter(mention.rendering for mention in sure if mention.draft == 0)
    best = max(counts, key=lambda rendering: (counts[rendering], leading[rendering]))
    return best, f"No rendering is used more: {counts[best]} of {len(sure)} mentions."
