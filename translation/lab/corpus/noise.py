"""What does not belong in training text, by Unicode range and by pattern."""

import re
from functools import cache

from translation.text.languages import HAN

# What the later bytes of a UTF-8 character become in a Windows code page.
_TRAIL = "\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™"
GARBLED = re.compile(
    rf"""(?: [\ufffd\ue000-\uf8ff] | 锟斤拷 | 烫{{4,}} | 屯{{4,}}
           | [ÂÃÐÑ][{_TRAIL}] | â€[{_TRAIL}]? | ï¿½ | (?:[ã-ï][{_TRAIL}]{{1,2}}){{2,}}  # Western.
           | (?:[РС][{_TRAIL}Ђ-Џђ-џҐґ]){{2,}} | вЂ.  # Cyrillic.
           | [銆鐨] | 鈥[溾滄濇檚]  # Chinese.
         )+""",
    re.VERBOSE,
)

EMOJI = re.compile(
    "(?:[0-9#*]\ufe0f?\u20e3|[\u231a\u231b\u23e9-\u23fa\u2600-\u2775\u2794-\u27bf\u2b00-\u2bff"
    "\ufe0f\U0001f000-\U0001faff\U000e0020-\U000e007f]\u200d?)+"
)

_FEATURE = r"\^＾_＿°□▽△∀ω´｀`・･゜ﾟ≧≦╯╰￣Дд⊙∩◕‿•><＞＜*;@=~๑˘◡ಠ╥﹏"
_ARM = r"[╮╭╯╰ヽヾノﾉ┐┌┻━︵\\/¯_~～]"
_NO_LETTER_BEFORE, _NO_LETTER_AFTER = rf"(?<![^\W{HAN}])", rf"(?![^\W{HAN}])"
EMOTICONS = re.compile(
    rf"""(?: {_ARM}{{1,3}} | {_NO_LETTER_BEFORE}[oO] )?
         [(（] (?= (?:[^()（）{_FEATURE}]{{0,4}}[{_FEATURE}]){{2}} | ツ )  # A face in brackets,
         (?: (?![A-Za-zА-я]{{2}}) [^()（）\d\n{HAN}] ){{1,16}} [)）]  # which holds no word.
         (?: [oO]{_NO_LETTER_AFTER} | {_ARM} | [ ](?=┻) ){{0,8}}
       | {_NO_LETTER_BEFORE}
         (?: (?<![:;)\]"”])[:;][-']?(?:\){{1,5}}|\((?![\w"“])|[DPp]) | <3(?![.,]\d)
           | \^[_.oω-]{{0,3}}\^ | [T>=@oO;→-]_{{1,3}}[T<=@oO;→-] | >\.< | [xX]D | QAQ | [oO]rz
         ) {_NO_LETTER_AFTER}""",
    re.VERBOSE,
)

# Latin letters, accented or not, turn up in names and units in every language.
_SHARED = "A-Za-z\xaa-\u02ff\u1e00-\u1eff\u2070-\u218f\u2460-\u24ff\u2776-\u2793\ufb00-\ufb06Ａ-ｚ"
_OWN = {"zh": f"{HAN}々\u3220-\u32bf", "ru": "\u0400-\u04ff"}


@cache
def foreign(language: str) -> re.Pattern[str]:
    """Runs of another script, with the brackets that hold nothing else."""
    # The second range has vowel signs, which do not count as letters.
    letter = rf"(?:[^\W\d_{_SHARED}{_OWN.get(language, '')}]|[\u0590-\u109f])"
    run = f"{letter}++(?: {letter}++)*+"
    return re.compile(f"[(（]{run}[)）]|{run}")


def lacks_own_script(text: str, language: str) -> bool:
    """Whether Chinese or Russian has words, but only in Latin letters."""
    own = _OWN.get(language)
    return bool(own) and not re.search(f"[{own}]", text) and any(map(str.isalpha, text))
