from functools import partial

import pytest

from glossary.agents.estimates import estimate_extractor
from glossary.agents.extractor import Pair, extract
from tests.servers.roles import Roles
from tests.servers.server import ModelServer
from tests.servers.story import SOURCES, TEXTS, Script
from translation.agents.estimates import Workload
from translation.agents.presets import PAPER
from translation.llm.client import complete

ITEM = ("林远到了青云宗。林家没人送林远。", "Lin Yuan reached Azure Sect. No Lin saw Lin Yuan off.")


def test_each_mention_is_tied_to_its_own_place():
    ask = Script("[1] 林 = Lin (family); 林远 = Lin Yuan (Person); 青云宗 = “Azure Sect” (sect).")
    assert extract(ask, "en", [ITEM]) == [
        [
            Pair("林远", "Lin Yuan", "person", 0, 0, 8),
            Pair("青云宗", "Azure Sect", "sect", 4, 17, 27),
            Pair("林", "Lin", "other", 8, 32, 35),
            Pair("林远", "Lin Yuan", "person", 13, 40, 48),
        ]
    ]


@pytest.mark.parametrize(
    "line",
    ["none", "苏婉儿 = Lin Yuan (person)", "林远 = Lin Yuen (person)", "青云宗 = Az", "。 = ."],
)
def test_a_pair_counts_only_if_both_sides_occur(line):
    assert extract(Script(f"[1] {line}"), "en", [ITEM]) == [[]]


def test_a_name_that_stands_for_a_pronoun_joins_the_nearest_mention():
    item = ("林远笑了，他走了。", "Lin Yuan smiled, and Lin Yuan left.")
    [pairs] = extract(Script("[1] 林远 = Lin Yuan (person)"), "en", [item])
    assert [(pair.source_start, pair.start) for pair in pairs] == [(0, 0), (0, 21)]


def test_prose_is_a_failure_and_an_empty_text_needs_no_call():
    ask = Script("[1] I cannot help with that.")
    failed, empty = extract(ask, "en", [ITEM, ("林远", "")])
    assert (failed.reason, empty, len(ask.prompts)) == ("the reply is not a list of terms", [], 3)


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_over_http(api):
    glossary = {"林远": ["Lin Yuan"], "青云宗": ["Azure Cloud Sect"]}
    items = list(zip(SOURCES, TEXTS, strict=True))
    with ModelServer(Roles({}, glossary=glossary)) as server:
        server.inject("dropped")
        results = extract(partial(complete, server.endpoint(api=api)), "en", items)
    assert [[pair.source for pair in pairs] for pairs in results] == [[], ["林远"], ["青云宗"]]
    estimate = estimate_extractor(Workload("en", PAPER, 1, len("".join(SOURCES))))
    assert estimate.input == pytest.approx(server.calls[0].input, rel=0.25)
