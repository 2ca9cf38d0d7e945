import re
from dataclasses import replace
from itertools import pairwise

import pytest

from translation.lab.prompts import Request

pytest.importorskip("torch")

from translation.lab.constraints import constrain, decode, substitutes
from translation.lab.loading import load

REQUEST = Request("林远微笑.", ("zh", "en"), terms=[("林远", "Forest")])


@pytest.fixture(scope="module")
def model(house):
    return load(str(house))


@pytest.mark.parametrize("kind", ["chat", "seq2seq"])
def test_a_ban_holds_for_its_own_row_only(tiny, kind):
    model = load(str(tiny[kind]))
    job = model.job(REQUEST.messages())
    [free] = model.generate([job])
    bans = [[], [free.tokens[:1]], [free.tokens[:2]]]
    same, single, double = (
        output.tokens for output in model.generate([job._replace(banned=b) for b in bans])
    )
    assert same[:2] == free.tokens[:2]
    assert free.tokens[0] not in single
    assert tuple(free.tokens[:2]) not in pairwise(double)


def test_a_hint_steers_the_model(model):
    texts = [decode(model, [REQUEST], hinted=hinted)[0].text for hinted in (False, True)]
    assert texts == ["Lin smiles.", "Forest smiles."]


@pytest.mark.parametrize(("term", "written"), [("林远", "Lin"), ("微笑", "smiles")])
def test_the_word_that_stood_for_a_term_is_found(model, term, written):
    request = replace(REQUEST, terms=[(term, "Other")])
    [output] = decode(model, [request], hinted=False)
    banned = substitutes(model, request, output, hinted=False)
    assert {model.text(tokens).strip() for tokens in banned} == {written}


def test_a_retry_is_kept_only_if_it_gains_a_term(model):
    requests = [replace(REQUEST, terms=[("林远", name)]) for name in ("Forest", "Lin", "Unheard")]
    outputs = constrain(model, requests, decode(model, requests, hinted=False), hinted=False)
    assert [output.text for output in outputs] == ["Forest smiles.", "Lin smiles.", "Lin smiles."]


def test_recall_is_reported_side_by_side(house, toy_corpus, command, tmp_path):
    glossary = tmp_path / "glossary.csv"
    glossary.write_text("source,target\n林远,Forest\n苏婉,Grace\n", encoding="utf-8")
    printed = command("term_recall", house, toy_corpus / "dev.jsonl", "--glossary", glossary)
    recall = {name: float(share) for name, share in re.findall(r"(\w+) +recall +([\d.]+)", printed)}
    assert list(recall) == ["plain", "constraints", "hints", "both"]
    assert recall["plain"] < 20 < 80 < min(recall["constraints"], recall["hints"], recall["both"])
