import logging

import pytest
from django.conf import settings

from litproj import logs
from litproj.accounts import add_user, password_path, setup_token
from litproj.tokens import issue
from tests.servers.installation import Installation


def record(message):
    return logging.makeLogRecord({"msg": message})


def test_no_secret_reaches_the_log(db):
    link = password_path(user := add_user("mei"))
    secrets = {
        f"/setup/{setup_token()}/": "/setup/***/",
        link: link.rsplit("/", 2)[0] + "/***/",
        "/join/Ab3-_Ab3-_Ab3-_Ab3-_Ab/": "/join/***/",
        issue(user, "test"): "litproj_***",
        "redis://:p@ss@queue:6379/0": "redis://:***@queue:6379/0",
        settings.SECRET_KEY: "***",
    }
    for secret, shown in secrets.items():
        assert logs.DiscreetFormatter().format(record(f"At {secret}.")) == f"At {shown}."


@pytest.mark.parametrize("text", ["/novels/a/en/terms/", "litproj_preview", "http://host:80/a@b"])
def test_other_text_is_left_alone(text):
    assert logs.DiscreetFormatter().format(record(text)) == text


def test_processes_share_a_log_that_stays_small(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "MAX_BYTES", 100)
    path = tmp_path / "litproj.log"
    handlers = [logs.SharedFileHandler(path), logs.SharedFileHandler(path)]
    for number in range(100, 200):
        handlers[number % 2].handle(record(number))
    older, newer = tmp_path / "litproj.log.1", path
    assert set(tmp_path.iterdir()) == {older, newer}
    assert (older.read_text() + newer.read_text()).split() == list(map(str, range(152, 200)))
    assert not path.stat().st_mode & 0o077


def test_a_log_that_cannot_be_written_goes_to_stderr(tmp_path, capsys):
    logs.SharedFileHandler(tmp_path).handle(record("Job 7 failed"))
    assert capsys.readouterr().err == "Job 7 failed\n"


def test_a_container_logs_to_stderr(tmp_path):
    litproj = Installation(tmp_path, LITPROJ_LOG="stderr", LITPROJ_LOG_LEVEL="info")
    script = "import logging; logging.getLogger('translation.jobs').info('Job 7')"
    with litproj.start("shell", "--no-imports", "--command", script) as process:
        assert "Job 7" in process.communicate()[1]
    assert not (tmp_path / "litproj.log").exists()
