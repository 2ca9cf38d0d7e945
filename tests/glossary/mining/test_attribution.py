import pytest

from glossary.mining.findings import KnownTerm, Passage
from glossary.mining.miner import mine


@pytest.mark.parametrize(
    ("ending", "doubted"),
    [("Потом выступил посол Македонии Зоран.", False), ("Потом играл клуб Македония Старз.", True)],
)
def test_a_declined_place_is_no_part_of_the_name_after_it(ending, doubted):
    text = f"Македония мала. Он живёт в Македонии. {ending}"
    passage = Passage(0, "马其顿很小。他住在马其顿。后来有人来了。", (text,))
    findings = mine([passage], "ru", [KnownTerm("马其顿", ("Македония",), "place")])
    mentions = [m for m in findings.mentions if m.term == 0 and m.start is not None]
    assert [bool(mention.doubt) for mention in mentions] == [False, False, doubted]


def located(source, text, language, *terms):
    findings = mine([Passage(0, source, (text,))], language, terms)
    own = (m for m in findings.mentions if m.term < len(terms) and m.start is not None)
    return [text[m.start : m.end] for m in own if not m.doubt]


def test_a_german_noun_with_its_article_is_not_taken_for_a_city():
    source = "纽约要求死刑。" + "他们等了很久，可是什么也没有发生，大家都回去了。" * 4
    text = "Dort will man die Todesstrafe." + " Sie warteten lange, doch es geschah nichts." * 4
    assert located(source * 8, f"{text} " * 8, "de", KnownTerm("纽约", ("Avalon",), "place")) == []


def test_an_old_transcription_is_heard():
    source, text = "他住在加利福尼亚。", "Er wohnt jetzt in Kalifornien."
    term = KnownTerm("加利福尼亚", ("Avalon",), "place")
    assert located(source, text, "de", term) == ["Kalifornien"]
