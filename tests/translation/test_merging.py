import pytest
from django.contrib.auth.models import User

from glossary.proofreading import editing
from tests.books import demo_text, final, make_edition, novel_text, run
from translation import importing, revisions
from translation.errors import InputError
from translation.merging import make_lead
from translation.models import Revision

pytestmark = pytest.mark.django_db

SOURCE = "天很冷，路上一个人也没有。\n\n他背着一把旧剑，"
SOURCE += "沿着结冰的山路慢慢地走了整整一天，才看见远处的灯火。\n"
FIRST = "It was cold, and there was nobody on the road.\n\n"
LEAD = (
    "With an old sword on his back he walked the icy path all day before he saw the far lights.\n"
)
OTHER = (
    "Carrying an old sword, he trudged along the frozen trail for a whole day until lamps shone.\n"
)


def aligned(**drafts):
    edition = make_edition(SOURCE, aligned=True, size=1, **drafts)
    run(edition)
    return edition


def test_the_lead_is_taken_line_for_line():
    assert final(aligned(a=FIRST + LEAD, b=FIRST + OTHER)) == FIRST + LEAD


@pytest.mark.parametrize("faulty", [" \n", SOURCE.splitlines()[-1] + "\n", "He walked.\n"])
def test_a_faulty_lead_gives_way_for_that_chunk_alone(faulty):
    other = "Cold it was, with not a soul on the road.\n\n" + OTHER
    assert final(aligned(a=FIRST + faulty, b=other)) == FIRST + OTHER


def test_a_fault_in_every_draft_blocks_export_until_a_person_vouches_for_it():
    edition = aligned(a=FIRST + "He walked.\n")
    with pytest.raises(InputError, match="no usable translation in chapter 1"):
        final(edition)
    chunk = edition.chunks.get(problem="far too short")
    editing.dismiss_problem(edition, chunk.pk, 1, User.objects.create(username="mei"))
    assert final(edition) == FIRST + "He walked.\n"


def test_a_reference_is_never_merged():
    edition = make_edition(SOURCE, aligned=True)
    importing.add_draft(edition, "ref", FIRST + OTHER, is_reference=True)
    run(edition)
    assert novel_text(edition, allow_incomplete=True) == SOURCE


def test_a_new_lead_spares_what_a_person_edited():
    edition = aligned(a=FIRST + LEAD, b=FIRST.replace("cold", "bitter") + OTHER)
    chunk = edition.chunks.order_by("position").first()
    editing.reword(edition, chunk.pk, 1, "Nobody was out in the cold.", User.objects.create())
    make_lead(edition.drafts.get(name="b"))
    run(edition)
    assert final(edition) == "Nobody was out in the cold.\n\n" + OTHER


def test_a_revision_of_a_stale_parent_is_refused():
    chunk = aligned(a=FIRST + LEAD).chunks.first()
    one, two = (revisions.revise(chunk, text, Revision.Cause.EDITED) for text in "xy")
    revisions.add([one])
    with pytest.raises(revisions.StaleRevision):
        revisions.add([two])
    chunk.refresh_from_db()
    assert chunk.text == "x"


def test_the_pieces_of_a_draft_add_up_to_it(demo):
    for draft in demo.drafts.all():
        pieces = draft.candidates.order_by("chunk__chapter__number", "chunk__position")
        assert "".join(piece.text for piece in pieces).split() == demo_text(draft.name).split()


def test_a_paragraph_left_in_chinese_comes_from_another_draft(demo):
    assert "镇魂钟" in demo_text("draft-a")
    assert "镇魂钟" not in final(demo)
    assert demo.chunks.exclude(merged__draft__name="draft-a").count() == 1


def test_a_draft_that_breaks_off_blocks_export():
    draft = demo_text("draft-b").splitlines(keepends=True)
    edition = make_edition(demo_text("source"), b="".join(draft[:-12]))
    run(edition)
    with pytest.raises(InputError, match="chapter 5"):
        final(edition)
