"""Runs the model server until it is interrupted. It prints its address; /stats has its counts."""

import argparse
import threading
from contextlib import suppress
from pathlib import Path

from tests.servers import casts
from tests.servers.faults import FAULTS
from tests.servers.replay import Replay
from tests.servers.roles import Roles, naming_share
from tests.servers.server import ModelServer


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.servers", description=__doc__)
    text = parser.add_mutually_exclusive_group(required=True)
    text.add_argument("--wmt23", type=Path, metavar="FOLDER")
    text.add_argument("--red-chamber", type=Path, metavar="FOLDER")
    text.add_argument("--source", type=Path, metavar="FILE")
    parser.add_argument("--draft", action="append", default=[], metavar="MODEL=FILE")
    parser.add_argument("--aligned", action="store_true", help="line N translates line N")
    parser.add_argument("--to", default="en")
    parser.add_argument("--naming-share", type=float, default=0.5)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--latency", type=float, default=0.0, metavar="SECONDS")
    parser.add_argument("--key")
    parser.add_argument("--fault", choices=FAULTS, help="spoil every call")
    return parser.parse_args()


def cast(arguments):
    if arguments.wmt23:
        return casts.wmt23(arguments.wmt23)
    if arguments.red_chamber:
        return casts.red_chamber(arguments.red_chamber, arguments.naming_share)
    replay = Replay.of_lines if arguments.aligned else Replay.of_book
    source = arguments.source.read_text("utf-8")
    translators = {
        model: replay(source, Path(path).read_text("utf-8"), arguments.to)
        for model, path in (draft.split("=", 1) for draft in arguments.draft)
    }
    return Roles(translators, naming_share(arguments.naming_share))


def main():
    arguments = parse_arguments()
    server = ModelServer(
        cast(arguments), latency=arguments.latency, key=arguments.key, port=arguments.port
    )
    if arguments.fault:
        server.inject(arguments.fault, times=None)
    with server, suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main()
