from django.contrib.auth import views as auth
from django.urls import URLPattern, URLResolver, include, path, reverse_lazy

from litproj.views import (
    accounts,
    chapters,
    dashboard,
    exports,
    files,
    health,
    novels,
    previews,
    quality,
    runs,
    tokens,
)
from translation.views import language_models, members

edition: list[URLPattern | URLResolver] = [
    path("", dashboard.dashboard, name="dashboard"),
    path("export/", exports.export, name="export"),
    path("export/novel/", exports.export_novel, name="export-novel"),
    path("export/glossary/", exports.export_glossary, name="export-glossary"),
    path("export/imprint/", exports.save_imprint, name="imprint"),
    path("export/cover/", exports.cover, name="cover"),
    path("files/", files.add_files, name="files"),
    path("files/xliff/", files.return_xliff, name="return-xliff"),
    path("files/glossaries/copy/", files.copy_terms, name="copy-terms"),
    path("files/glossaries/<int:import_id>/undo/", files.undo_glossary, name="undo-glossary"),
    path("editions/", files.add_edition, name="add-edition"),
    path("chapters/", chapters.chapters, name="chapters"),
    path("chapters/assign/", chapters.assign, name="assign"),
    path("run/", runs.new_run, name="run"),
    path("run/estimate/", runs.estimate, name="estimate"),
    path("run/progress/", runs.watch, name="progress"),
    path("runs/<int:run_id>/pause/", runs.pause, name="pause-run"),
    path("runs/<int:run_id>/resume/", runs.resume, name="resume-run"),
    path("runs/<int:run_id>/cancel/", runs.cancel, name="cancel-run"),
    path("runs/<int:run_id>/retry/", runs.retry, name="retry-run"),
    path("quality/", quality.quality, name="quality"),
    path("quality/report.html", quality.download, name="download-quality"),
    path("", include("glossary.urls")),
    path("", include("translation.urls")),
]

upload = [
    path("", previews.show, name="preview-upload"),
    path("confirm/", previews.confirm, name="confirm-upload"),
    path("discard/", previews.discard, name="discard-upload"),
    path("overrule/", previews.overrule, name="overrule-decision"),
    path("<int:row_id>/split/", previews.split, name="split-chapter"),
    path("<int:row_id>/join/", previews.join, name="join-chapter"),
    path("<int:row_id>/drop/", previews.drop, name="drop-chapter"),
    path("<int:row_id>/pair/", previews.pair, name="pair-chapter"),
]

choose_password = auth.PasswordResetConfirmView.as_view(
    post_reset_login=True, success_url=reverse_lazy("novels")
)

handler500 = "litproj.views.failures.server_error"

urlpatterns = [
    path("", novels.novels, name="novels"),
    path("new/", files.new_novel, name="new-novel"),
    path("uploads/<uuid:preview_id>/", include(upload)),
    path("novels/<slug:slug>/", novels.novel, name="novel"),
    path("novels/<slug:slug>/<str:language>/", include(edition)),
    path("models/", language_models.models, name="models"),
    path("models/new/", language_models.edit_model, name="new-model"),
    path("models/<int:model_id>/", language_models.edit_model, name="model"),
    path("models/<int:model_id>/test/", language_models.try_model, name="test-model"),
    path("api/", include("litproj.api.urls")),
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke-token"),
    path("accounts/", accounts.accounts, name="accounts"),
    path("accounts/<int:user_id>/reset/", accounts.reset_password, name="reset-password"),
    path("join/<str:secret>/", members.join, name="join"),
    path("password/", accounts.ChangePassword.as_view(), name="change-password"),
    path("setup/<str:token>/", accounts.setup, name="setup"),
    path("password/<uidb64>/<token>/", choose_password, name="choose-password"),
    path("health", health.health, name="health"),  # A monitor would take a redirect for good news.
    path("health/", health.health, name="health"),
    path("login/", auth.LoginView.as_view(), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
]
