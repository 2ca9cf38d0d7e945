"""What a backup says about itself. Every later release must be able to read this.

A backup is a ZIP of the manifest, the secret key, and a member for each table. Each line of a
table's member is a JSON array of rows.
"""

from dataclasses import dataclass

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
