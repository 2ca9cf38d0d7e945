"""What the miner needs to know about each target language."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from translation.errors import InputError

_PLAIN_LETTERS = str.maketrans("ёøłđı", "еoldi")
_MARKS = re.compile("(?<=[a-z])[\u0300-\u036f]+|['’‘ʻ`.]")


@lru_cache(maxsize=1 << 17)
def fold(word: str) -> str:
    """A word without its case, accents and apostrophes."""
    plain = unicodedata.normalize("NFD", word.casefold().translate(_PLAIN_LETTERS))
    return unicodedata.normalize("NFC", _MARKS.sub("", plain))


def _words(text: str) -> frozenset[str]:
    return frozenset(map(fold, text.split()))


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    """Word lists (folded) and endings of one target language."""

    code: str
    function_words: frozenset[str]
    connectors: frozenset[str]  # May stand between the words of one name.
    calendar: frozenset[str]  # Capitalised, yet never terms.
    abstract_followers: frozenset[str]  # Follow an ordinary noun as readily as a name.
    locatives: frozenset[str]
    articles: frozenset[str]
    conjunctions: frozenset[str]
    masculine: frozenset[str]
    feminine: frozenset[str]
    inflections: tuple[re.Pattern[str], ...]  # Removed in turn to give a stem.
    derivations: re.Pattern[str]  # What may follow a gloss within a word.
    demonyms: re.Pattern[str]  # Endings of "Chinese"; a weak one counts only on a known name.
    adjective_endings: tuple[str, ...] = ()
    capitalises_nouns: bool = False

    def stem(self, folded: str) -> str:
        """What all inflected forms of a folded word share."""
        for ending in self.inflections:
            folded = ending.sub("", folded)
        return folded


_ENGLISH = Language(
    code="en",
    function_words=_words(
        "a an the and or but nor so yet for of to in on at by with from as into onto upon about "
        "after before over under through between among against without within during until till "
        "since while when whenever where why how what which who whom whose that this these those "
        "there here then than thus hence if unless though although because whether i me my mine "
        "you your yours he him his she her hers it its we us our they them their is are was were "
        "be been being am do does did done have has had having will would shall should can could "
        "may might must not no yes all any some each every both either neither such other "
        "another very too also only even just still now again ever never however besides "
        "moreover well thou thee thy oh ah o let up down out off more most much many s t ll d ve "
        "re m don didn isn wasn"
    ),
    connectors=_words("of the s de von van der al"),
    calendar=_words(
        "january february march april may june july august september october november december "
        "monday tuesday wednesday thursday friday saturday sunday chapter"
    ),
    abstract_followers=_words("is are was were and or of to in as after can") | {""},
    demonyms=re.compile("(?:ese|ish|ians?|(?P<weak>(?<=a)ns?|(?<=e)ans?|ers?))$"),
    articles=_words("the"),
    conjunctions=_words("and but when while as that so then"),
    locatives=_words("in into at from near"),
    masculine=_words("he his himself"),
    feminine=_words("she her hers herself"),
    inflections=(re.compile("(?<=..[^s])s$"), re.compile("(?<=..[sx])e$|(?<=.[cs]h)e$")),
    derivations=re.compile(
        "(?:e?s|e?d|l?y|e?n|e?rs?|ors?|i?al|ous|ful|less|ment|a?t?ion|ic|ness|ity|ive"
        "|[bdgmnpt]?(?:ings?|ed|ers?))?"
    ),
)

_GERMAN = Language(
    code="de",
    function_words=_words(
        "der die das des dem den ein eine einer eines einem einen und oder aber doch denn sondern "
        "von vom zu zum zur in im ins an am auf aus bei beim mit nach seit vor über unter durch "
        "für gegen ohne um als wie wenn weil dass ob da dann dort hier so auch nur noch schon "
        "nicht kein keine ja nein ich du er sie es wir ihr ihm ihn ihnen mich mir dich dir uns "
        "euch sich mein meine dein deine sein seine seiner seinen seinem ihre ihrer ihren ihrem "
        "euer eure dieser diese dieses diesem diesen wer was wo warum ist sind war waren hat "
        "haben hatte hatten wird werden wurde wurden kann konnte muss soll will man nun jetzt "
        "alle alles während nachdem bevor obwohl s"
    ),
    connectors=_words("der des von vom zum zur für"),
    calendar=_words(
        "januar februar märz april mai juni juli august september oktober november dezember "
        "montag dienstag mittwoch donnerstag freitag samstag sonntag kapitel"
    ),
    abstract_followers=_words("ist sind war waren und oder der des zu in") | {""},
    demonyms=re.compile("(?:isch(?:e[mnrs]?)?|ier|aner|(?P<weak>er(?:in|n)?))$"),
    articles=_words(
        "der die das des dem den ein eine einer eines einem einen im ins am beim vom zum zur"
    ),
    conjunctions=_words("und aber als dass dann"),
    locatives=_words("in im ins nach aus"),
    masculine=_words("er sein seine seiner seinen seinem"),
    feminine=_words("sie ihr ihre ihrer ihren ihrem"),
    inflections=(
        re.compile("(?<=.[^s])s$"),
        re.compile("(?<=....)e[mnr]?$"),
        re.compile("(?<=.[aeiou])s$"),
    ),
    derivations=re.compile("(?:ig|lich|isch|e?nd|e?r?ung|er|en|t|haft)?(?:e[mnrs]?|n|s|ns)?"),
    adjective_endings=("e", "en", "er", "es", "em"),
    capitalises_nouns=True,
)

_RUSSIAN_ENDINGS = (
    "ый|ые|ами|ями|ого|его|ому|ему|ыми|ими|[оеыи]м|[аяыи]х|[ая]м|(?<=...)[ое]в|[аеиоуыюяйь]"
)
_RUSSIAN = Language(
    code="ru",
    function_words=_words(
        "и а но или да нет не ни же ли бы в во на с со к ко у о об от до из за по под над при про "
        "для без через перед после между что чтобы как когда где куда если хотя потому так там "
        "тут здесь это этот эта эти этого этой тот та те то я ты он она оно мы вы они меня тебя "
        "его ее нас вас их мне тебе ему ей нам вам им него нее них нему ней ним мой моя твой наш "
        "ваш свой своей своего был была было были будет есть уже еще только даже вот все всё "
        "весь кто почему однако затем потом теперь тогда также ну"
    ),
    connectors=frozenset(),
    adjective_endings=("ая", "ую", "ой", "ый", "кий", "ое", "ые", "ого", "ому", "ых", "ым", "ыми"),
    calendar=_words("глава"),
    abstract_followers=_words("это и или в был была было") | {""},
    demonyms=re.compile("[сц]к(?:[аио][йяем]|[ую]ю|ого|ому|их|ими)$|цы$|цев$"),
    articles=frozenset(),
    conjunctions=_words("и а но когда что"),
    locatives=_words("в во из"),
    masculine=_words("он"),
    feminine=_words("она"),
    inflections=(
        re.compile(f"(?<=..)(?:{_RUSSIAN_ENDINGS})$|(?<=^ю)(?:[йяюе]|ем)$"),
        # What looked like an ending in the nominative goes in the other cases too: Бирмингем-а.
        re.compile("(?:(?<=..)[аеиоыя]м|(?<=..)[аиыя]х|(?<=...)[ео]в)$"),
        re.compile(
            "(?<=....)[аеоуыяь]$|(?<=^..[влн])[аоу]$|(?<=...[кгхшчщж])и$|(?<=...)[ео](?=[кц]$)"
        ),
    ),
    derivations=re.compile(
        "(?:[еь]?н|[еь]?ск|[ое]в|[еая]нн?|ист|[яюа]?ющ|ящ|[еа]ни|[ое]?к|е?ц|ост|ин|и?тел|ч|ь|и|ав)?"
        f"(?:[аяоеуюыи][йяею]|{_RUSSIAN_ENDINGS})?"
    ),
)

_LANGUAGES = {language.code: language for language in (_ENGLISH, _GERMAN, _RUSSIAN)}


def language_of(code: str) -> Language:
    """The rules for a language code."""
    if code not in _LANGUAGES:
        raise InputError(f"Terms can be found in {', '.join(_LANGUAGES)}, but not in {code!r}.")
    return _LANGUAGES[code]
