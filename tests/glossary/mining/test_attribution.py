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
