import pytest

from glossary.agents.credibility import accounts_for, is_pronoun, respells


@pytest.mark.parametrize(
    ("source", "language", "name", "pronoun", "description"),
    [
        ("林远", "en", "Lin Yuan", "She", "the Young Master"),
        ("林遠", "en", "Lin Yüan", "him", "Lin Yuan's father"),
        ("青云宗", "en", "the Azure Cloud Sect", "it", "the sect"),
        ("林远", "de", "Lin Yuan", "er", "der Alte"),
        ("林远", "ru", "Линь Юань", "он", "Старик"),
    ],
)
def test_names_pronouns_and_descriptions(source, language, name, pronoun, description):
    words = name, pronoun, description
    assert [is_pronoun(each, language) for each in words] == [False, True, False]
    assert accounts_for(source, name, language)
    assert not accounts_for(source, description, language)


def test_a_respelling_is_close_to_a_known_rendering():
    assert respells("von der Leien", ["Ursula", "Von der Leyen"])
    assert not respells("the old man", ["Old Man Li"])
