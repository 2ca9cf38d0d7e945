import pytest

from tests.glossary.rewriting.marked import rewritten, table

CASES = table(
    (
        ("Lin Yuan", "Gao Feng", "person"),
        "He handed El [Lin Yuan]'s sword. -> ? He handed Gao Feng's sword.",
    ),
    (
        ("Patience", "Ping'er", "person"),
        """
        Then [Patience] came in. -> Then Ping'er came in.
        It was [Patience]’s turn. -> It was Ping'er’s turn.
        She was not the [Patience] of old. -> She was not the Ping'er of old.
        CHAPTER 3: [PATIENCE]'S PLAN -> CHAPTER 3: PING'ER'S PLAN
        Ask Li An [Patience] said. -> Ask Li An Ping'er said.
        """,
    ),
    (
        ("James", "Lin", "person"),
        """
        He took [James]' sword. -> He took Lin's sword.
        He took [James]’ sword. -> He took Lin’s sword.
        He took [James]'s sword. -> He took Lin's sword.
        'Hello, [James]' she said. -> ? 'Hello, Lin' she said.
        'Go,' he said, and took [James]' sword. -> 'Go,' he said, and took Lin's sword.
        They called him '[James]' at home. -> They called him 'Lin' at home.
        """,
    ),
    (("Lin", "James", "person"), "It is [Lin]'s. -> It is James's."),
    (("Chia", "Mary", "person"), "The [Chias]' house fell. -> The Marys' house fell."),
    (("madame Wang", "Lady Wang", "person"), "Ask [madame Wang]. -> Ask Lady Wang."),
    (
        ("spirit stone", "essence ruby", "item"),
        """
        He paid a [spirit stone]. -> He paid an essence ruby.
        A [spirit stone] fell. -> An essence ruby fell.
        [Spirit stones] fell. -> Essence rubies fell.
        TEN [SPIRIT STONES] -> TEN ESSENCE RUBIES
        """,
    ),
    (
        ("Lingshi", "spirit stone", "item"),
        """
        He paid. [Lingshi] was rare. -> He paid. Spirit stone was rare.
        He said, "[Lingshi] is rare." -> He said, "Spirit stone is rare."
        He showed Mr. Li [Lingshi]. -> He showed Mr. Li spirit stone.
        """,
    ),
    (("elixir", "unicorn pill", "item"), "Take an [elixir]. -> Take a unicorn pill."),
    (("Wolf of Night", "Man of Ash", "other"), "Two [Wolves of Night]. -> Two Men of Ash."),
    (
        ("Qingyun", "the Azure Cloud Sect", "sect"),
        """
        [Qingyun] fell. -> The Azure Cloud Sect fell.
        He joined [Qingyun]. -> He joined the Azure Cloud Sect.
        He joined the [Qingyun]. -> He joined the Azure Cloud Sect.
        Our [Qingyun] is old. -> Our Azure Cloud Sect is old.
        He is a [Qingyun] disciple. -> He is an Azure Cloud Sect disciple.
        He saw the mighty [Qingyun]. -> ? He saw the mighty Azure Cloud Sect.
        He spoke to [Qingyun] disciples. -> He spoke to the Azure Cloud Sect disciples.
        """,
    ),
    (
        ("Green Cloud Sect", "The Azure Cloud Sect", "sect"),
        """
        The [Green Cloud Sect] fell. -> The Azure Cloud Sect fell.
        [Green Cloud Sect] disciples ran. -> Azure Cloud Sect disciples ran.
        """,
    ),
    (
        ("Third Elder", "Elder Zhang", "title"),
        """
        The [Third Elder] frowned. -> Elder Zhang frowned.
        He took the [Third Elder]'s hand. -> He took Elder Zhang's hand.
        """,
    ),
    (
        ("Elder Zhang", "Third Elder", "title"),
        """
        He bowed to [Elder Zhang]. -> He bowed to the Third Elder.
        “[Elder Zhang], wait!” -> “Third Elder, wait!”
        “Thank you, [Elder Zhang].” -> “Thank you, Third Elder.”
        """,
    ),
    (
        ("Tai Range", "Mount Tai", "place"),
        """
        He left the [Tai Range] at dawn. -> He left Mount Tai at dawn.
        He met the [Tai Range] bandits. -> ? He met the Mount Tai bandits.
        """,
    ),
    (
        ("Mist Peak", "Mist Mountains", "place"),
        """
        The [Mist Peak]'s snow melted. -> The Mist Mountains' snow melted.
        The [Mist Peak] is high. -> ? The Mist Mountains is high.
        """,
    ),
    (("Lushan", "An Lushan", "person"), "They feared [Lushan]. -> They feared An Lushan."),
)


@pytest.mark.parametrize(("marked", "expected", "renaming"), CASES)
def test_rewording(marked, expected, renaming):
    found, wanted, kind = renaming
    assert rewritten(marked, found, wanted, "en", kind) == expected
