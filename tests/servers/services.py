"""Real PostgreSQL and Redis servers on loopback, each in a folder that goes when it does."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import psycopg
import pytest
import redis

from tests.servers.waiting import wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _program(name):
    # Debian keeps PostgreSQL's server programs off the PATH.
    folders = [os.environ["PATH"], *sorted(glob("/usr/lib/postgresql/*/bin"), reverse=True)]  # noqa: PTH207
    found = shutil.which(name, path=os.pathsep.join(folders))
    return found or pytest.skip(f"{name} is not installed", allow_module_level=True)


class Service(ExitStack):
    def __init__(self, parent=None):
        super().__init__()
        self._parent = parent

    def __enter__(self):
        folder = TemporaryDirectory(prefix="litproj-service-", dir=self._parent)
        self.folder = Path(self.enter_context(folder))
        self.port = free_port()
        self.prepare()
        self.start()
        self.callback(self.crash)
        return self

    def prepare(self):
        pass


class PostgreSQL(Service):
    # It refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        self._call("initdb", "-U", "litproj", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "-N")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k ''"
        self._call("pg_ctl", "start", "-o", options, "-l", self.folder / "log")

    def crash(self):
        """Stop with no checkpoint, so that the next start has to recover."""
        self._call("pg_ctl", "stop", "-m", "immediate", check=False)

    def is_running(self):
        return self._call("pg_ctl", "status", check=False).returncode == 0

    def url(self, database="postgres"):
        return f"postgresql://litproj@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The address of an empty database."""
        name = f"litproj_{uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _call(self, name, *arguments, check=True):
        command = [_program(name), "-D", self.folder / "data", *arguments]
        return subprocess.run(
            command, user=self.user, cwd=self.folder, check=check, stdout=subprocess.DEVNULL
        )


class Redis(Service):
    """Saves nothing, so a restart loses its queues."""

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        command = [_program("redis-server"), *options]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(self._answers)

    def crash(self):
        self.process.kill()
        self.process.wait()

    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url()) as client:
                return client.ping()
        except redis.ConnectionError:
            return False
