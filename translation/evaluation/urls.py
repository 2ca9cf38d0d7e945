from django.urls import URLPattern, URLResolver, include, path

from translation.evaluation.forms.runs import JudgingForm, SweepForm
from translation.evaluation.views import campaigns, rating, runs

REVIEW = {"is_review": True}

rate = [
    path("", rating.rate, name="rate"),
    path("<int:campaign_id>/", rating.sheet, name="rating-sheet"),
    path("<int:campaign_id>/<int:number>/", rating.sheet, name="rating-sheet"),
    path("<int:campaign_id>/review/", rating.sheet, REVIEW, name="review-sheet"),
    path("<int:campaign_id>/review/<int:number>/", rating.sheet, REVIEW, name="review-sheet"),
]

campaign = [
    path("", campaigns.campaign, name="campaign"),
    path("remarks/", campaigns.remarks, name="remarks"),
    path("import/", campaigns.import_ratings, name="import-ratings"),
    path("<slug:sheet>.<slug:suffix>", campaigns.export, name="export-ratings"),
    path("close/", campaigns.set_closed, {"is_closed": True}, name="close-campaign"),
    path("reopen/", campaigns.set_closed, {"is_closed": False}, name="reopen-campaign"),
    path("delete/", campaigns.delete, name="delete-campaign"),
]

quality: list[URLPattern | URLResolver] = [
    path("campaigns/", campaigns.campaigns, name="campaigns"),
    path("campaigns/new/", campaigns.new_campaign, name="new-campaign"),
    path("campaigns/<int:campaign_id>/", include(campaign)),
    path("lead/<int:draft_id>/", campaigns.lead, name="make-lead"),
    path("client/", runs.client, name="client"),
    path("client/estimate/", runs.estimate, {"form_class": JudgingForm}, name="estimate-client"),
    path("metrics/", runs.metrics, name="metrics"),
    path("metrics/references/", runs.add_reference, name="add-reference"),
    path("sweep/", runs.sweep, name="sweep"),
    path("sweep/estimate/", runs.estimate, {"form_class": SweepForm}, name="estimate-sweep"),
    path("sweep/adopt/<int:size>/", runs.adopt_size, name="adopt-size"),
]

urlpatterns = [path("rate/", include(rate)), path("quality/", include(quality))]
