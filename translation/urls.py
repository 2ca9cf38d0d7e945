from django.urls import path

from translation.evaluation.views import rate
from translation.views import settings

urlpatterns = [
    path("rate/", rate, name="rate"),
    path("settings/", settings.settings, name="settings"),
    path("members/", settings.members, name="members"),
    path("members/<int:membership_id>/remove/", settings.remove_member, name="remove-member"),
]
