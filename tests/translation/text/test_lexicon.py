import pytest

from translation.text import everyday_words
from translation.text.bitext import Side, simplifier, source_words, target_words
from translation.text.languages import LANGUAGES
from translation.text.lexicon import link_known_words, link_names, spell_out


def links(link, ours, theirs, language):
    source = Side.read([ours], language, source_words)
    target = Side.read([theirs], language, target_words)
    found = spell_out(link(source, target, language), source, target)
    return {f"{word}={stem}" for word, stems in found.items() for stem in stems}


@pytest.mark.parametrize(
    ("ours", "theirs", "language", "expected"),
    [
        ("三把剑", "three swords", "en", {"三=three", "剑=sword"}),
        ("三把劍", "drei Schwerter", "de", {"三=drei", "劍=schwe"}),
        ("手", "рукой", "ru", {"手=рукой"}),
        ("9月", "September", "en", {"9=septe"}),
        ("365 VIP", "365 VIP", "ru", {"365=365", "vip=vip"}),
        ("茶", "teacher", "en", set()),
    ],
)
def test_links_known_words(ours, theirs, language, expected):
    assert links(link_known_words, ours, theirs, language) == expected


@pytest.mark.parametrize(
    ("ours", "theirs", "language", "expected"),
    [
        ("林远", "said Lin Yuan", "en", {"林=lin", "远=yuan"}),
        ("林远", "сказал Линь Юань", "ru", {"林=линь", "远=юань"}),
        ("克莱恩", "Klein", "de", {"克莱=klein"}),
        ("克萊恩", "Клейна", "ru", {"克萊=клейн"}),
        ("Sherlock", "Шерлоку", "ru", {"sherl=шерло"}),
        ("克莱恩", "Clean what is not clean.", "en", set()),
        ("克莱恩", "Audrey", "en", set()),
    ],
)
def test_links_names_by_sound(ours, theirs, language, expected):
    assert links(link_names, ours, theirs, language) == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_everyday_word_can_be_found(language):
    entries = everyday_words._entries(language)
    source = Side.read(list(entries), language, source_words)
    assert entries.keys() <= source.vocabulary.keys()
    assert not simplifier(source)
    for entry in {entry for translations in entries.values() for entry in translations}:
        (stem,) = target_words(entry)
        assert entry == f"{stem}-" if entry.endswith("-") else entry.startswith(stem)
