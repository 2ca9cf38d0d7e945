import pytest

from glossary.commissions.extracting import UNCONFIRMED
from glossary.mentions import flags
from glossary.models import Mention
from glossary.terms import open_entries
from tests.books import decide, entry, final, make_edition, run
from translation.models import Chunk

SOURCE = (
    "林远走下了山。\n天已经黑了。\n雨一直没有停。\n林远在河边坐了很久。\n林远终于回到了家里。\n"
)
OPENING = "Lin Yuan went down the mountain.\nIt was already dark.\nThe rain never stopped.\n"
DRAFT = OPENING + "For a long time {} sat by the river.\nAt last Lin Yuan came home again.\n"
PRESETS = ["standard", "paper"]


def book(rendering, size=1):
    edition = make_edition(SOURCE, aligned=True, size=size, mine=DRAFT.format(rendering))
    open_entries(edition, ["林远"])
    decide(edition, "林远", "Lin Yuan")
    return edition


@pytest.mark.parametrize("preset", PRESETS)
def test_a_rendering_that_the_miner_missed_is_stored_corrected_and_kept(server, hire, preset):
    server.roles.glossary = {"林远": ["Lin Yuan", "lin yuen"]}
    edition, options = book("lin yuen"), {"extractor": hire("editor"), "preset_name": preset}
    run(edition)
    assert "lin yuen" in final(edition)
    run(edition, **options)
    assert final(edition) == DRAFT.format("Lin Yuan")
    assert len(server.calls) == {"standard": 1, "paper": 5}[preset]

    server.calls.clear()
    edition.chunks.update(due=Chunk.Due.EXTRACT)
    run(edition, **options)
    assert entry(edition, "林远").mentions.get(by_model=True).pair.rendering == "lin yuen"
    assert (final(edition), server.calls) == (DRAFT.format("Lin Yuan"), [])


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("words", "doubts"), [("he", []), ("the young man", [UNCONFIRMED])])
def test_a_pronoun_or_description_is_never_rewritten(server, hire, preset, words, doubts):
    server.roles.glossary = {"林远": ["Lin Yuan", words]}
    edition, model = book(words), hire("editor")
    run(edition, extractor=model, proofreader=model, preset_name=preset)
    assert final(edition) == DRAFT.format(words)
    assert [flag.doubt for flag in flags(edition)] == doubts


def test_a_description_is_not_suggested_for_a_new_term(server, hire):
    server.roles.glossary = {"河边": ["a long time"], "下了山": ["none of this"]}
    edition = book("he")
    run(edition, extractor=hire("editor"), preset_name="paper", accept_suggestions=True)
    assert entry(edition, "河边").rendering != "a long time"
    assert not edition.entries.filter(term__source="下了山").exists()
    assert final(edition) == DRAFT.format("he")


def test_standard_shows_only_the_paragraphs_in_question(server, hire):
    server.roles.glossary = {"林远": ["lin yuen"]}
    edition = book("lin yuen", size=2)
    run(edition, extractor=hire("editor"))
    [call] = server.calls
    assert "rain" not in call.user
    assert Mention.objects.get(by_model=True).source_start == len("雨一直没有停。\n")
    assert final(edition) == DRAFT.format("Lin Yuan")
