import pytest

from translation.text.numerals import parse_number, write_chinese, write_roman

NUMBERS = {
    3: ["3", "００３", "三", "叁", "III", "iii", "Ⅲ", "Three", "third", "Drittes", "третья"],
    10: ["十", "一○", "X", "tenth", "zehn", "десятая"],
    18: ["十八", "XVIII", "eighteen", "achtzehntes", "восемнадцать"],
    21: ["廿一", "Twenty-One", "twenty first", "Einundzwanzigstes", "двадцать первая"],
    44: ["四十四", "XLIV", "forty-fourth", "vierundvierzig", "сорок четвёртая"],
    105: ["一百零五", "一〇五", "one hundred and five", "hundertfünf", "сто пять"],
    119: ["一一九", "一百十九", "一百一十九", "CXIX"],
    2300: ["两千三百", "two thousand three hundred", "две тысячи триста"],
    10_001: ["一万零一"],
}


@pytest.mark.parametrize(
    ("text", "number"), [(text, n) for n, texts in NUMBERS.items() for text in texts]
)
def test_reads_numbers(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize("text", ["", "and", "one and", "often", "Mix", "IIII", "下山", "9" * 50])
def test_other_words_are_no_number(text):
    assert parse_number(text) is None


def test_written_numbers_read_back():
    assert [write_chinese(n) for n in (10, 103, 110, 2001)] == [
        "十",
        "一百零三",
        "一百一十",
        "二千零一",
    ]
    for number in range(1, 4000):
        assert parse_number(write_chinese(number)) == parse_number(write_roman(number)) == number
