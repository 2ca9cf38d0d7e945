"""Times backup and restore through both databases, on a novel of 1,000 chapters.

    python -m tests.benchmarks.backups FOLDER

The novel is imported into FOLDER the first time, which takes some minutes. Take the figures
for memory from a later run, as a child process inherits its parent's peak.
"""

import os
import sys
import time
from pathlib import Path

from tests.benchmarks import long_novel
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
    with long_novel.installed(folder) as laptop, PostgreSQL() as postgresql:
        scratch = laptop.folder.parent
        file = scratch / "backup.zip"
        server = Installation(scratch / "server", postgresql.new_database())
        measure(laptop, "backup", file)
        measure(server, "restore", file)
        measure(server, "backup", file)
        measure(Installation(scratch / "home"), "restore", file)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
