"""A page takes as many queries for a long novel as for a short one."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.books import decide, demo_text, entry, final, make_edition, run


def count_queries(client, edition):
    sect, chunk = entry(edition, "栖霞宗"), edition.chunks.get(chapter__number=1, position=1)
    addresses = {
        **{name: edition.url(name) for name in ("dashboard", "chapters", "flags", "accept")},
        "terms": edition.url("terms") + f"?term={sect.pk}",
        "mentions": edition.url("mentions", sect.pk),
        "preview": edition.url("preview", sect.pk) + "?rendering=Dusk",
        "chapter": edition.url("chapter", 1),
        "editor": edition.url("edit-passage", chunk.pk),
        "search": edition.url("search") + "?action=find&pattern=sect",
    }
    counts = {}
    for name, address in addresses.items():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        counts[name] = len(queries)
    with CaptureQueriesContext(connection) as queries:
        client.post(edition.url("decide", sect.pk), {"seen": 10**9, "rendering": "Dusk Sect"})
    return {**counts, "decide": len(queries)}


def test_query_counts_do_not_grow_with_the_novel(admin_client):
    source, draft = demo_text("source"), demo_text("draft-b")
    short = make_edition(source.split("第三章")[0], slug="short", b=draft.split("Chapter 3")[0])
    long = make_edition(source, slug="long", size=1, b=draft)
    for edition in short, long:
        run(edition)
        decide(edition, "栖霞宗", "Glow Sect")
        final(edition)
    assert count_queries(admin_client, long) == count_queries(admin_client, short)
