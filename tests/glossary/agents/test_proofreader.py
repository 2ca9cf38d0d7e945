from functools import partial

import pytest

from glossary.agents.estimates import estimate_proofreader
from glossary.agents.proofreader import proofread
from tests.servers.roles import Roles
from tests.servers.server import ModelServer
from tests.servers.story import SOURCES, TEXTS, Script
from translation.agents.estimates import Workload
from translation.agents.presets import PAPER
from translation.llm.client import complete

TEXT = "A Green Sect elder did not come, and so the rain fell on Green Sect all night. "
GOOD = "An Azure Sect elder did not come, and so the rain fell on the Azure Sect all night."
ITEM = ("青云宗长老没来，雨在青云宗下了一夜。", TEXT, [("青云宗", "Azure Sect", ["Green Sect"])])


@pytest.mark.parametrize(
    ("language", "before", "wanted", "rejected", "after"),
    [
        ("en", TEXT.strip(), "Azure Sect", ["Green Sect"], GOOD),
        ("en", "Lin left.", "Lin Yuan", ["Lin"], "Lin Yuan left."),
        ("en", "The Azure Sect fell.", "Sect", ["Azure Sect"], "The Sect fell."),
        ("en", "He saw Blue Sky Gate fall.", "Azure Sect", [], "He saw the Azure Sect fall."),
        (
            "de",
            "Er ging zur alten Wolkensekte, denn so spät war sie offen.",
            "Wolkenorden",
            ["Wolkensekte"],
            "Er ging zum alten Wolkenorden, denn so spät war er offen.",
        ),
        ("ru", "Старая секта пала.", "орден", ["секта"], "Старый орден пал."),
    ],
)
def test_accepted_rewrites(language, before, wanted, rejected, after):
    item = ("青云宗", f"{before} ", [("青云宗", wanted, rejected)])
    assert proofread(Script(f"[1] {after}"), language, [item]) == [f"{after} "]


@pytest.mark.parametrize(
    ("rewrite", "reason"),
    [
        (GOOD.replace("the Azure", "Green"), "still there"),
        (GOOD.replace("Azure", "Blue"), "missing"),
        (GOOD.replace("the Azure Sect", "it"), "missing"),
        (GOOD.replace("did not", "did"), "more than the terms"),
        (GOOD.replace("elder", "disciple"), "more than the terms"),
        (f"Corrected: {GOOD}", "more than the terms"),
        (GOOD.replace(", ", ",\n"), "split"),
        ("", "emptied"),
    ],
)
def test_a_bad_rewrite_is_retried_once(rewrite, reason):
    ask = Script(f"[1] {rewrite}")
    [result] = proofread(ask, "en", [ITEM])
    assert reason in result.reason
    assert len(ask.prompts) == 2
    assert result.reason in ask.prompts[1].user


def test_names_may_not_change_places():
    corrections = [("林远", "Lin Yuan", ["Lin Yuen"]), ("苏婉儿", "Su Wan'er", [])]
    item = ("林远看着苏婉儿。", "Lin Yuen looked at Su Wan'er.\n", corrections)
    [result] = proofread(Script("[1] Su Wan'er looked at Lin Yuan."), "en", [item])
    assert "more than the terms" in result.reason


def test_a_correct_passage_needs_no_call():
    assert proofread(Script(), "en", [(ITEM[0], GOOD, ITEM[2])]) == [GOOD]


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_over_http_lines_and_separators_stay(api):
    text = "\n***\n\n".join(TEXTS)
    item = ("".join(SOURCES), text, [("林远", "Lin Yuen", ["Lin Yuan"])])
    with ModelServer(Roles({})) as server:
        server.inject("merged")
        results = proofread(partial(complete, server.endpoint(api=api)), "en", [item, ITEM])
    assert results == [text.replace("Yuan", "Yuen"), TEXT.replace("Green", "Azure")]
    estimate = estimate_proofreader(Workload("en", PAPER, 1, len(item[0])))
    assert estimate.input == pytest.approx(server.calls[1].input, rel=0.25)
