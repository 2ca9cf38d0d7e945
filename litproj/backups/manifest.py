"""What a backup says about itself. Every later release must be able to read this.

A backup is a ZIP of the manifest, the secret key, and a member for each table. Each line of a
table's member is a JSON array of rows.
"""

from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from litproj.datadir import KEY_FILE
from litproj.schema import Migration

FORMAT = 1
MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Manifest:
    format: int
    version: str
    created: str
    migrations: list[Migration]
    """They define the tables, so no release needs to know another's models."""
    columns: dict[str, list[str]]
    rows: dict[str, int]


def member_for(table: str) -> str:
    return f"tables/{table}.jsonl"


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return {MANIFEST, KEY_FILE} <= set(archive.namelist())
    except BadZipFile:
        return False
