import pytest
from django.contrib.auth.models import User

from glossary import decisions
from glossary.mentions import flags
from glossary.models import Mention
from glossary.proofreading.editing import reword
from glossary.terms import open_entries
from tests.books import decide, final, make_edition, run
from translation.commissions import calls
from translation.commissions.outcomes import troubles
from translation.models import Chunk

SOURCE = "雨一直没有停。林远走下了山。\n林远终于回到了家里。\n"
DRAFT = "The rain never stopped. {} went down the mountain.\nAt last {} came home again.\n"
BEFORE, AFTER = DRAFT.format("Lin Yuan", "Lin Yuan"), DRAFT.format("Forest", "Forest")
FLAGGED = DRAFT.format("Lin Yuan", "Forest")

pytestmark = pytest.mark.parametrize("preset", ["standard", "paper"])


@pytest.fixture
def edition(db):
    """A passage with two mentions against a decision. The first is too doubtful to be rewritten."""
    edition = make_edition(SOURCE, aligned=True, mine=BEFORE)
    open_entries(edition, ["林远"])
    decide(edition, "林远", "Lin Yuan")
    run(edition)
    Mention.objects.filter(start=BEFORE.index("Lin")).update(doubt="It may be someone else.")
    decide(edition, "林远", "Forest")
    assert (final(edition), flags(edition).count()) == (FLAGGED, 1)
    return edition


@pytest.fixture
def proofread(edition, hire, preset):
    model = hire("editor", "anthropic")
    return lambda: run(edition, proofreader=model, preset_name=preset)


def edit(edition):
    chunk, linguist = Chunk.objects.get(), User.objects.get()
    reword(edition, chunk.pk, chunk.head.number, chunk.text.replace("rain", "snow"), linguist)


def test_a_rewrite_is_accepted_once_and_undone_with_its_decision(
    edition, proofread, server, preset
):
    for _ in range(2):
        proofread()
    assert (final(edition), flags(edition).count()) == (AFTER, 0)
    assert Chunk.objects.get().head.agent == "editor"
    [call] = server.calls
    assert ("rain" in call.user) == (preset == "paper")

    decisions.undo(edition.entries.get().decisions.last(), User.objects.get())
    assert final(edition) == BEFORE


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (("Forest went", "Lin Yuan went"), "“Lin Yuan” is still there"),
        (("Forest went", "He went"), "“Forest” is missing"),
        (("went down the mountain", "fled from the city"), "more than the terms was changed"),
    ],
)
def test_a_bad_rewrite_is_tried_once_more_and_stays_flagged(
    edition, proofread, server, monkeypatch, spoil, reason
):
    answer = server.roles.answer
    monkeypatch.setattr(server.roles, "answer", lambda *call: answer(*call).replace(*spoil))
    [trouble] = troubles(proofread())
    assert reason in trouble
    assert (final(edition), flags(edition).count(), len(server.calls)) == (FLAGGED, 1, 2)


def test_an_edited_passage_is_not_sent(edition, proofread, server):
    edit(edition)
    proofread()
    assert (final(edition), server.calls) == (FLAGGED.replace("rain", "snow"), [])


@pytest.mark.parametrize(
    ("act", "text"),
    [
        (edit, FLAGGED.replace("rain", "snow")),
        (lambda edition: decide(edition, "林远", "Lin Yuan"), BEFORE),
    ],
)
def test_what_a_person_does_during_the_call_stands(edition, proofread, monkeypatch, act, text):
    complete = calls.complete
    monkeypatch.setattr(calls, "complete", lambda *call: (act(edition), complete(*call))[1])
    proofread()
    assert final(edition) == text
