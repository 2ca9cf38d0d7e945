"""Answers every flag as a linguist who knew the key would. It runs inside `manage.py shell`."""

import json
from pathlib import Path

from django.contrib.auth.models import User

from glossary.mentions import flags
from glossary.proofreading import editing, passages
from translation.models import Edition


def answer_flags(key_path):
    key = {term["canonical"]: term for term in json.loads(Path(key_path).read_text("utf-8"))}
    edition, linguist = Edition.objects.get(), User.objects.create(username="linguist")
    while mention := flags(edition).first():
        [passage] = passages.load(edition, edition.chunks.filter(pk=mention.chunk_id))
        outcome = passage.corrected()
        flag = outcome.flags[0]
        term, start = key.get(flag.rule.wanted, {}), flag.span[0]
        is_ordinary = any(
            outcome.base.startswith(phrase, start) for phrase in term.get("ordinary", ())
        )
        spellings = [*term.get("variants", ()), *term.get("doubtful", ())]
        accept = flag.sighting.rendering in spellings and not is_ordinary
        seen = passage.chunk.head.number
        editing.settle_flag(edition, mention.chunk_id, seen, start, accept, linguist)
