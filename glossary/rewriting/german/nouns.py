"""Gender, genitive and plural of the nouns that head German terms.

A compound follows its last part, so a short list covers most invented terms.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from glossary.rewriting.mention import cased_like
from glossary.rewriting.patterns import word_set

MASCULINE, FEMININE, NEUTER, PLURAL = GENDERS = ("m", "f", "n", "p")
SIBILANTS = ("s", "ß", "x", "z", "ce")

# Each entry is "singular", which takes its group's plural ending, or "singular/plural".
_PEOPLE = {
    (MASCULINE, ""): "kaiser meister herrscher krieger kultivierer führer wächter priester onkel "
    "schüler jünger lehrer ritter magier tiger bruder/brüder vater/väter kanzler minister diener "
    "händler jäger richter kämpfer bettler gebieter vorsteher",
    (MASCULINE, "e"): "könig mönch general kapitän greis gott/götter geist/geister abt/äbte "
    "herzog/herzöge dämon/dämonen lord/lords mann/männer sohn/söhne wolf/wölfe doktor/doktoren "
    "feind freund jüngling kommandeur senior/senioren",
    (FEMININE, "n"): "dame fee tante schwester hexe nonne frau/frauen mutter/mütter "
    "tochter/töchter lady/ladys madame/madames herrin/herrinnen göttin/göttinnen",
    (NEUTER, ""): "fräulein mädchen oberhaupt/oberhäupter",
}
_THINGS = {
    (MASCULINE, ""): "tempel gipfel himmel orden kessel schlüssel spiegel säbel panzer fächer "
    "gletscher garten/gärten hafen/häfen hammer/hämmer bogen/bögen mantel/mäntel zauber finger "
    "zirkel hügel felsen brunnen donner nebel schatten schleier wirbel flügel becher gürtel beutel "
    "tropfen funken samen ofen/öfen graben/gräben boden/böden",
    (MASCULINE, "e"): "berg stein ring kern speer dolch pfeil schritt hieb kristall kontinent weg "
    "pfad kreis bezirk bereich ozean körper/körper meridian talisman blitz wind stern mond teich "
    "palast/paläste wald/wälder turm/türme hof/höfe fluss/flüsse stab/stäbe schlag/schläge "
    "bund/bünde saal/säle pass/pässe rang/ränge trank/tränke schatz/schätze stamm/stämme "
    "staat/staaten see/seen clan/clans klan/klans pavillon/pavillons kult stil lotus streifen hain "
    "sumpf/sümpfe strom/ströme bach/bäche fall/fälle sturm/stürme grund/gründe markt/märkte "
    "platz/plätze raum/räume hang/hänge kamm/kämme rat/räte verband/verbände verein schrein thron "
    "altar/altäre schild stoß/stöße tritt griff tanz/tänze schnitt strahl/strahlen fluch/flüche "
    "baum/bäume pilz wein kelch leib/leiber kodex pakt ort planet/planeten distrikt "
    "zustand/zustände",
    (FEMININE, "n"): "sekte halle schule pille klinge insel wüste ebene stufe familie gilde seele "
    "höhle pagode flamme perle wolke akademie dynastie methode rolle lanze quelle straße küste "
    "sphäre energie essenz/essenzen technik/techniken kunst/künste faust/fäuste hand/hände "
    "stadt/städte burg/burgen welt/welten provinz/provinzen allianz/allianzen kraft/kräfte "
    "schrift/schriften schlucht/schluchten bucht/buchten republik/republiken frucht/früchte blume "
    "blüte wurzel rebe glocke lampe laterne flöte zither peitsche nadel kette krone maske robe "
    "kugel tafel karte säule brücke pforte mauer kammer grotte oase steppe klippe spitze domäne "
    "zone liga/ligen garde armee truppe gruppe bande villa/villen residenz/residenzen zitadelle "
    "ruine arena/arenen hölle leere sonne welle klaue kralle formel lehre phase aura/auren linie "
    "schlange bestie axt/äxte nacht/nächte",
    (NEUTER, "e"): "reich meer tor elixier gebiet tier artefakt amulett gebirge/gebirge "
    "schwert/schwerter tal/täler haus/häuser land/länder dorf/dörfer buch/bücher feld/felder "
    "kraut/kräuter schloss/schlösser kloster/klöster siegel/siegel feuer/feuer auge/augen "
    "sutra/sutras dao/daos qi/qi dantian/dantians imperium/imperien stadium/stadien heer moor riff "
    "ufer/ufer lager/lager kap/kaps plateau/plateaus grab/gräber heiligtum/heiligtümer "
    "fürstentum/fürstentümer herzogtum/herzogtümer anwesen/anwesen viertel/viertel institut "
    "bündnis/bündnisse syndikat blut licht/lichter wasser/wasser gift pulver/pulver messer/messer "
    "beil banner/banner netz juwel/juwelen gewand/gewänder mantra/mantras gesetz system fundament "
    "volk/völker pferd boot schiff",
}
# These take -n or -en in every case but the nominative singular.
_WEAK = word_set(
    "ahn ahne alchemist bär bote daoist drache experte fürst graf held herr junge löwe "
    "mensch monarch patriarch präsident prinz riese affe"
)
_BY_SUFFIX = re.compile(r"\w{3}(?:ung|heit|keit|schaft|tion|nion|sion|tät)$")
_WOMAN = re.compile(r"(?:er|ig|ess|ent|ist|st|arch|on)in$")
_SHORTEST_PREFIX = 3


class Noun(NamedTuple):
    gender: str
    singular: str
    genitive: str
    plural: str
    weak: bool = False
    person: bool = False
    base: str = ""  # The listed noun that it ends in.


def _listed(groups: dict[tuple[str, str], str], person: bool) -> dict[str, Noun]:
    nouns: dict[str, Noun] = {}
    for (gender, ending), entries in groups.items():
        for singular, _, plural in (entry.partition("/") for entry in entries.split()):
            plural = plural or singular + ending
            nouns.setdefault(
                plural, Noun(PLURAL, singular, plural, plural, False, person, singular)
            )
            genitive = _genitive(singular, gender, plural)
            nouns[singular] = Noun(gender, singular, genitive, plural, False, person, singular)
    return nouns


def _genitive(noun: str, gender: str, plural: str) -> str:
    if gender == FEMININE or noun == "lotus":
        return noun
    one_syllable = re.fullmatch(r"[^aeiouäöü]*[aeiouäöü]+[^aeiouäöü]+", noun)
    long = noun.endswith((*SIBILANTS, "st")) or (one_syllable and not plural.endswith("s"))
    return noun + ("es" if long else "s")


def _weak(noun: str) -> Noun:
    oblique = noun + ("n" if noun.endswith(("e", "herr")) else "en")
    return Noun(MASCULINE, noun, oblique, noun.removesuffix("e") + "en", True, True, noun)


_NOUNS = _listed(_THINGS, False) | _listed(_PEOPLE, True) | {noun: _weak(noun) for noun in _WEAK}


@lru_cache(maxsize=1 << 16)
def look_up(word: str) -> Noun | None:
    """The grammar of a noun, or of a compound that ends in one, spelled as the word is."""
    lower = word.lower()
    for cut in (0, *range(_SHORTEST_PREFIX, len(word) - 1)):
        noun = _NOUNS.get(lower[cut:])
        if noun and (len(word) - cut > 2 or not word[:cut][-1:].isalpha()):
            singular, genitive, plural = (
                word[:cut] + cased_like(word[cut], form)
                for form in (noun.singular, noun.genitive, noun.plural)
            )
            return noun._replace(singular=singular, genitive=genitive, plural=plural)
    if _WOMAN.search(lower) and (look_up(word[:-2]) or lower.endswith("prinzessin")):
        return Noun(FEMININE, word, word, f"{word}nen", person=True)
    return Noun(FEMININE, word, word, f"{word}en") if _BY_SUFFIX.search(lower) else None
