"""Times backup and restore through both databases, on a novel of 1,000 chapters.

    python -m tests.benchmarks.backups FOLDER

The novel is imported into FOLDER the first time, which takes some minutes.
"""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.pages import build
from tests.servers.installation import Installation
from tests.servers.services import PostgreSQL


def measure(litproj, command, file):
    started = time.perf_counter()
    with litproj.start(command, file) as process:
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, process.stderr.read()
        rows = process.stdout.read().split()[1]
    print(
        f"{command:8}{'PostgreSQL' if litproj.database else 'SQLite':11}{rows} rows, "
        f"{file.stat().st_size / 1e6:.0f} MB: {time.perf_counter() - started:.1f} s, "
        f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss / 1000:.0f} MB of memory"
    )


def main(folder):
    if not (folder / "litproj.sqlite3").exists():
        build(Installation(folder))
    with TemporaryDirectory() as name, PostgreSQL() as postgresql:
        scratch = Path(name)
        file = scratch / "backup.zip"
        server = Installation(scratch / "server", postgresql.new_database())
        measure(Installation(folder), "backup", file)
        measure(server, "restore", file)
        measure(server, "backup", file)
        measure(Installation(scratch / "laptop"), "restore", file)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
