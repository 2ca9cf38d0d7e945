from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client

from litproj.accounts import password_path
from litproj.web import throttling

PASSWORD = "a long enough password"
HERE, ELSEWHERE = "192.0.2.1", "192.0.2.2"
ADMITTED, WRONG, LOCKED = 302, 200, 429


def sign_in(name="mei", password=PASSWORD, address=HERE, **headers):
    data = {"username": name, "password": password}
    return Client(REMOTE_ADDR=address).post("/login/", data, headers=headers)


@pytest.fixture(autouse=True)
def locked(db):
    users = [User.objects.create_user(name, password=PASSWORD) for name in ("mei", "lin")]
    guesses = [sign_in(password="guess", user_agent=str(n)).status_code for n in range(5)]
    assert guesses == [WRONG] * 4 + [LOCKED]
    return users[0]


def test_even_the_right_password_has_to_wait():
    refusal = sign_in()
    assert (refusal.status_code, refusal["Retry-After"]) == (LOCKED, "900")
    assert "wrong 5 times. Wait 15 minutes" in refusal.text
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert sign_in().status_code == ADMITTED


def test_nobody_else_is_locked_out():
    assert sign_in("lin").status_code == sign_in(address=ELSEWHERE).status_code == ADMITTED


def test_another_spelling_or_a_forwarded_address_is_no_way_round():
    assert sign_in(" ｍｅｉ ").status_code == LOCKED
    assert sign_in(x_forwarded_for=ELSEWHERE).status_code == LOCKED


def test_an_ipv6_network_is_one_client():
    guesses = [sign_in("lin", "guess", f"2001:db8::{n}").status_code for n in range(5)]
    assert guesses[-1] == LOCKED
    assert sign_in("lin", address="2001:db8:0:1::1").status_code == ADMITTED


def test_an_address_cannot_go_on_from_name_to_name(monkeypatch):
    monkeypatch.setattr(throttling, "FAILURES_PER_ADDRESS", 8)
    guesses = [sign_in(f"name{n}", "guess").status_code for n in range(5)]
    assert guesses == [WRONG] * 2 + [LOCKED] * 3
    assert AccessAttempt.objects.count() == 8
    assert "from your network" in sign_in("lin").text
    assert sign_in("lin", address=ELSEWHERE).status_code == ADMITTED
    call_command("unlock", HERE)
    assert sign_in("lin").status_code == ADMITTED


def test_the_old_password_cannot_be_guessed_at_an_open_session(client):
    client.force_login(User.objects.get(username="lin"))
    new = {"new_password1": "a newer secret", "new_password2": "a newer secret"}
    tries = [client.post("/password/", {"old_password": old, **new}) for old in ["guess"] * 5]
    assert [answer.status_code for answer in tries] == [WRONG] * 4 + [LOCKED]
    assert client.post("/password/", {"old_password": PASSWORD, **new}).status_code == LOCKED
    assert User.objects.get(username="lin").check_password(PASSWORD)
    kept = str(list(AccessAttempt.objects.values()))
    assert ("guess" in kept, "secret" in kept) == (False, False)


def test_a_command_unlocks():
    call_command("unlock", "mei")
    assert sign_in().status_code == ADMITTED
    with pytest.raises(CommandError, match="No failed sign-in"):
        call_command("unlock", "mei")


def test_a_link_for_a_new_password_unlocks(locked):
    client = Client(REMOTE_ADDR=HERE)
    form = client.get(password_path(locked)).url
    client.post(form, {"new_password1": "a newer password", "new_password2": "a newer password"})
    assert sign_in(password="a newer password").status_code == ADMITTED


def test_a_guess_is_not_kept():
    assert "guess" not in str(list(AccessAttempt.objects.values()))
