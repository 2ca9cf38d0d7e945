import pytest

from glossary.rewriting.inflection import dictionary_forms, find_forms


@pytest.mark.parametrize(
    ("language", "rendering", "marked"),
    [
        ("en", "Patience", "[Patience] had patience. [PATIENCE]'S PLAN"),
        ("en", "Chia Chen", "Chia Cheng met [Chia Chen]--and _[Chia Chen]_ left."),
        ("en", "Pao", "Pao-yü, Hsi-Pao and Pao'er saw [Pao]’s cat."),
        ("en", "Ping'er", "[Ping’er] or [Ping'er]?"),
        ("en", "Ye", "Yes, [Ye] knew the [Yes]."),
        ("en", "the Azure Sect", "The [Azure Sect] and other [Azure Sects]"),
        ("en", "spirit stone", "[Spirit stones]! A [spirit stone], not a Spirit stone."),
        ("en", " ", "Nothing at all"),
        ("de", "Lin", "[Lins] Hut, die [Lin]-Familie, Lin-er, Linde"),
        ("de", "Lin Yuan", "die [Lin-Yuan]-Technik"),
        ("de", "Marx", "[Marx]’ Rede"),
        ("de", "das Weiße Haus", "im [Weißen Haus], des [Weißen Hauses], ein weißes Haus"),
        ("de", "Ältester", "der [Älteste], dem [Ältesten], der älteste Sohn"),
        ("ru", "Линь Юань", "[Линь Юаня], [Линем Юанем], Линь Юаньфэн, [ЛИНЬ ЮАНЬ]"),
        ("ru", "Вера", "[Вере] нужна вера."),
        ("ru", "Чёрный Меч", "с [Черным Мечом]"),
        ("ru", "духовный камень", "[Духовных камней] нет, есть три [духовных камня]."),
    ],
)
def test_find_forms(language, rendering, marked):
    text = marked.replace("[", "").replace("]", "")
    for start, end in reversed(find_forms(text, rendering, language)):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    assert text == marked


@pytest.mark.parametrize(
    ("language", "groups"),
    [
        ("en", "spirit stone: spirit stone, spirit stones, Spirit stones, SPIRIT STONE"),
        ("en", "Han: Han; Hans: Hans; Seven Stars: Seven Stars"),
        ("en", "William: William; Williams: Williams; Elder: Elder, Elders"),
        ("en", "Patience: Patience; patience: patience"),
        ("de", "Lin: Lin, Lins; Klaus: Klaus; Ling: Ling"),
        ("de", "Ältester: Ältester, Älteste, Ältesten; Herr Wang: Herrn Wang"),
        ("de", "Weißes Haus: Weiße Haus, Weißen Hauses; Freie Staaten: Freien Staaten"),
        ("de", "Geiststein: Geiststein, Geiststeinen, Geiststeins"),
        ("ru", "Линь Юань: Линь Юаня, Линь Юанем; Лин Юань: Лин Юаню; Линь Фэн: Линь Фэна"),
        ("ru", "Лин: Лин, Лином; Лина: Лина, Линой; Су Ваньэр: Су Ваньэр; Ли На: Ли На"),
        ("ru", "Эльдория: Эльдории, Эльдорию; Кельвар: Кельвара, Кельваром"),
        ("ru", "Секта Лазурного Облака: Секты Лазурного Облака, Сектой Лазурного Облака"),
        ("ru", "Небесный Меч: Небесным Мечом; Старейшина Чжан: Старейшине Чжану"),
        ("ru", "духовный камень: духовный камень, духовных камней"),
        (
            "ru",
            "Соединенные Штаты: Соединенных Штатах",
        ),
    ],
)
def test_dictionary_forms(language, groups):
    expected = {
        phrase: form
        for form, phrases in (group.split(": ") for group in groups.split("; "))
        for phrase in phrases.split(", ")
    }
    assert dictionary_forms(expected, language) == expected
