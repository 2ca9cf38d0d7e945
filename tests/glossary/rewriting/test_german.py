import pytest

from tests.glossary.rewriting.marked import rewritten, table

CASES = table(
    (
        ("Lin", "Klaus Marx", "person", "male"),
        """
        [Lins] Schwert fiel. -> Klaus Marx’ Schwert fiel.
        Der Mann, der [Lin] half, ging. -> Der Mann, der Klaus Marx half, ging.
        Das Schwert des jungen [Lin] fiel. -> Das Schwert des jungen Klaus Marx fiel.
        Die [Lin]-Familie kam. -> Die Klaus-Marx-Familie kam.
        [LINS] SCHWERT -> KLAUS MARX’ SCHWERT
        """,
    ),
    (
        ("Marx", "Lin Yuan", "person", "male"),
        """
        [Marx]' Rede war lang. -> Lin Yuans Rede war lang.
        [Marx]‘ Rede war lang. -> Lin Yuans Rede war lang.
        Er rief ‚[Marx]‘ laut. -> Er rief ‚Lin Yuan‘ laut.
        Er gab [Marx] Geld. -> Er gab Lin Yuan Geld.
        Es war nach [Marx] Tod. -> ? Es war nach Lin Yuan Tod.
        Er sah [Marx]. -> Er sah Lin Yuan.
        Er hieß 'Herr [Marx]' im Dorf. -> Er hieß 'Herr Lin Yuan' im Dorf.
        """,
    ),
    (
        ("Ältester", "Großer Meister", "title", ""),
        """
        Der [Älteste] kam. -> Der Große Meister kam.
        Ein [Ältester] kam. -> Ein Großer Meister kam.
        Er sprach mit dem [Ältesten]. -> Er sprach mit dem Großen Meister.
        Er sprach mit den [Ältesten]. -> Er sprach mit den Großen Meistern.
        Der Hut des [Ältesten] fiel. -> Der Hut des Großen Meisters fiel.
        „[Ältester], wartet!“ -> „Großer Meister, wartet!“
        """,
    ),
    (
        ("Dritter Ältester", "Lin Yuan", "person", "male"),
        """
        Der [Dritte Älteste] kam. -> Lin Yuan kam.
        Er ging zum [Dritten Ältesten]. -> Er ging zu Lin Yuan.
        Der Hut des [Dritten Ältesten] fiel. -> Der Hut Lin Yuans fiel.
        """,
    ),
    (
        ("Lin Yuan", "der Drachenfürst", "person", "male"),
        """
        [Lin Yuan] lachte. -> Der Drachenfürst lachte.
        Er ging zu [Lin Yuan]. -> Er ging zum Drachenfürsten.
        [Lin Yuans] Hut fiel. -> ? Des Drachenfürsten Hut fiel.
        „[Lin Yuan], warte!“ -> „Drachenfürst, warte!“
        „Danke, [Lin Yuan]!“ -> „Danke, Drachenfürst!“
        Das Mädchen sah [Lin Yuan]. -> Das Mädchen sah den Drachenfürsten.
        Als er kam, lachte [Lin Yuan]. -> Als er kam, lachte der Drachenfürst.
        Drei Tage später ging [Lin Yuan]. -> Drei Tage später ging der Drachenfürst.
        Doch [Lin Yuan] schwieg. -> Doch der Drachenfürst schwieg.
        Er wartete, bis [Lin Yuan] kam. -> Er wartete, bis der Drachenfürst kam.
        Er kam, um [Lin Yuan] zu helfen. -> Er kam, um dem Drachenfürsten zu helfen.
        Er ging und umarmte [Lin Yuan]. -> Er ging und umarmte den Drachenfürsten.
        Er nickte [Lin Yuan] zu. -> Er nickte dem Drachenfürsten zu.
        Er reichte [Lin Yuan] eine Pille. -> Er reichte dem Drachenfürsten eine Pille.
        Er dachte an [Lin Yuan]. -> Er dachte an den Drachenfürsten.
        [Lin Yuan] wurde kalt. -> ? Der Drachenfürst wurde kalt.
        Das wusste [Lin Yuan]. -> ? Das wusste der Drachenfürst.
        """,
    ),
    (
        ("Meister Li", "Herr Wang", "person", "male"),
        """
        Er sprach mit [Meister Li]. -> Er sprach mit Herrn Wang.
        [Meister Lis] Hut fiel. -> Herrn Wangs Hut fiel.
        Er sah [Meister Li]. -> Er sah Herrn Wang.
        """,
    ),
    (
        ("Ältester Zhang", "Ältester Chang", "person", "male"),
        """
        Er sprach mit dem [Ältesten Zhang]. -> Er sprach mit dem Ältesten Chang.
        Das Mädchen sah [Ältester Zhang]. -> Das Mädchen sah Ältester Chang.
        [Ältester Zhangs] Hut fiel. -> Ältester Changs Hut fiel.
        """,
    ),
    (
        ("Qingyun-Sekte", "Himmlischer Palast", "sect", ""),
        """
        Er ging zur [Qingyun-Sekte]. -> Er ging zum Himmlischen Palast.
        In der [Qingyun-Sekte] war es still. -> Im Himmlischen Palast war es still.
        Das Tor der [Qingyun-Sekte] fiel. -> Das Tor des Himmlischen Palastes fiel.
        Er verließ die [Qingyun-Sekte]. -> Er verließ den Himmlischen Palast.
        Er schloss sich der [Qingyun-Sekte] an. -> Er schloss sich dem Himmlischen Palast an.
        Feinde stürmten die [Qingyun-Sekte]. -> Feinde stürmten den Himmlischen Palast.
        Ein Genie unserer [Qingyun-Sekte]. -> Ein Genie unseres Himmlischen Palastes.
        Westlich der [Qingyun-Sekte]. -> Westlich des Himmlischen Palastes.
        Er gedachte der [Qingyun-Sekte]. -> ? Er gedachte dem Himmlischen Palast.
        Kapitel 3: Die [Qingyun-Sekte] -> Kapitel 3: Der Himmlische Palast
        Für unsere [Qingyun-Sekte]! -> Für unseren Himmlischen Palast!
        Er kam aus der alten [Qingyun-Sekte]. -> ? Er kam aus dem alten Himmlischen Palast.
        Zur [Qingyun-Sekte], die brannte. -> ? Zum Himmlischen Palast, die brannte.
        Ein [Qingyun-Sekte]-Schüler kam. -> ? Ein Himmlischer-Palast-Schüler kam.
        """,
    ),
    (
        ("Qingyun-Sekte", "Sekte der Azurwolke", "sect", ""),
        "Er gab es der großen [Qingyun-Sekte]. -> Er gab es der großen Sekte der Azurwolke.",
    ),
    (
        ("Qingyun-Sekte", "Wolkenkonvent", "sect", ""),
        "Er kam aus der [Qingyun-Sekte]. -> ? Er kam aus der Wolkenkonvent.",
    ),
    (
        ("Qingyun-Sekte", "der Wolkenkonvent", "sect", ""),
        "Das Tor der [Qingyun-Sekte] fiel. -> Das Tor des Wolkenkonvents fiel.",
    ),
    (
        ("Geiststein", "Seelenperle", "item", ""),
        """
        Ein [Geiststein] fiel. -> Eine Seelenperle fiel.
        Er zahlte mit drei [Geiststeinen]. -> Er zahlte mit drei Seelenperlen.
        Der Glanz des [Geiststeins] verging. -> Der Glanz der Seelenperle verging.
        """,
    ),
    (
        ("China", "die Mongolei", "place", ""),
        """
        Er lebt in [China]. -> Er lebt in der Mongolei.
        Er reist nach [China]. -> Er reist in die Mongolei.
        Der Kaiser [Chinas] kam. -> Der Kaiser der Mongolei kam.
        Aus ganz [China] kamen sie. -> ? Aus ganz die Mongolei kamen sie.
        """,
    ),
    (("Türkei", "Jinling", "place", ""), "Er reist in die [Türkei]. -> ? Er reist nach Jinling."),
    (("Jinling", "Frankreich", "place", ""), "Er ist in [Jinling]. -> Er ist in Frankreich."),
    (("Jinling", "Nebelinsel", "place", ""), "In [Jinling]. -> ? Auf der Nebelinsel."),
    (("Jinling", "Heidelberg", "place", ""), "Er ist in [Jinling]. -> Er ist in Heidelberg."),
    (("Heidelberg", "Mainz", "place", ""), "[Heidelbergs] Tore. -> Mainz’ Tore."),
    (("Lin", "Kaiser", "person", "male"), "[Lins] Hut fiel. -> Kaisers Hut fiel."),
    (("Lin", "Prinz Yun", "person", "male"), "Er ging zu [Lin]. -> Er ging zu Prinz Yun."),
    (("Prinz Yun", "Lin", "person", "male"), "Er ging zu [Prinzen Yun]. -> Er ging zu Lin."),
    (
        ("Jadeschwert", "Jadeklinge", "item", ""),
        """
        Er hob das [Jadeschwert] und warf es. -> ? Er hob die Jadeklinge und warf es.
        Er griff zum [Jadeschwert], als es regnete. -> Er griff zur Jadeklinge, als es regnete.
        """,
    ),
    (("Dieyi", "Die Yi", "person", "female"), "Er sah [Dieyi]. -> Er sah Die Yi."),
    (("Lin", "Adler", "person", "male"), "Er sah [Lin]. -> Er sah Adler."),
    (("Lin", "Hoffmann", "person", "male"), "Er sah [Lin]. -> Er sah Hoffmann."),
)


@pytest.mark.parametrize(("marked", "expected", "renaming"), CASES)
def test_rewording(marked, expected, renaming):
    found, wanted, kind, gender = renaming
    assert rewritten(marked, found, wanted, "de", kind, gender) == expected
