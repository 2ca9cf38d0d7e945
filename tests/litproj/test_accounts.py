import re

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from litproj.accounts import add_user, password_path, setup_token
from litproj.tokens import issue, owner_of

pytestmark = pytest.mark.django_db

PASSWORD = "a long enough password"


def choose_password(client, path):
    data = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    form = client.get(path, follow=True)
    client.post(form.request["PATH_INFO"], data)


def test_the_defaults_are_safe():
    assert not settings.DEBUG
    assert len(settings.SECRET_KEY) >= 50
    assert not (settings.DATA_DIR / "secret-key").stat().st_mode & 0o077


def test_the_setup_link_creates_one_administrator(client):
    link, data = f"/setup/{setup_token()}/", {"password1": PASSWORD, "password2": PASSWORD}
    assert client.get("/setup/guess/").status_code == 404
    client.post(link, {"username": "mei", **data})
    assert Client().post(link, {"username": "eve", **data}).status_code == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("mei", True)]


def test_a_new_account_has_no_password_until_its_link_is_used(client):
    user = add_user("mei")
    path = password_path(user)
    assert not user.has_usable_password()
    choose_password(client, path)
    assert Client().login(username="mei", password=PASSWORD)
    assert "has been used" in Client().get(path, follow=True).text


def test_a_reset_ends_the_old_password_with_its_sessions_and_tokens(admin_client):
    user, session = User.objects.create_user("mei", password="the old password"), Client()
    session.force_login(user)
    token = issue(user, "script")
    page = admin_client.post(f"/accounts/{user.pk}/reset/").text
    assert session.get("/").status_code == 302
    assert owner_of(token) is None
    choose_password(session, re.search(r"testserver(/password/\S+/)<", page)[1])
    assert session.get("/").status_code == 200


def test_a_sign_in_clears_away_expired_sessions(client):
    Session.objects.create(session_key="lapsed", expire_date=timezone.now())
    client.force_login(add_user("mei"))
    assert Session.objects.get().session_key == client.session.session_key


def test_users_change_their_own_password(client):
    client.force_login(User.objects.create_user("mei", password="the old password"))
    new = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    client.post("/password/", {"old_password": "the old password", **new})
    assert Client().login(username="mei", password=PASSWORD)
