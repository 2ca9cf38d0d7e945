"""Numbers as headings write them: digits, Chinese and Roman numerals, and number words."""

import re
import unicodedata

_CHINESE_DIGITS = {
    character: value
    for value, characters in enumerate(
        [
            "零〇○Oo",
            "一壹",
            "二两兩贰貳",
            "三叁參",
            "四肆",
            "五伍",
            "六陆陸",
            "七柒",
            "八捌",
            "九玖",
        ]
    )
    for character in characters
}
_CHINESE_UNITS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_CHINESE_SPELLINGS = str.maketrans({"廿": "二十", "卅": "三十", "萬": "万"})
CHINESE_NUMERALS = "".join([*_CHINESE_DIGITS, *_CHINESE_UNITS, "廿卅万萬"])

_ROMAN = re.compile(r"M{0,3}(?:CM|CD|D?C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}

# Stems of the cardinals and ordinals in English, German and Russian.
_STEMS = {
    0: "zero null нол нул and und",
    1: "one first ein erst один одн перв",
    2: "two second zwei два две втор",
    3: "three third drei dritt три трет",
    4: "four vier четыр четверт",
    5: "five fifth fünf пят",
    6: "six sechs шест",
    7: "seven sieben siebt сем седьм",
    8: "eight eighth acht восем восьм",
    9: "nine ninth neun девят",
    10: "ten zehn десят",
    11: "eleven elf одиннадцат",
    12: "twelve twelfth zwölf двенадцат",
    13: "thirteen тринадцат",
    14: "fourteen четырнадцат",
    15: "fifteen пятнадцат",
    16: "sixteen sechzehn шестнадцат",
    17: "seventeen siebzehn семнадцат",
    18: "eighteen восемнадцат",
    19: "nineteen девятнадцат",
    20: "twenty twentieth zwanzig двадцат",
    30: "thirty thirtieth dreißig dreissig тридцат",
    40: "forty fortieth vierzig сорок сороков",
    50: "fifty fiftieth fünfzig пятьдесят пятидесят",
    60: "sixty sixtieth sechzig шестьдесят шестидесят",
    70: "seventy seventieth siebzig семьдесят семидесят",
    80: "eighty eightieth achtzig восемьдесят восьмидесят",
    90: "ninety ninetieth neunzig девяност",
    100: "hundred hundert сто сот",
    200: "двести двухсот",
    300: "триста трехсот",
    400: "четыреста четырехсот",
    500: "пятьсот пятисот",
    600: "шестьсот шестисот",
    700: "семьсот семисот",
    800: "восемьсот восьмисот",
    900: "девятьсот девятисот",
    1000: "thousand tausend тысяч тысячн",
}
_WORD_VALUES = {stem: value for value, stems in _STEMS.items() for stem in stems.split()}
_STEM = re.compile("|".join(sorted(_WORD_VALUES, key=len, reverse=True)))
_ENDING = "th|s|(?:s?t)?e[rs]?|ь|ья|ая|ый|ой|ий|[аеио]"
_WORD = re.compile(rf"((?>{_STEM.pattern})+)(?:{_ENDING})?")


def parse_number(text: str) -> int | None:
    """The number that the whole of `text` spells, or None."""
    text = unicodedata.normalize("NFKC", text).strip()
    if not text or len(text) > 60:
        return None
    if text.isdecimal():
        return int(text) if len(text) <= 6 else None
    if all(character in CHINESE_NUMERALS or character.isdecimal() for character in text):
        return _chinese(text.translate(_CHINESE_SPELLINGS)) if len(text) <= 12 else None
    if (text.isupper() or text.islower()) and _ROMAN.fullmatch(text.upper()):
        return _roman(text.upper())
    return _words(text.lower().replace("ё", "е"))


def _chinese(text: str) -> int:
    """Reads both 一百二十 and the digit-by-digit 一二○."""
    total = digits = 0
    for character in text:
        if character == "万":
            total, digits = (total + digits or 1) * 10_000, 0
        elif character in _CHINESE_UNITS:
            total, digits = total + (digits or 1) * _CHINESE_UNITS[character], 0
        else:
            digit = int(character) if character.isdecimal() else _CHINESE_DIGITS[character]
            digits = 10 * digits + digit
    return total + digits


def _roman(text: str) -> int:
    values = [_ROMAN_VALUES[letter] for letter in text]
    following = [*values[1:], 0]
    return sum(-a if a < b else a for a, b in zip(values, following, strict=True))


def _words(text: str) -> int | None:
    words = re.split(r"[\s-]+", text)
    if {words[0], words[-1]} & {"and", "und"}:
        return None
    thousands = rest = 0
    for word in words:
        if not (match := _WORD.fullmatch(word)):
            return None
        for stem in _STEM.findall(match[1]):
            value = _WORD_VALUES[stem]
            if value == 1000:
                thousands, rest = (rest or 1) * 1000, 0
            elif value == 100:
                rest = (rest or 1) * 100
            else:
                rest += value
    return thousands + rest


def write_chinese(number: int) -> str:
    """A number from 1 to 9,999, as in 第一百零三章."""
    places = zip(f"{number:04}", ("千", "百", "十", ""), strict=True)
    text = "".join(
        "零" if d == "0" else "零一二三四五六七八九"[int(d)] + unit for d, unit in places
    )
    return re.sub("^一十", "十", re.sub("零+", "零", text).strip("零"))


def write_roman(number: int) -> str:
    """A number from 1 to 3,999."""
    shapes = ("", "0", "00", "000", "01", "1", "10", "100", "1000", "02")
    places = zip(f"{number:04}", ("M", "CDM", "XLC", "IVX"), strict=True)
    return "".join(letters[int(n)] for digit, letters in places for n in shapes[int(digit)])
