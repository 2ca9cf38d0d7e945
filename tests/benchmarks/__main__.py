"""Prints the tables of docs/performance.md. All parts take about half an hour on two cores.

python -m tests.benchmarks [PART]...
"""

import argparse
import timeit
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import crowd, loop, pages, stages, workers

PARTS = {
    "loop": lambda novel: loop.main(),
    "stages": lambda novel: stages.main(),
    "pages": pages.main,
    "crowd": crowd.main,
    "workers": lambda novel: workers.main(),
}


def yardstick():
    """A shared machine's own speed can halve from one minute to the next."""
    return f"{1000 * min(timeit.repeat('sum(i * i for i in range(100_000))', number=1)):.1f} ms"


parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the long novel, to use again")
arguments = parser.parse_args()
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"there is no part called {unknown.pop()}")
with TemporaryDirectory() as scratch:
    for name in arguments.parts or PARTS:
        print(f"\n## {name}\n\nYardstick before: {yardstick()}\n", flush=True)
        PARTS[name](arguments.keep or Path(scratch))
        print(f"Yardstick after: {yardstick()}")
