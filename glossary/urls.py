from django.urls import path

from glossary.views import reader, review

urlpatterns = [
    path("terms/", review.terms, name="terms"),
    path("terms/<int:entry_id>/mentions/", review.mentions, name="mentions"),
    path("terms/<int:entry_id>/decide/", review.decide, name="decide"),
    path("terms/<int:entry_id>/rule/", review.set_rule, name="set-rule"),
    path("terms/<int:entry_id>/describe/", review.describe, name="describe"),
    path("decisions/<int:decision_id>/undo/", review.undo, name="undo"),
    path("chapters/<int:number>/", reader.chapter, name="chapter"),
    path("flags/", reader.flagged, name="flags"),
    path("flags/checks/", reader.failed_checks, name="checks"),
    path("passages/<int:chunk_id>/", reader.passage, name="passage"),
    path("passages/<int:chunk_id>/edit/", reader.edit, name="edit-passage"),
    path("passages/<int:chunk_id>/settle/", reader.settle, name="settle"),
]
