"""Sets campaigns up for tests, and rates them through their pages."""

from django.contrib.auth.models import User

from translation.evaluation import campaigns, sheets
from translation.evaluation.models import Campaign, Item, Rating

EVERYTHING = ["alpha", "beta", "merged", "final"]


def launch(edition, *annotators, systems=EVERYTHING, size=12, seed=1, **fields):
    campaign = Campaign(edition=edition, seed=seed, **fields)
    campaigns.launch(campaign, systems, size)
    campaign.annotators.set(User.objects.filter(username__in=annotators))
    return campaign


def rate_all(campaign, annotator, score):
    """`score` is a function of the item."""
    items = Item.objects.filter(passage__campaign=campaign).select_related("passage")
    sheets.record(Rating(item=item, annotator=annotator, score=score(item)) for item in items)


def favouring_beta(item):
    return (4 if "beta" in item.systems else 2) + item.passage.number % 2


def submit(client, page, score, comment=""):
    """Send the sheet on a page, with a score that is a function of each text."""
    data = {}
    for entry in page.context["form"].entries():
        data |= {entry.score.name: score(entry.text), entry.comment.name: comment}
    return client.post(page.context["action"], data, follow=True)
