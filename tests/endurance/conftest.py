import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.servers import diary
from tests.servers.server import ModelServer
from tests.servers.services import PostgreSQL, Redis


@pytest.fixture
def server():
    with ModelServer(diary.roles(), latency=0.3) as running:
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture
def postgresql():
    """Not the one that other tests share, as these crash it."""
    with PostgreSQL() as running:
        yield running


class Disk:
    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def full(self):
        ballast = self.folder / "ballast"
        with ballast.open("wb", buffering=0) as file, suppress(OSError):
            while True:
                file.write(bytes(2**16))
        try:
            yield
        finally:
            ballast.unlink()


@pytest.fixture
def disk():
    """A small file system of the test's own."""
    if not shutil.which("mount"):
        pytest.skip("there is no mount command to make a small disk with")
    with TemporaryDirectory(prefix="litproj-disk-") as folder:
        command = ["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", folder]
        mounted = subprocess.run(command, capture_output=True, text=True)
        if mounted.returncode:
            pytest.skip(f"a small disk cannot be mounted: {mounted.stderr.strip()}")
        try:
            yield Disk(Path(folder))
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)
