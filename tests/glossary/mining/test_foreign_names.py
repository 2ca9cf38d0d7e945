import pytest

from glossary.mining.findings import KnownTerm, Passage
from glossary.mining.miner import mine

FILLER = {
    "zh": "他们等了很久，可是什么也没有发生，大家都回去了。\n",
    "en": "They waited for a long time, but nothing happened, and everyone went home.\n",
    "de": "Sie warteten lange, doch es geschah nichts, und alle gingen heim.\n",
    "ru": "Они долго ждали, но ничего не случилось, и все разошлись.\n",
}


def found(language, kind, sources, *pairs):
    """The spans given to glossary terms that share a new name, with "?" after a doubted one."""
    filler = [(FILLER["zh"] * 3, FILLER[language] * 3)] * 2
    rows = [row for source, text in pairs for row in [(f"{source}\n", f"{text}\n"), *filler]]
    passages = [Passage(0, source, (text,)) for source, text in rows]
    wanted = "Авалон" if language == "ru" else "Avalon"
    known = [KnownTerm(source, (wanted,), kind) for source in sources.split()]
    return [
        rows[m.passage][1][m.start : m.end] + "?" * bool(m.doubt)
        for m in mine(passages, language, known).mentions
        if m.term < len(known) and m.start is not None
    ]


def test_a_glossary_term_takes_the_name_that_keeps_facing_it():
    pairs = ("他住在瑞典。", "Он живёт в Швеции."), ("我们想念瑞典。", "Мы помним Швецию.")
    assert found("ru", "place", "瑞典", *pairs) == ["Швеции", "Швецию"]


def test_a_proposed_term_with_a_head_does_not_hide_the_glossarys():
    pairs = [("他住在康涅狄格州。", "Er wohnt in Connecticut.")] * 4
    assert found("de", "place", "康涅狄格", *pairs) == ["Connecticut"] * 4


def test_two_spellings_share_their_rendering():
    pairs = [("他住在加利福尼亚。", "Er wohnt in Kalifornien.")] * 2
    last = "她离开了加州。", "Sie verließ Kalifornien."
    assert found("de", "place", "加利福尼亚 加州", *pairs, last) == ["Kalifornien"] * 3


def test_a_given_name_that_only_the_translation_has_is_left_out():
    pairs = [("他见到了罗兰德。", "Он встретил Артура Роланда.")] * 3
    assert found("ru", "person", "罗兰德", *pairs) == ["Роланда"] * 3


def test_a_point_of_the_compass_is_part_of_the_name():
    pairs = [("他住在北达科他。", "Он живёт в Северной Дакоте.")] * 3
    assert found("ru", "place", "北达科他", *pairs) == ["Северной Дакоте"] * 3


def test_a_name_is_heard_where_a_longer_word_holds_the_term():
    pair = "他喜欢印度尼西亚共和国。", "Er liebt Indonesien."
    assert found("de", "place", "印度尼西亚", pair) == ["Indonesien"]


def test_a_german_noun_with_the_names_stem_is_doubted():
    pairs = [("拉姆赢了。", "Dann gewann Rahm.")] * 3
    last = "这样就好。", "Das bleibt im Rahmen."
    assert found("de", "person", "拉姆", *pairs, last)[3:] == ["Rahmen?"]


def test_an_inhabitant_does_not_stand_for_the_country():
    pairs = [("他住在意大利。", "Er wohnt in Italien.")] * 3
    last = "意大利人笑了。", "Da lachten Italiener."
    assert found("de", "place", "意大利", *pairs, last) == ["Italien"] * 3


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("他读了伦敦的报纸。", "Er las die London Gazette.", ["London?"]),
        ("有人抗议。", "Es gab Anti-London-Proteste.", ["London"]),
        ("有人去了那里。", "Man fuhr nach Ost-London.", ["London?"]),
        ("伦敦下了雨。", "Dort fiel Regen auf Camden.", []),
    ],
)
def test_a_place_among_other_german_capitals(source, text, expected):
    pairs = [("他住在伦敦。", "Er wohnt in London.")] * 3
    assert found("de", "place", "伦敦", *pairs, (source, text))[3:] == expected


@pytest.mark.parametrize(
    ("source", "kind", "text", "rendering"),
    [
        ("埃布罗克斯", "place", "Он стоит у ворот Айброкса.", "Айброкс"),
        ("特雷林", "place", "Он живёт в Трелинге.", "Трелинг"),
        ("范恩", "person", "Потом пришёл Ванн.", "Ванн"),
        ("弗兰特", "person", "Он доволен Фрэнтом.", "Фрэнт"),
        ("卡德拉", "person", "Он обнял Кадру.", "Кадра"),
        ("艾特琳", "person", "Потом пришла Айтрина.", "Айтрина"),
        ("科尔宾", "person", "Dann begann Corbyns Rede.", "Corbyn"),
        ("科尔宾", "person", "Dann sprach Corbyns.", "Corbyns"),
        ("科尔宾斯", "person", "Er gab Corbyns Geld.", "Corbyns"),
    ],
)
def test_the_chinese_tells_a_names_plain_form(source, kind, text, rendering):
    language, wanted = ("de", "Avalon") if text.isascii() else ("ru", "Авалон")
    rows = [(f"那是{source}。\n", f"{text}\n"), (FILLER["zh"] * 6, FILLER[language] * 6)] * 3
    passages = [Passage(0, chinese, (draft,)) for chinese, draft in rows]
    mentions = mine(passages, language, [KnownTerm(source, (wanted,), kind)]).mentions
    assert {m.rendering for m in mentions if m.term == 0} == {rendering}


@pytest.mark.parametrize(
    ("language", "source", "text", "name"),
    [
        ("de", "埃及", "Vor vielen Jahren war er einmal in Ägypten.", "Ägypten"),
        ("de", "首尔", "Vor vielen Jahren war er einmal in Seoul.", "Seoul"),
        ("ru", "亚洲", "Много лет назад он побывал в Азии.", "Азии"),
        ("ru", "维也纳", "Много лет назад он побывал в Вене.", "Вене"),
    ],
)
def test_a_real_place_is_known_by_its_usual_name(language, source, text, name):
    assert found(language, "place", source, (f"{source}他很多年以前去过一次。", text)) == [name]


def test_a_real_place_s_name_far_from_the_chinese_may_be_a_person_s():
    pairs = [
        ("约旦他很多年以前去过一次。", "He went to Jordan once, many years ago."),
        *[("那里很远，路也很不好走。", "It was far, and the road was bad.")] * 60,
        ("他笑了。", "Then Jordan laughed."),
    ]
    assert found("en", "place", "约旦", *pairs) == ["Jordan", "Jordan?"]


def test_a_name_unlike_its_term_is_asked_about_wherever_it_stands():
    pairs = [
        ("格里芬多斯他很多年以前就已经去过一次了。", "Он уже много лет назад побывал в Кампуре."),
        ("那里很远。", "До Кампура далеко."),
    ]
    assert found("ru", "place", "格里芬多斯", *pairs) == ["Кампуре?", "Кампура?"]


def test_company_alone_does_not_make_a_transcription_sure():
    pairs = [("罗纳尔多走了。", "Потом ушёл Питер.")] * 2
    assert found("ru", "person", "罗纳尔多", *pairs) == ["Питер?"] * 2


def test_another_terms_name_is_not_asked_about():
    pair = "罗纳尔多看着林远笑了。", "Он посмотрел на Линь Юаня и рассмеялся."
    assert found("ru", "person", "罗纳尔多", pair) == []


def test_a_term_is_not_heard_within_another_name():
    pairs = [("他住在俄罗斯。", "Он живёт в России.")] * 3
    assert found("ru", "person", "罗斯", *pairs) == []


def test_half_of_a_double_name_is_found():
    pairs = [("后来莫顿-弗莱彻走了。", "Dann ging Morton-Fletcher.")] * 2
    assert found("de", "person", "弗莱彻", *pairs) == ["Fletcher"] * 2


def test_a_proposed_given_name_does_not_hide_the_surname():
    full = [("后来托尼·英格力走了。", "Потом ушёл Тони Инглиш.")] * 5
    alone = [("英格力赢了。", "Тогда победил Инглиш.")] * 2
    assert found("ru", "person", "英格力", *full, *alone) == ["Инглиш"] * 7


def test_a_proposed_half_does_not_hide_a_double_name():
    pairs = [("他住在巴登-符腾堡。", "Er wohnt in Baden-Württemberg.")] * 3
    assert found("de", "place", "巴登-符腾堡", *pairs) == ["Baden-Württemberg"] * 3


def test_a_name_that_looks_like_an_ending_is_one_name_in_every_case():
    pairs = ("他去了达勒姆。", "Он уехал в Дарем."), ("他住在达勒姆。", "Он живёт в Дареме.")
    last = "那里很远。", "Он далеко от Дарема."
    assert found("ru", "place", "达勒姆", *pairs, last) == ["Дарем", "Дареме", "Дарема"]


def test_a_place_that_keeps_opening_a_longer_name_is_doubted_there():
    pairs = [("他住在俄勒冈。", "Er wohnt in Oregon.")] * 3
    team = [("他为俄勒冈打球。", "Er spielt für Oregon State.")] * 2
    assert found("de", "place", "俄勒冈", *pairs, *team) == ["Oregon"] * 3 + ["Oregon?"] * 2


def test_a_name_that_opens_an_untranslated_one_is_doubted():
    pairs = [("他为俄勒冈打球。", "Он играет за Oregon Ducks.")]
    assert found("ru", "place", "俄勒冈", *pairs) == ["Oregon?"]


def test_a_name_that_ends_a_quoted_title_is_doubted():
    pairs = [("罗兰德赢了。", "Dann gewann Roland.")] * 3
    last = "那本书很好。", "Er las „Childe Roland“ gern."
    assert found("de", "person", "罗兰德", *pairs, last)[3:] == ["Roland?"]


def test_a_given_name_is_not_taken_for_the_surname():
    pairs = [("罗兰德赢了。", "Dann gewann Ottokar.")] * 3
    full = [("后来罗兰德走了。", "Dann ging Ottokar Roland.")] * 3
    assert "Ottokar" not in found("de", "person", "罗兰德", *pairs, *full)


def test_a_name_with_a_suffix_of_its_own_is_doubted():
    pairs = [("魔王坐下了。", "Потом Король Демонов сел.")] * 3
    last = "她笑了。", "Потом Королева Демонов улыбнулась."
    assert found("ru", "title", "魔王", *pairs, last)[2:] == ["Король Демонов", "Королева Демонов?"]


def test_an_adjective_is_not_renamed_without_its_noun():
    pairs = [("她拿出黑曜怀表。", "Она достала Чёрный хронометр.")] * 3
    spans = found("ru", "item", "黑曜怀表", *pairs)
    assert len(spans) == 3
    assert "Чёрный" not in spans


def test_a_syllable_may_look_like_a_function_word():
    pairs = [("韩铎走了进来。", "Then Han Duo came in.")] * 3
    drifted = [("我没有见过韩铎。", "I have not seen Han Do.")] * 2
    assert found("en", "person", "韩铎", *pairs, *drifted) == ["Han Duo"] * 3 + ["Han Do"] * 2
