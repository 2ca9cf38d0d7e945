"""The end of a novel's life in Litproj."""

from translation.bulk import batches
from translation.jobs import runs
from translation.jobs.models import Run
from translation.locks import exclusive, locked
from translation.models import Chunk, Novel

CHAPTERS_A_COMMIT = 20


@exclusive
def set_archived(novel: Novel, is_archived: bool) -> None:
    Novel.objects.filter(pk=novel.pk).update(is_archived=is_archived)
    # Urgent runs apply what people have already done, so they are left to finish.
    unfinished = Run.objects.filter(edition__novel=novel, state__in=Run.UNFINISHED, is_urgent=False)
    for run in unfinished if is_archived else ():
        runs.end(run, Run.State.CANCELLED, "The novel was archived.")


def delete(novel: Novel) -> None:
    """Remove a novel, a few chapters at a time so that other people's work is not held up."""
    with locked(novel):
        set_archived(novel, True)
        Run.objects.filter(edition__novel=novel).delete()
    for batch in batches(list(novel.chapters.values_list("pk", flat=True)), CHAPTERS_A_COMMIT):
        with locked(novel):
            Chunk.objects.filter(chapter__in=batch).only("pk").delete()
    with locked(novel):
        novel.delete()
