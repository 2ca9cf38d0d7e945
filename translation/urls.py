from django.urls import include, path

from translation.views import members, settings, source

urlpatterns = [
    path("", include("translation.evaluation.urls")),
    path("settings/", settings.settings, name="settings"),
    path("chapters/<int:number>/source/", source.correct, name="correct-source"),
    path("archive/", settings.archive, name="archive"),
    path("delete/", settings.delete, name="delete"),
    path("members/", members.list_members, name="members"),
    path("members/<int:membership_id>/remove/", members.remove_member, name="remove-member"),
    path("invitations/", members.invite, name="invite"),
    path("invitations/<int:invitation_id>/revoke/", members.revoke, name="revoke"),
]
