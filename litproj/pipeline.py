"""The pipeline's stages, and the order in which a run takes them."""

from dataclasses import asdict
from decimal import Decimal

from django.contrib.auth.models import User

from translation.access import ARCHIVED
from translation.commissions.costs import check_budget
from translation.commissions.options import Options
from translation.errors import InputError
from translation.evaluation import stages as evaluation_stages
from translation.jobs import runs
from translation.jobs.models import Run
from translation.jobs.stages import Stage
from translation.models import Edition, LanguageModel

STAGES = {
    "align": Stage("Aligning drafts", "translation.candidates.cut_drafts"),
    "translator": Stage("Translating", "glossary.commissions.briefing.translate"),
    "merge": Stage("Merging", "translation.merging.merge"),
    "editor": Stage("Editing", "glossary.commissions.briefing.edit"),
    "extract": Stage("Finding terms", "glossary.extraction.stage.extract"),
    "extractor": Stage("Finding terms with a model", "glossary.commissions.extracting.stage"),
    "accept": Stage("Accepting suggestions", "glossary.decisions.accept_suggestions"),
    "proofread": Stage("Applying decisions", "glossary.proofreading.embedded.proofread"),
    "edit-book": Stage("Changing the book", "glossary.proofreading.book_edits.edit_book"),
    "retranslate": Stage("Translating again", "glossary.commissions.retranslating.stage"),
    "proofreader": Stage("Proofreading with a model", "glossary.commissions.proofreading.stage"),
    **evaluation_stages.STAGES,
}


def stages_for(options: Options) -> list[str]:
    steps = [
        (True, ["align"]),
        (options.translators, ["translator"]),
        (True, ["merge"]),
        (options.editor, ["editor"]),
        (True, ["edit-book", "extract"]),
        # The miner then looks through the book for the terms that the model turned up.
        (options.extractor, ["extractor", "extract"]),
        (options.accept_suggestions, ["accept"]),
        (True, ["proofread"]),
        (options.proofreader, ["proofreader", "proofread"]),
    ]
    return [name for is_wanted, names in steps if is_wanted for name in names]


def check(edition: Edition, options: Options, budget: Decimal | None) -> None:
    """Refuse a run that could not do what it is asked."""
    if edition.novel.is_archived:
        raise InputError(ARCHIVED)
    if (options.first_chapter or 0) > (options.last_chapter or options.first_chapter or 0):
        raise InputError("The first chapter comes after the last.")
    if options.models and not options.chunks(edition).exists():
        raise InputError("The novel has no chapters in that range.")
    for model in LanguageModel.objects.filter(pk__in=options.models):
        check_budget(model, budget)
        if model.is_local and model.pk in (options.editor, options.extractor, options.proofreader):
            raise InputError(f"“{model}” is a local model, which can only translate.")
        uploaded = edition.drafts.filter(name=model.name, is_uploaded=True)
        if model.pk in options.translators and uploaded.exists():
            raise InputError(f"An uploaded draft is already called “{model}”.")


def start(
    edition: Edition,
    options: Options | None = None,
    *,
    by: User | None = None,
    budget: Decimal | None = None,
) -> Run:
    """Queue all of an edition's outstanding work."""
    options = options or Options()
    check(edition, options, budget)
    return runs.start(edition, stages_for(options), by=by, options=asdict(options), budget=budget)
