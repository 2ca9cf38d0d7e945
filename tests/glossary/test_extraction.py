import pytest

from glossary import decisions, reassigning
from glossary.exchange import export_glossary, import_glossary
from glossary.models import Entry, Mention
from tests.books import decide, demo_key, demo_text, entry, final, make_edition, run
from translation import importing
from translation.errors import InputError
from translation.formats.glossaries import GlossaryEntry, read_glossary

pytestmark = pytest.mark.django_db


def test_the_demo_terms_are_found(demo):
    found = set(demo.entries.values_list("term__source", flat=True))
    wanted = {term["source"] for term in demo_key()}
    assert len(found & wanted) >= 0.85 * len(wanted)


def test_terms_are_listed_before_any_translation_and_decisions_wait_for_one():
    edition = make_edition(demo_text("source"))
    run(edition)
    assert entry(edition, "沈砚秋").suggestion == "Shen Yanqiu"
    decide(edition, "沈砚秋", "Shen Inkstone")
    importing.add_draft(edition, "b", demo_text("draft-b"))
    run(edition)
    assert "Shen Inkstone" in final(edition)
    assert "Shen Yan" not in final(edition)


def test_a_new_chapter_is_mined_without_redoing_the_book():
    source, draft = demo_text("source"), demo_text("draft-b")
    edition = make_edition(source.split("第五章")[0], b=draft.split("Chapter 5")[0])
    run(edition)
    decision = decide(edition, "栖霞宗", "Glow Sect")
    old = set(Mention.objects.filter(revision=None).values_list("pk", "chunk__chapter__number"))

    importing.add_source(edition.novel, source)
    importing.add_draft(edition, "b", draft)
    run(edition)
    kept = old & set(Mention.objects.values_list("pk", "chunk__chapter__number"))
    assert kept
    assert list(entry(edition, "栖霞宗").decisions.all()) == [decision]
    assert "Glow Sect" in final(edition).split("Chapter 5")[1]
    assert entry(edition, "栖霞宗").renderings_after == 1


def test_other_names_of_a_person_are_followed_into_a_new_chapter(admin_user):
    source = "第一章\n陆景深来了。景深笑了。小陆走了。\n"
    draft = "Chapter 1\nLu Jingshen came. Jingshen smiled. Xiao Lu left.\n"
    edition = make_edition(source, a=draft)
    run(edition)
    assert entry(edition, "景深").term.full_name == entry(edition, "陆景深").term
    reassigning.give_away(entry(edition, "小陆"), "", "陆景深", admin_user)
    decide(edition, "陆景深", "Adam Lu")
    decide(edition, "景深", "Adam")

    importing.add_source(edition.novel, source + "第二章\n天黑了，景深还在等。小陆没有回家。\n")
    more = "Chapter 2\nIt grew dark, and Jing Shen still waited. Little Lu did not go home.\n"
    importing.add_draft(edition, "a", draft + more)
    run(edition)
    assert "and Adam still waited. Adam Lu did not go home." in final(edition)


def test_an_imported_term_is_located_before_export_is_allowed(demo):
    import_glossary(demo, [GlossaryEntry("借据", "promissory note")], None)
    with pytest.raises(InputError, match="not been processed"):
        final(demo)
    run(demo)
    assert "promissory note" in final(demo)


def test_editions_share_terms_but_not_decisions(demo):
    import_glossary(demo, [GlossaryEntry("借据", "note", kind="item")], None)
    german = importing.add_edition(demo.novel, "de")
    run(german)
    shared = entry(german, "借据")
    assert (shared.term, shared.status) == (entry(demo, "借据").term, Entry.Status.OPEN)
    assert shared.occurrences == demo_text("source").count("借据")


def test_traditional_and_simplified_forms_are_one_term(demo):
    import_glossary(demo, [GlossaryEntry("棲霞宗", "Glow Sect")], None)
    assert entry(demo, "栖霞宗").rendering == "Glow Sect"


def test_an_import_never_replaces_a_reviewers_decision(demo):
    decide(demo, "栖霞宗", "Glow Sect")
    result = import_glossary(demo, [GlossaryEntry("栖霞宗", "Dusk Sect")], None)
    assert "disagrees with 1 decision made in review" in str(result)
    assert entry(demo, "栖霞宗").rendering == "Glow Sect"


def test_an_exported_glossary_imports_back_unchanged(demo):
    decide(demo, "栖霞宗", "=Glow, “Sect”")
    decisions.set_rule(entry(demo, "栖霞宗"), "Qixia Sect", "allowed")
    exported = export_glossary(demo, everything=True)
    assert exported.decode("utf-8-sig").startswith("source,target,kind,gender,status,mentions,note")
    result = import_glossary(demo, read_glossary("glossary.csv", exported), None)
    assert (result.decided, result.unchanged) == (0, 1)
    assert export_glossary(demo, everything=True) == exported
