"""Which spans become mentions of which terms, in texts of a sentence or two."""

import pytest

from glossary.mining.findings import KnownTerm, Passage
from glossary.mining.miner import mine


def known(source, *renderings, kind=""):
    return KnownTerm(source, renderings, kind)


def spans(source, text, terms, language="en"):
    """The known terms' located mentions, as "term=span", with "?" after a doubtful one."""
    findings = mine([Passage(0, source, (text,))], language, terms)
    return [
        f"{terms[m.term].source}={text[m.start : m.end]}{'?' if m.doubt else ''}"
        for m in findings.mentions
        if m.term < len(terms) and m.start is not None
    ]


@pytest.mark.parametrize(
    ("source", "text", "terms", "expected"),
    [
        pytest.param(
            "林远走进了青云宗。",
            "Lin Yuan's path led to the Green Cloud School.",
            [known("林远", "Ling Yuen"), known("青云宗", "Azure Cloud Sect")],
            ["林远=Lin Yuan", "青云宗=Green Cloud School"],
            id="new spellings, less article and possessive",
        ),
        pytest.param(
            "他学会了火球术，火球术很强。",
            "He learned Fireball. The Fireball Spell was strong.",
            [known("火球术", "Fireball")],
            ["火球术=Fireball", "火球术=Fireball Spell"],
            id="a rendering that holds the known one",
        ),
        pytest.param(
            "他喝下回春药剂。",
            "He drank the healing potion.",
            [known("回春药剂", "Rejuvenation Potion")],
            ["回春药剂=healing potion?"],
            id="a loose rendering in lower case",
        ),
        pytest.param(
            "林枫看着林芳。",
            "Lin Feng looked at Lin Fang.",
            [known("林枫", "Lin Feng")],
            ["林枫=Lin Feng"],
            id="a near namesake",
        ),
        pytest.param(
            "林枫看着林芳。",
            "Lin Fang was watched by Lin Feng.",
            [known("林枫", "Lin Fang"), known("林芳", "Lin Feng")],
            ["林芳=Lin Fang", "林枫=Lin Feng"],
            id="swapped names",
        ),
        pytest.param(
            "郑成功终于成功了。",
            "Zheng Chenggong met with success at last.",
            [known("成功", "success")],
            ["成功=success"],
            id="a word inside a name",
        ),
        pytest.param(
            "林远山对林远说话。",
            "Lin Yuan-shan spoke to Lin Yuan.",
            [known("林远", "Lin Yuan")],
            ["林远=Lin Yuan"],
            id="a name inside another",
        ),
        pytest.param(
            "苏婉儿笑了。",
            "Su Wan-er smiled.",
            [known("苏婉儿", "Su Wan'er"), known("婉儿", "Wan'er")],
            ["苏婉儿=Su Wan-er", "婉儿=Wan-er"],
            id="a short name nests",
        ),
        pytest.param(
            "苏婉儿笑了。",
            "Wan'er smiled.",
            [known("苏婉儿", "Su Wan'er")],
            [],
            id="a short form is not the full name",
        ),
        pytest.param(
            "林远笑了。",
            "Elder Lin laughed.",
            [known("林远", "Lin Yuan")],
            [],
            id="nor is a form of address",
        ),
        pytest.param(
            "林长老笑了。",
            "Then Elder Lin Yuan laughed.",
            [known("林长老", "Senior Lin", "Elder Lin"), known("林远", "Lin Yuan")],
            ["林远=Lin Yuan"],
            id="which gives way to the full name",
        ),
        pytest.param(
            "他拿起贤者之石。",
            "He took the Alchemist's Stone.",
            [known("贤者之石", "Stone of Wisdom")],
            ["贤者之石=Alchemist's Stone?"],
            id="a guess from one meeting takes the whole name",
        ),
        pytest.param(
            "他笑了。",
            "Then Lin Yuan laughed.",
            [known("林远", "Lin Yuan")],
            ["林远=Lin Yuan"],
            id="named in the translation alone",
        ),
        pytest.param(
            "琥珀捡起一块琥珀。",
            "Then Amber picked up a piece of amber.",
            [known("琥珀", "Hupo", "Amber", kind="person")],
            ["琥珀=Amber"],
            id="a name that is a word",
        ),
        pytest.param(
            "琥珀来了。",
            "Then Amber came in. Amber is a kind of resin.",
            [known("琥珀", "Hupo", "Amber", kind="person")],
            ["琥珀=Amber", "琥珀=Amber?"],
            id="and opens a sentence",
        ),
        pytest.param(
            "林然笑了。林跑了。",
            "Lin Ran laughed. Then Lin ran and ran.",
            [known("林然", "Lin Rann")],
            ["林然=Lin Ran", "林然=Lin ran?"],
            id="prose that spells a name",
        ),
        pytest.param(
            "他有三块灵石。",
            "He had three spiritual stones.",
            [known("灵石", "spirit stone")],
            ["灵石=spiritual stones"],
            id="lower case and plural",
        ),
        pytest.param(
            "他到了金丹期。",
            "He reached the Golden Core stage.",
            [known("金丹期", "Golden Core")],
            ["金丹期=Golden Core"],
            id="a gloss after the decided name",
        ),
        pytest.param(
            "蘇婉兒笑了。",
            "Su Wan Er smiled.",
            [known("苏婉儿", "Su Wan'er")],
            ["苏婉儿=Su Wan Er"],
            id="traditional characters",
        ),
    ],
)
def test_known_terms_are_located(source, text, terms, expected):
    assert spans(source, text, terms) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("de", "Lin Yuans Schwert gehört der Qingyun-Sekte.", ["Lin Yuans", "Qingyun-Sekte"]),
        ("ru", "Меч Линь Юаня принадлежит секте Цинъюнь.", ["Линь Юаня", "секте Цинъюнь"]),
    ],
)
def test_spans_include_case_endings(language, text, expected):
    found = spans("林远的剑属于青云宗。", text, [known("林远"), known("青云宗")], language)
    assert found == [f"林远={expected[0]}", f"青云宗={expected[1]}"]


def test_two_senses_are_told_apart_by_their_renderings():
    text = "Then Yuanyang watched the mandarin ducks in the pond."
    senses = [known("鸳鸯", "Yuanyang", kind="person"), known("鸳鸯", "mandarin duck")]
    findings = mine([Passage(0, "鸳鸯看着池里的鸳鸯。", (text,))], "en", senses)
    assert [(m.term, m.source_start, m.rendering) for m in findings.mentions] == [
        (0, 0, "Yuanyang"),
        (1, 7, "mandarin duck"),
    ]


def test_renderings_fold_case_and_plural_but_not_spelling():
    source = "灵石很贵。他有一块灵石，她有两块灵石。"
    text = "Spirit stones are dear. He had one spirit stone, and she had two spiritual stones."
    findings = mine([Passage(0, source, (text,))], "en", [known("灵石", "spirit stone")])
    first, second, third = (mention.rendering for mention in findings.mentions)
    assert first == second == "spirit stone"
    assert third.startswith("spiritual stone")


def test_each_draft_with_text_has_a_mention_even_for_a_pronoun():
    passages = [
        Passage(0, "林远笑了。", ("Lin Yuan laughed.", "", "He laughed.")),
        Passage(0, "林远走了。", ()),
    ]
    findings = mine(passages, "en", [known("林远", "Lin Yuan")])
    assert [(m.passage, m.draft, m.source_start, m.rendering) for m in findings.mentions] == [
        (0, 0, 0, "Lin Yuan"),
        (0, 2, 0, ""),
        (1, -1, 0, ""),
    ]


def test_a_sentence_cut_into_the_next_passage_is_still_found():
    passages = [
        Passage(0, "天黑了。苏婉儿笑了。", ("Night fell. ",)),
        Passage(0, "雨停了。", ("Su Wan'er smiled. The rain stopped.",)),
    ]
    located = [m for m in mine(passages, "en").mentions if m.rendering]
    assert [(m.passage, m.rendering, m.doubt) for m in located] == [(1, "Su Wan'er", "")]


@pytest.mark.parametrize(
    ("language", "source", "text", "terms", "expected"),
    [
        pytest.param(
            "ru",
            "白宫没有回答。记者在白宫等候。",
            "Белый дом не ответил. Репортёры ждали в Белом доме.",
            [known("白宫", "Цзиньлин", kind="place")],
            ["白宫=Белый дом?", "白宫=Белом доме?"],
            id="an adjective keeps its noun",
        ),
        pytest.param(
            "ru",
            "教练 Holt 很高兴。大家都感谢 Holt。",
            "Тренер Холт был рад. Все благодарили Холта.",
            [known("Holt", "Сяо Янь", kind="person")],
            ["Holt=Холт", "Holt=Холта"],
            id="a name that the Chinese leaves in Latin letters",
        ),
        pytest.param(
            "ru",
            "布什来了。大家等着布什。他们感谢布什。",
            "Пришёл Буш. Все ждали Буша. Они были благодарны Бушу.",
            [known("布什", "Мо Фань", kind="person")],
            ["布什=Буш", "布什=Буша", "布什=Бушу"],
            id="a name with the stem of its romanisation",
        ),
        pytest.param(
            "de",
            "韦斯特来了。大家等着韦斯特。后来他们去了别的州。",
            "Dann kam West. Alle warteten auf West. Später fuhren sie nach West Virginia.",
            [known("韦斯特", "Tobias", "West", kind="person")],
            ["韦斯特=West", "韦斯特=West", "韦斯特=West?"],
            id="the first word of another name",
        ),
        pytest.param(
            "de",
            "马其顿很小。他住在马其顿。马其顿人投票了。",
            "Mazedonien ist klein. Er wohnt in Mazedonien. Heute wählten Mazedonier.",
            [known("马其顿", "Jinling", "Mazedonien", kind="place")],
            ["马其顿=Mazedonien", "马其顿=Mazedonien", "马其顿=Mazedonier?"],
            id="an inhabitant",
        ),
    ],
)
def test_a_renaming_takes_the_whole_name_and_no_other(language, source, text, terms, expected):
    assert spans(source, text, terms, language) == expected


def test_a_surname_is_not_taken_for_the_foreign_reading_that_it_opens():
    rest = Passage(0, "天黑了，大家都回去睡觉。" * 8, ("It grew dark, and all went to bed. " * 8,))
    names = ["Kim Jong Un", "Kim", "Kim"] * 3
    uses = [Passage(0, "大家等着金正恩。", (f"They waited for {name}.",)) for name in names]
    passages = [passage for use in uses for passage in (use, rest)]
    mentions = mine(passages, "en", [known("金正恩", "Lin Yuan")]).mentions
    assert [m.rendering for m in mentions if m.term == 0] == ["Kim Jong Un", "", ""] * 3


def test_a_name_is_found_where_the_draft_breaks_its_chapters_elsewhere():
    rest = [("天黑了，大家都回去睡觉。\n", "It grew dark, and they all went to bed.\n")] * 30
    moved = [
        ("院里住着一个姑娘，名叫妙玉。\n", "In the court lived a girl called Adamantina.\n"),
        *rest[:3],
        ("大家都说妙玉很聪明。\n", "They all said that Adamantina was clever.\n"),
        *rest[:3],
        ("第二天就派人去请妙玉。\n", "Next day they sent for Adamantina.\n"),
    ]
    overrun = "That was all.\n" + "".join(text for _, text in moved)
    passages = [
        *(Passage(0, source, (text,)) for source, text in rest),
        Passage(0, "如此而已。\n", (overrun,)),
        *(Passage(1, source, ("",)) for source, _ in moved),
    ]
    mentions = mine(passages, "en", [known("妙玉", "Miaoyu")]).mentions
    own = [(m.rendering, m.draft) for m in mentions if m.term == 0]
    assert own == [("Adamantina", 0)] * 3 + [("", -1)] * 3
