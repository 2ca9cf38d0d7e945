import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest
from django.core.management import CommandError, call_command
from django.http import HttpResponse
from django.test import RequestFactory

from litproj.web.proxy import behind_proxy, proxy_networks, public_host
from tests.servers.installation import Installation
from tests.servers.services import free_port
from tests.servers.waiting import wait_until

MANUAL = Path(__file__).parents[3] / "docs" / "deployment.md"
PASSWORD = "a long enough password"


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("", ""),
        ("https://Books.example.org/", "books.example.org"),
        ("https://books.example.org:443", "books.example.org"),
        ("https://[::1]:4430", "[::1]:4430"),
    ],
)
def test_the_public_host_is_spelt_as_browsers_spell_it(url, host):
    assert public_host(url) == host


@pytest.mark.parametrize("url", ["example.org", "http://example.org", "https://example.org/books"])
def test_an_address_that_cannot_work_is_refused(url):
    with pytest.raises(SystemExit, match="LITPROJ_URL"):
        public_host(url)


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.9, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
        ("10.0.0.1", "10.0.0.7", "10.0.0.7"),
        ("::ffff:10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("", "192.0.2.1", "192.0.2.1"),
        ("192.0.2.1", "198.51.100.9", "192.0.2.1"),
    ],
)
def test_only_a_known_proxy_is_believed(settings, peer, forwarded, client):
    settings.PUBLIC_HOST, settings.PROXIES = "example.org", proxy_networks(["10.0.0.0/24"])
    request = RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    behind_proxy(lambda request: HttpResponse())(request)
    assert request.META["REMOTE_ADDR"] == client


def test_without_the_setting_no_forwarded_header_counts(client, db):
    request = client.get("/login/", headers={"X-Forwarded-Proto": "https"}).wsgi_request
    assert not request.is_secure()


def test_the_checks_name_the_setting_that_is_missing():
    with pytest.raises(CommandError, match="LITPROJ_URL is not set"):
        call_command("check", "--deploy", "--tag", "security", "--fail-level", "WARNING")


def test_one_setting_makes_djangos_checks_clean(tmp_path):
    litproj = Installation(tmp_path, LITPROJ_URL="https://books.example.org")
    assert "no issues (0 silenced)" in litproj("check", "--deploy", "--fail-level", "WARNING")


@contextmanager
def nginx(folder, port, upstream):
    """Runs the manual's `location` block, and gives a TLS context that trusts it."""
    program = shutil.which("nginx") or pytest.skip("nginx is not installed")
    certify = "req -x509 -newkey rsa:2048 -nodes -keyout key -out certificate -subj /CN=test"
    command = ["openssl", *certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    location = re.search(r"location / \{.*?\}", MANUAL.read_text("utf-8"), re.DOTALL)[0]
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid pid; events {{}}
        http {{
            access_log off; {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{
                listen 127.0.0.1:{port} ssl; ssl_certificate certificate; ssl_certificate_key key;
                {location.replace("http://127.0.0.1:8000", upstream)}
            }}
        }}""")

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "log"]) as process:
        try:
            wait_until(listens, 20)
            yield ssl.create_default_context(cafile=folder / "certificate")
        finally:
            process.terminate()


def test_a_team_works_behind_nginx(tmp_path):
    port = free_port()
    site = f"https://127.0.0.1:{port}"
    litproj = Installation(tmp_path / "data", LITPROJ_URL=site)
    path = litproj("add_user", "mei", "--admin").split()[-1].removeprefix(site)

    with litproj.serving("--demo", "--no-worker") as inner, nginx(tmp_path, port, inner) as tls:

        def visitor(address):
            transport = httpx2.HTTPTransport(verify=tls, local_address=address)
            return httpx2.Client(base_url=site, transport=transport, follow_redirects=True)

        def submit(client, address, origin=site, headers=None, **data):
            address = client.get(address).url if address.startswith("/") else address
            data["csrfmiddlewaretoken"] = client.cookies["csrftoken"]
            return client.post(address, data=data, headers={"Origin": origin, **(headers or {})})

        mei = visitor("127.0.0.2")
        home = submit(mei, path, new_password1=PASSWORD, new_password2=PASSWORD)
        assert (home.url, "Bad Debts" in home.text) == (f"{site}/", True)
        assert [cookie.secure for cookie in mei.cookies.jar] == [True, True]
        assert "max-age" in home.headers["Strict-Transport-Security"]

        invite = f"{site}/novels/demo/en/invitations/"
        assert submit(mei, invite, "https://example.org", role="translator").status_code == 403
        link = re.search(rf"{site}(/join/[\w-]+/)", submit(mei, invite, role="translator").text)[1]
        account = {"username": "lin", "password1": PASSWORD, "password2": PASSWORD}
        assert "Bad Debts" in submit(visitor("127.0.0.3"), link, **account).text

        guesser = visitor("127.0.0.4")
        for number in range(5):
            claim = {"X-Forwarded-For": f"192.0.2.{number}"}
            guess = submit(guesser, "/login/", headers=claim, username="mei", password="guess")
        assert guess.status_code == 429
        assert submit(visitor("127.0.0.2"), "/login/", username="mei", password=PASSWORD).is_success

        direct = visitor("127.0.0.5")
        assert direct.get(f"{inner}/login/").url == f"{site}/login/"
        assert not direct.get(f"{inner}/health/?only=database").history
        posing = direct.get(f"{inner}/login/", headers={"X-Forwarded-Proto": "https"})
        assert (posing.status_code, "LITPROJ_PROXIES" in posing.text) == (400, True)
