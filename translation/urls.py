from django.urls import include, path

from translation.views import settings

urlpatterns = [
    path("", include("translation.evaluation.urls")),
    path("settings/", settings.settings, name="settings"),
    path("members/", settings.members, name="members"),
    path("members/<int:membership_id>/remove/", settings.remove_member, name="remove-member"),
]
