"""Recognises the German verbs that decide a case. In a clause, only nouns may have capitals."""

import re

from glossary.rewriting.german.adjectives import ACC, DAT
from glossary.rewriting.german.determiners import PREPOSITIONS


def _verbs(stems: str, otherwise: str = "(?!)") -> re.Pattern[str]:
    """Any form of the verbs, with or without a separable prefix."""
    prefix = "(?:ab|an|auf|aus|bei|ein|fest|mit|nach|vor|zu|zurück)?(?:ge|zu)?"
    endings = "e?(?:te?)?(?:n|s?t)?"
    return re.compile(rf"\b(?:{prefix}(?:{'|'.join(stems.split())}){endings}|{otherwise})\b")


AUXILIARY = re.compile(r"(?:h[aä]tte|habe|k[oö]nnte|m[uü]sste|[sw]ollte|wäre|werde|w[uü]rde)n?")
_STRONG = (
    "bat begann blieb bot fand fiel flog fuhr gab gewann ging griff half hielt hob kam lag lief "
    "ließ nahm rief riss sah saß schien schlug schloss schob schrie schwand schwieg sprach sprang "
    "stand stieg stieß traf trat trug verlor warf wich zog"
)
FINITE = re.compile(
    rf"\b(?![A-ZÄÖÜ])(?:\w{{3,}}ten?|\w*(?:{'|'.join(_STRONG.split())})(?:en)?|{AUXILIARY.pattern}"
    r"|darf|hat|ist|kann|muss|sagt|sei|sind|soll|war|waren|weiß|will|wird)\b"
)
INFINITIVE = re.compile(r"\b(?:zu \w+e[lr]?n|\w{2,}zu\w{2,}en)$")
LINKING = _verbs("bin bist blieb heiß hieß ist sei sind war wär werd wird wurd")
SPEECH = _verbs("antwort erklär flüster frag mein murmel rief sag schrie so")
# These words leave no doubt, whatever the verb: "sah Lin nach", "blieb Lin treu".
DATIVE_COMPLEMENT = re.compile(
    r"\b(?:ähnlich|dankbar|ebenbürtig|ergeben|gewachsen|treu|überlegen|unterlegen)\b"
    r"|\b(?:bei|entgegen|hinterher|nach|zu|zuvor)$|\b(?:schloss|schließ\w+|wich\w*) .*\b(?:an|aus)$"
    r"|\b(?:in|ins|auf|über) (?:d\w\w )?(?:Augen|Gesicht|Rücken|Schulter)\b"
)
DATIVE = _verbs(
    "ähnel antwort begegn beitr[ae]t dank dien droh entkam entkomm folg gefall gefiel gehorch "
    "gelang geling genüg glaub gratulier h[aeio]lf lausch misstrau näher nütz schad "
    "schmeichel standhalt trotz unterlag unterst[ae]nd verdank vertrau verzeih verzieh "
    "widersetz widerspr[aeio]ch widerst[ae]nd widersteh",
    otherwise="gehörten?",
)
# These give something to somebody, so a name may be in either case.
GIVING = _verbs(
    "befahl befehl bereit bericht biet bot bracht bring erklär erlaub erzähl g[aei]b gehör gewähr "
    "reich sag schenk schick schuld überg[aei]b überl[aä]ss überließ überreich verbot verkauf "
    "verlieh verriet verschaff verspr[aeio]ch w[aeio]rf zeig"
)
ACCUSATIVE = _verbs(
    "bat bitt blick entdeck erkann erkenn ermord erreich erwart f[aiu]nd frag führ fürcht greif "
    "griff gründ halt hass heil hielt hol kann kenn küss lieb muster pack rett sah schütz seh sieh "
    "starr stör such töt tr[aeio]ff? überrasch unterbr[ao]ch unterschätz verfolg verl[aä]ss "
    "verletz verließ vernicht verteidig warn weck",
    otherwise=r"(?:be(?!geg|reit)|um|zer)\w{3,}(?:ten?|en)",
)
GENITIVE = re.compile(
    r"\b(?:bedarf|bedurf|bemächtig|beraub|bewusst|dank\b|entlang|ged[ae][nc]|sicher\b|verw[ie]+s"
    r"|während|(?:un)?würdig)"
)
# A person before these is often not the subject: "Lin fiel ein Plan ein", "Lin wurde kalt".
AFFECTING = _verbs(
    "blieb droh durchfuhr entging fehl fiel gefiel gehör gelang interessier kam kümmer lief schien "
    "schoss stieg stock stör traf überkam überrasch wunder"
)
IMPERSONAL = re.compile(
    r"\b(?:war|wurde)\b.*\b(?:bewusst|eingefallen|entgangen|gelungen|heiß|kalt|klar|mulmig"
    r"|schlecht|schwarz|schwindlig|übel|zu helfen|zumute)\b|^(?:ging|tat|war|wurde) es\b"
)
_MOTION = re.compile(
    r"\b(?:ge)?(?:tr[aei]t|stell|setz|leg|ging|geh|w[aeio]rf|spr[aiu]ng|l[ai][eu]f|fl[oi]e?g"
    r"|sch[oi]e?b|verlieb|verwandel)"
)
_GOVERNED = {
    ("an", ACC): _verbs("dacht denk erinner gewöhn glaub richt schrieb übergab wandt wend"),
    ("an", DAT): _verbs("hing lag lieg räch zweifel", otherwise="vorbei"),
    ("auf", ACC): _verbs(
        "acht blick deut fiel hör richt sah schau starr stürz wart zeig ziel",
        "stolz|wütend|zu$|los$",
    ),
    ("auf", DAT): _verbs("lag last lieg ruh"),
    ("über", ACC): _verbs("ärger dacht erfuhr erzähl freu lach red sprach sprech wiss wusst"),
}


def cases_after(preposition: str, clause: str, has_article: bool) -> tuple[str, ...]:
    """Those of a preposition's cases that the verb leaves open."""
    cases = PREPOSITIONS[preposition]
    if len(cases) == 1:
        return cases
    patterns = ((case, _GOVERNED.get((preposition, case))) for case in cases)
    if governed := tuple(case for case, verbs in patterns if verbs and verbs.search(clause)):
        return governed
    at_rest = cases[0] == DAT and not has_article and not _MOTION.search(clause)
    return (DAT,) if at_rest else cases
