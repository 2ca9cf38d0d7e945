"""Whole stories: which terms are proposed, how they are described, and what always holds."""

import json
import pickle
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossary.mining.findings import FoundMention, KnownTerm, Passage
from glossary.mining.languages import language_of
from glossary.mining.miner import mine
from glossary.mining.reporting.suggestion import suggest
from glossary.mining.script import simplified
from tests.benchmarks.mining import STORIES, documents, novel, read, story, sure_mentions
from tests.corpora import corpus
from translation.errors import InputError

ROOT = Path(__file__).resolve().parents[3]


def demo_passages(drafts="abc", size=5):
    folder = ROOT / "litproj/demo"
    texts = [read(folder / f"draft-{name}.txt") for name in drafts]
    return novel(read(folder / "source.txt"), texts, size)


def by_source(findings):
    return {term.source: term for term in findings.terms}


@pytest.mark.parametrize(("name", "language"), STORIES)
def test_a_short_story_yields_its_names_and_little_else(name, language):
    passages, truth = story(name, language)
    findings = mine(passages, language)
    counts = Counter(term for *_, term in truth)
    frequent = {term for term, count in counts.items() if count >= 3}
    sure = sure_mentions(findings)
    assert len(frequent & by_source(findings).keys()) >= 0.85 * len(frequent)
    assert len(sure & truth) >= 0.85 * len(truth)
    assert len(sure - truth) <= 2


@pytest.mark.parametrize(("drafts", "size"), [("abc", 5), ("b", 5), ("abc", 1), ("c", 80)])
def test_the_demo_yields_its_key_with_any_drafts_and_chunk_size(drafts, size):
    key = json.loads(read(ROOT / "tests/data/demo-key.json"))
    terms = by_source(mine(demo_passages(drafts, size), "en"))
    assert terms.keys() == {entry["source"] for entry in key}
    for entry in key:
        assert terms[entry["source"]].suggestion in {entry["canonical"], *entry["variants"]}


def test_terms_have_a_kind_a_gender_and_a_full_name():
    findings = mine(story("cultivation", "en")[0], "en")
    terms = by_source(findings)
    kinds = {
        "顾长歌": "person",
        "艾莉丝": "person",
        "赤霄宗": "sect",
        "雾隐城": "place",
        "碎星指": "technique",
        "噬月刀": "item",
        "通玄境": "realm",
    }
    assert {source: terms[source].kind for source in kinds} == kinds
    assert terms["顾长歌"].gender == "male"
    assert terms["顾长歌"].suggestion == "Gu Changge"
    assert findings.terms[terms["长歌"].full_name] == terms["顾长歌"]
    assert terms["林枫"].full_name is None


def test_a_form_of_address_is_linked_only_to_its_one_possible_bearer():
    source = "林清雪笑了，她很高兴。林姑娘又说了几句话。林夫人没有理她。"
    text = (
        "Lin Qingxue smiled; she was glad. Miss Lin said a few more words. Madam Lin ignored her."
    )
    findings = mine([Passage(0, source, (text,))], "en")
    terms = by_source(findings)
    assert findings.terms[terms["林姑娘"].full_name].source == "林清雪"
    assert terms["林夫人"].full_name is None


@pytest.mark.parametrize(("language", "spelling"), [("en", "Lin Feng"), ("ru", "Линь Фэн")])
def test_the_source_alone_yields_likely_terms(language, spelling):
    passages, truth = story("cultivation", "en")
    findings = mine([Passage(p.chapter, p.source, ()) for p in passages], language)
    terms, real = by_source(findings), {term for *_, term in truth}
    assert len(real & terms.keys()) >= 0.85 * len(real)
    assert len(terms.keys() - real) <= 1
    assert terms["林枫"].suggestion == spelling
    assert {mention.draft for mention in findings.mentions} == {-1}


def test_a_new_chapter_is_mined_against_a_large_glossary():
    passages = story("cultivation", "en")[0]
    absent = [KnownTerm(f"甲{chr(0x4E00 + n)}乙", (f"Hall {n}",)) for n in range(10_000)]
    known = [*absent, KnownTerm("赤霄宗", ("Crimson Sky Sect", "Chixiao Sect"), "sect")]
    findings = mine([passage for passage in passages if passage.chapter == 2], "en", known)
    assert [term.source for term in findings.terms[: len(known)]] == [t.source for t in known]
    renderings = {m.rendering for m in findings.mentions if m.term < len(known)}
    assert renderings == {"Scarlet Firmament School"}


@pytest.mark.parametrize(("language", "name"), [("de", "Trump"), ("ru", "Трамп")])
def test_a_foreign_name_is_found_in_all_its_cases(language, name):
    folder = corpus("data/ntrex")
    passages = documents(
        folder / "documents.txt", folder / "text.zh", [folder / f"text.{language}"]
    )
    findings = mine(passages, language, [KnownTerm("特朗普")])
    found = [m.rendering for m in findings.mentions if m.term == 0 and m.rendering and not m.doubt]
    assert set(found) == {name}
    assert len(found) >= 0.95 * sum(passage.texts[0].count(name) for passage in passages)


def test_findings_are_repeatable_and_can_cross_processes():
    passages = story("city", "en")[0]
    assert pickle.loads(pickle.dumps(mine(passages, "en"))) == mine(passages, "en")


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="not in 'fr'"):
        mine([], "fr")


def joined(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=14).map("".join)


SOURCES = joined(
    "林远", "苏婉儿", "婉兒", "青云宗", "灵石", "长老", "艾琳", "·", "说", "。", "\n", "山", "a"
)
TEXTS = joined(
    *("Lin Yuan", "Su ", "Wan'er", "Qingyun", " Sect", "spirit stones", "Elder ", "Eileen"),
    *("Линь Юаня", " of the ", "'s", "-", " ", " ", ". ", "\n", '"', "林"),
)
PASSAGES = st.builds(Passage, st.integers(0, 1), SOURCES, st.lists(TEXTS, max_size=2).map(tuple))
KNOWN = st.builds(KnownTerm, SOURCES.map(lambda s: s[:3]), st.lists(TEXTS, max_size=2).map(tuple))


@given(
    st.lists(PASSAGES, max_size=4), st.sampled_from(["en", "de", "ru"]), st.lists(KNOWN, max_size=3)
)
def test_mentions_lie_where_they_say_and_never_cross(passages, language, known):
    findings = mine(passages, language, known)
    assert [term.source for term in findings.terms[: len(known)]] == [t.source for t in known]
    for mention in findings.mentions:
        passage = passages[mention.passage]
        if mention.source_start is not None:
            written = passage.source[mention.source_start : mention.source_end]
            assert simplified(written) == simplified(findings.terms[mention.term].source)
        if mention.start is not None:
            assert 0 <= mention.start < mention.end <= len(passage.texts[mention.draft])
            assert mention.rendering
    located = [mention for mention in findings.mentions if mention.start is not None]
    for one, other in combinations(located, 2):
        if (one.passage, one.draft) == (other.passage, other.draft):
            apart = one.end <= other.start or other.end <= one.start
            nested = (one.start - other.start) * (one.end - other.end) <= 0
            assert apart or (nested and (one.start, one.end) != (other.start, other.end))


def test_an_ignored_string_is_not_proposed_and_leaves_its_words_to_the_corrected_term():
    passages = [Passage(0, "林远山来了。林远山笑了。\n", ("Lin Yuan came. Lin Yuan smiled.\n",))]
    assert "林远" in by_source(mine(passages, "en"))
    findings = mine(passages, "en", [KnownTerm("林远山", ("Lin Yuan",))], ignored=["林远"])
    assert list(by_source(findings)) == ["林远山"]
    assert [mention.rendering for mention in findings.mentions] == ["Lin Yuan"] * 2


@pytest.mark.parametrize("drafts", ["", "abc"])
def test_every_proposal_can_be_ignored(drafts):
    passages = demo_passages(drafts)
    proposed = by_source(mine(passages, "en")).keys()
    assert proposed
    assert proposed.isdisjoint(by_source(mine(passages, "en", ignored=proposed)))


@pytest.mark.parametrize("glossary", [[], [KnownTerm("林峰", ("Рин",))]])
def test_a_misspelt_russian_name_is_found_in_its_cases(glossary):
    source = "林峰走进大厅。长老把剑递给林峰。大家都看着林峰。\n"
    text = "Линь Фэн вошёл в зал. Старейшина протянул меч Лин Фэну. Все смотрели на Лин Фэна.\n"
    findings = mine([Passage(0, source, (text,))], "ru", glossary)
    found = [text[m.start : m.end] for m in findings.mentions if m.term == 0 and not m.doubt]
    assert found == ["Линь Фэн", "Лин Фэну", "Лин Фэна"]


@pytest.mark.parametrize(
    ("source", "spellings", "suggestion"),
    [
        ("范明政", ["Pham Minh Chinh", "Pham Minh Chinh", "Fan Mingzheng"], "Pham Minh Chinh"),
        ("范明政", ["Fan Ming-cheng", "Fan Ming-cheng", "Fan Mingzheng"], "Fan Mingzheng"),
    ],
)
def test_pinyin_is_suggested_only_for_a_name_that_is_mostly_romanised(
    source, spellings, suggestion
):
    mentions = [FoundMention(0, 0, n, 0, 3, 0, 9, name) for n, name in enumerate(spellings)]
    assert suggest(KnownTerm(source), "person", "", mentions, language_of("en"))[0] == suggestion


def test_a_given_name_is_not_split_as_if_it_had_a_surname():
    assert by_source(mine(story("system", "en")[0], "en"))["牧野"].suggestion == "Muye"


def test_a_name_of_one_character_is_found_with_no_glossary():
    assert by_source(mine(story("ghost", "en")[0], "en"))["鸢"].suggestion == "Kite"
