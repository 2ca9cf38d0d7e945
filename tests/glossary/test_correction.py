"""The pure heart of proofreading, given mentions that are known to be right."""

import re

from hypothesis import given
from hypothesis import strategies as st

from glossary.proofreading.correction import Rule, correct
from glossary.proofreading.sightings import Sighting, Spelling, relocate
from translation.text.patches import revert

OPEN = Rule()


def seen(text, entry, rendering, doubt="", source=None):
    found = re.finditer(re.escape(rendering), text)
    return [Sighting(entry, source, match.span(), rendering, doubt) for match in found]


def names(outcome):
    return [(s.entry, outcome.text[slice(*s.span)]) for s in outcome.sightings if s.span]


def test_two_names_can_be_swapped():
    text = "Lu Feng's sword struck Lu Fang."
    rules = {1: Rule(1, "Lu Fang"), 2: Rule(2, "Lu Feng")}
    outcome = correct(text, seen(text, 1, "Lu Feng") + seen(text, 2, "Lu Fang"), [], rules, "en")
    assert outcome.text == "Lu Fang's sword struck Lu Feng."


def test_a_short_name_holds_inside_an_undecided_long_one():
    text = "Lin Tai-yü wept."
    sightings = seen(text, 1, "Lin Tai-yü") + seen(text, 2, "Tai-yü")
    outcome = correct(text, sightings, [], {1: OPEN, 2: Rule(1, "Daiyu")}, "en")
    assert names(outcome) == [(1, "Lin Daiyu"), (2, "Daiyu")]
    assert [s.rendering for s in outcome.sightings] == ["Lin Daiyu", "Daiyu"]

    rules = {1: Rule(2, "Lin Tai-yü"), 2: Rule(1, "Daiyu")}
    assert correct(text, sightings, [], rules, "en").text == text


def test_an_allowed_rendering_stays():
    text = "The Qingyun Sect, or Green Sect."
    sightings = seen(text, 1, "Qingyun Sect") + seen(text, 1, "Green Sect")
    rule = Rule(1, "Azure Sect", allowed=frozenset({"Qingyun Sect"}))
    assert correct(text, sightings, [], {1: rule}, "en").text == "The Qingyun Sect, or Azure Sect."


def test_a_forbidden_rendering_of_an_undecided_term_is_flagged():
    text = "He joined the Green Sect."
    rule = Rule(forbidden=frozenset({"Green Sect"}))
    [flag] = correct(text, seen(text, 1, "Green Sect"), [], {1: rule}, "en").flags
    assert flag.edit is None


def test_a_doubt_waits_for_a_person_whose_answer_lasts_as_long_as_the_decision():
    text, rules = "Patience is rare.", {1: Rule(7, "Ping'er")}
    sightings = seen(text, 1, "Patience", "It may be the ordinary word.")
    flagged = correct(text, sightings, [], rules, "en")
    [flag] = flagged.flags
    assert flagged.text == text

    accepted = [flag.patch(text, flag.edit, settled=True)]
    assert names(correct(text, sightings, accepted, rules, "en")) == [(1, "Ping'er")]
    assert correct(text, sightings, accepted, {1: OPEN}, "en").text == text

    kept = correct(text, sightings, [flag.patch(text, None, settled=True)], rules, "en")
    assert (kept.text, kept.flags, kept.sightings) == (text, [], [])


def test_a_retyped_name_is_found_again():
    old, new = "Then Tai-yü met Aroma.", "So then Daiyu met Aroma."
    sightings = seen(old, 1, "Tai-yü", source=(0, 2)) + seen(old, 2, "Aroma")
    moved = relocate(
        sightings,
        old,
        new,
        [Spelling(1, "Tai-yü"), Spelling(1, "Daiyu"), Spelling(2, "Aroma")],
        "en",
    )
    assert sorted(moved) == [
        Sighting(1, (0, 2), (8, 13), "Daiyu"),
        Sighting(2, None, (18, 23), "Aroma"),
    ]


@given(
    st.lists(st.sampled_from(["Aroma", "Moss", "a", "the", "met", "and", "."]), max_size=15),
    st.sampled_from(["Xiren", "Old Hua", "Moss"]),
)
def test_corrections_are_reversible_and_keep_track_of_every_mention(words, wanted):
    text = " ".join(words)
    sightings = seen(text, 1, "Aroma") + seen(text, 2, "Moss")
    outcome = correct(text, sightings, [], {1: Rule(1, wanted), 2: OPEN}, "en")
    assert revert(outcome.text, outcome.patches) == text
    assert len(outcome.sightings) == len(sightings)
    assert all(outcome.text[slice(*s.span)] == s.rendering for s in outcome.sightings)
