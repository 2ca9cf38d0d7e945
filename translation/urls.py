from django.urls import include, path

from translation.views import members, settings

urlpatterns = [
    path("", include("translation.evaluation.urls")),
    path("settings/", settings.settings, name="settings"),
    path("archive/", settings.archive, name="archive"),
    path("delete/", settings.delete, name="delete"),
    path("members/", members.list_members, name="members"),
    path("members/<int:membership_id>/remove/", members.remove_member, name="remove-member"),
    path("invitations/", members.invite, name="invite"),
    path("invitations/<int:invitation_id>/revoke/", members.revoke, name="revoke"),
]
