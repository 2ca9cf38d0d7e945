"""Each correction takes effect at once, survives a new extraction, and can be undone."""

import pytest
from django.contrib.auth.models import User

from glossary import reassigning
from glossary.models import Entry, Reassignment
from tests.books import decide, entry, final, run
from translation.errors import InputError
from translation.models import Chunk

SECT = "栖霞宗"


@pytest.fixture
def mei(db):
    return User.objects.create(username="mei")


def before_and_after_mining(edition):
    """The final text, which mining the whole book again must not change."""
    text = final(edition)
    edition.chunks.update(due=Chunk.Due.EXTRACT)
    run(edition)
    assert final(edition) == text
    return text


def undo(edition):
    reassigning.undo(Reassignment.objects.get())
    run(edition)
    return final(edition)


def test_a_removed_rendering_is_left_alone(demo, mei):
    uses = final(demo).count("Qixia Sect")
    reassigning.remove_rendering(entry(demo, SECT), "Qixia Sect", mei)
    decide(demo, SECT, "Glow Sect")
    assert before_and_after_mining(demo).count("Qixia Sect") == uses > 0
    assert "Qixia Sect" not in undo(demo)


def test_a_rendering_can_go_to_its_real_owner(demo, mei):
    uses = final(demo).count("Qixia Sect")
    reassigning.give_away(entry(demo, SECT), "Qixia Sect", "血河门", mei)
    decide(demo, SECT, "Glow Sect")
    decide(demo, "血河门", "Red Gate")
    text = before_and_after_mining(demo)
    assert "Qixia Sect" not in text
    assert undo(demo).count("Red Gate") == text.count("Red Gate") - uses


def test_one_mention_can_be_excluded_from_the_working_text(demo, mei):
    decide(demo, SECT, "Glow Sect")
    final(demo)
    mentions = entry(demo, SECT).mentions.exclude(revision=None).exclude(pair=None)
    reassigning.exclude(mentions.order_by("chunk", "start").first(), mei)
    text = before_and_after_mining(demo)
    assert "the Rosy Cloud Sect was finished" in text
    assert text.count("Rosy Cloud Sect") == 1
    assert "Rosy Cloud Sect" not in undo(demo)


def test_one_string_can_be_two_terms(demo, mei):
    uses = final(demo).count("Qixia Sect")
    first = entry(demo, SECT)
    decide(demo, SECT, "Glow Sect")
    second = reassigning.split(first, "Qixia Sect", mei)
    second.refresh_from_db()
    assert (second.term.key, second.term.sense, second.suggestion) == (SECT, 1, "Qixia Sect")
    text = before_and_after_mining(demo)
    assert (text.count("Qixia Sect"), "Rosy Cloud Sect" in text) == (uses, False)


def test_merged_terms_follow_one_decision(demo, mei):
    reassigning.give_away(entry(demo, "陆方"), "", "陆风", mei)
    decide(demo, "陆风", "Lu Wind")
    assert "Lu Fang" not in before_and_after_mining(demo)
    assert entry(demo, "陆方").status == Entry.Status.RETIRED
    assert "Lu Fang" in undo(demo)
    assert entry(demo, "陆方").status == Entry.Status.OPEN


def test_fixed_boundaries_keep_the_decision_and_retire_the_old_term(demo, mei):
    wrong = reassigning.add_term(demo, "栖霞宗的", "Glow Sect", mei)
    run(demo)
    wrong.refresh_from_db()
    reassigning.fix_boundaries(wrong, SECT, mei)
    run(demo)
    text = before_and_after_mining(demo)
    assert entry(demo, SECT).rendering == "Glow Sect"
    assert "Rosy Cloud Sect" not in text
    assert "Qixia Sect" not in text
    assert not wrong.mentions.exists()


def test_a_term_must_occur_in_the_novel(demo, mei):
    with pytest.raises(InputError, match="does not occur"):
        reassigning.add_term(demo, "青云宗", "", mei)
    assert not demo.novel.terms.filter(source="青云宗").exists()
