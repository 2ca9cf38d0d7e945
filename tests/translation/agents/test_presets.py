from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import corpus
from tests.servers import casts
from tests.servers.server import ModelServer
from translation.agents.brief import Brief
from translation.agents.editor import edit
from translation.agents.estimates import Workload, estimate_editor, estimate_translator
from translation.agents.presets import PAPER, PRESETS, STANDARD, group_requests
from translation.agents.translator import translate
from translation.llm.client import complete
from translation.text.chunks import split_chunks


@given(st.lists(st.integers(0, 3000).map("字".__mul__)), st.integers(1, 20_000))
def test_groups_keep_the_order_and_fit_the_output_limit(chunks, limit):
    groups = group_requests(chunks, str, STANDARD, limit)
    assert [chunk for group in groups for chunk in group] == chunks
    assert all(len(group) == 1 or 2 * len("".join(group)) < limit for group in groups)
    assert group_requests(chunks, str, PAPER, limit) == [[chunk] for chunk in chunks]


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_estimates_are_near_the_servers_counts(preset):
    folder = corpus("data/wmt23-mqm")
    source = (folder / "source.zh").read_text("utf-8")
    chunks = split_chunks(source, 0, by_line=True)[:40]
    systems, brief = ["GPT4-5shot", "HW-TSC"], Brief("en")
    with ModelServer(casts.wmt23(folder)) as server:
        asks = [partial(complete, server.endpoint(system)) for system in systems]
        for request in group_requests(chunks, str, preset):
            drafts = zip(*(translate(ask, brief, request) for ask in asks), strict=True)
            edit(asks[0], brief, list(zip(request, drafts, strict=True)), preset)
    work = Workload("en", preset, len(chunks), len("".join(chunks)))
    for estimate, counted in [
        (estimate_translator(work), server.totals(systems[1])),
        (estimate_editor(work, len(systems)), server.totals(agent="editor")),
    ]:
        expected = counted["calls"], counted["input"], counted["output"]
        assert estimate == pytest.approx(expected, rel=0.25)
