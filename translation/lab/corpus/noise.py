"""What does not belong in training text, by Unicode range and by pattern."""

import re
from functools import cache

from translation.text.languages import HAN

# What the later bytes of a UTF-8 character become in a Windows code page.
_TRAIL = "\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™"
GARBLED = re.compile(
    rf"""(?: [\ufffd\ue000-\uf8ff] | 锟斤拷 | 烫{{4,}} | 屯{{4,}}
           | [ÂÃÐÑ][{_TRAIL}] | â€[{_TRAIL}]? | ï¿½ | (?:[ã-ï][{_TRAIL}]{{1,2}}){{2,}}  # Western.
           | (?![РС]…[РС]…) (?:[РС][{_TRAIL}Ђ-Џђ-џҐґ]){{2,}} | вЂ.  # Cyrillic, but no stammer.
           | [銆鐨] | 鈥[溾滄濇檚] | 浣犲  # Chinese.
         )+""",
    re.VERBOSE,
)

_SIGNS = "★☆♀♂♭♮♯✓✗"  # They lie among the emoji, but prose uses them too.
EMOJI = re.compile(
    rf"""(?: (?: [0-9#*]\ufe0f?\u20e3 | [©®\u203c-\u3299]\ufe0f | (?<=\u200d)[♀♂]
               | (?![{_SIGNS}]) [\u231a\u231b\u23e9-\u23fa\u2600-\u2775\u2794-\u27bf\u2b00-\u2bff]
               | [\ufe0f\U0001f000-\U0001faff\U000e0020-\U000e007f]
             ) \u200d? )+""",
    re.VERBOSE,
)

_FACIAL = r"\^＾_＿▽△∀ω´｀`・･゜ﾟ≧≦╯╰￣⊙∩◕‿•๑˘◡ಠಥ╥﹏¬♥✪ㄒʖ"
_FEATURE = f"{_FACIAL}°□Дд><＞＜*;@=~"  # Formulas and lists have the rest too.
_ARM = r"[╮╭╯╰ヽヾノﾉ┐┌┻━︵彡︴Σงو\\/¯_~～]"
_BRACKETS = "()（）"
_NO_LETTER_BEFORE, _NO_LETTER_AFTER = rf"(?<![^\W{HAN}])", rf"(?!-?[^\W{HAN}])"
_FACE = r"""(?: \^[_.oω3-]{0,3}\^ | \^_~ | [T><=@oO0x*;→-][_＿]{1,3}[T><=@oO0x*;→-]\|{0,3}
             | >\.< | -\.- | T[.o]T | Q[Aw]Q | OwO | [xX]D | [oO]rz )"""
EMOTICONS = re.compile(
    rf"""[(（]{_FACE}[)）](?!{_ARM}) | _\(:[з3]」∠\)_
       | (?: {_ARM}{{1,3}} | {_NO_LETTER_BEFORE}[oO] )? [(（]  # A face in brackets,
         (?= (?:[^{_BRACKETS}{_FEATURE}]{{0,4}}[{_FEATURE}]){{2}} | ツ )
         (?= [^{_BRACKETS}]{{0,15}} (?:[{_FACIAL}ツ]|°[□Дд]) )
         (?: (?![A-Za-zА-я]{{2}}) [^{_BRACKETS}0-9\n{HAN}] | [益皿] ){{1,16}} [)）]  # with no word.
         (?: [oO]{_NO_LETTER_AFTER} | {_ARM} | [ ](?=┻) ){{0,8}}
       | (?P<prose> [(（] [^{_BRACKETS}\n]{{0,200}} \w[:;：；][)）] )
       | (?<![:;)\]"”]) (?: [:;：][-']?[)）]{{1,5}} | (?<=\s)=\) )
       | {_NO_LETTER_BEFORE}
         (?: (?<![:;)\]"”])[:;][-']?(?:\((?![\w"“])|[DPp](?![\w。]))
           | (?<=I[ ])<3 | <3(?![.,]\d|[ ]?\w|[ ]?[%。，(]) | {_FACE}
         ) {_NO_LETTER_AFTER}""",
    re.VERBOSE,
)
"""A match of the group `prose` only looks like one."""

# Latin letters, accented or not, turn up in names and units in every language.
_SHARED = "A-Za-z\xaa-\u02ff\u1e00-\u1eff\u2070-\u218f\u2460-\u24ff\u2776-\u2793\ufb00-\ufb06Ａ-ｚ"
_HAN = re.compile(f"[{HAN}]")
_LEAST_MENDED = 4  # Fewer come about by chance.
_OWN = {"zh": f"{HAN}々\u3220-\u32bf", "ru": "\u0400-\u04ff"}


@cache
def foreign(language: str) -> re.Pattern[str]:
    """Runs of another script, with the brackets that hold nothing else."""
    # The second range has vowel signs, which do not count as letters.
    letter = rf"(?:[^\W\d_{_SHARED}{_OWN.get(language, '')}]|[\u0590-\u109f])"
    symbol = f"[Α-ω]{{1,2}}+(?! ?{letter})"  # As in "5 μm" and "α射线".
    run = f"(?!{symbol}){letter}++(?: {letter}++)*+"
    return re.compile(f"[(（]{run}[)）]|{run}")


def is_misread(text: str) -> bool:
    """Whether it is Chinese in UTF-8 that was read as GBK, which makes three characters of two."""
    mended = len(_HAN.findall(text.encode("gbk", "ignore").decode(errors="ignore")))
    return mended >= _LEAST_MENDED and 3 * mended > len(_HAN.findall(text))


def lacks_own_script(text: str, language: str) -> bool:
    """Whether Chinese or Russian has words, but only in Latin letters."""
    own = _OWN.get(language)
    return bool(own) and not re.search(f"[{own}]", text) and any(map(str.isalpha, text))
