"""Reads what has been decided, once for a batch of passages."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from django.db.models import Exists, OuterRef

from glossary.models import Decision, Entry, Mention, TermPair
from glossary.proofreading.correction import Rule
from glossary.proofreading.sightings import Spelling


class Rulebook:
    def __init__(self, entry_ids: Iterable[int]) -> None:
        self._entry_ids = entry_ids
        self._decisions: defaultdict[int, list[tuple[range, Rule]]] = defaultdict(list)
        listed: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
        pairs = TermPair.objects.filter(entry__in=entry_ids).exclude(rule="")
        for entry, listing, rendering in pairs.values_list("entry", "rule", "rendering"):
            listed[entry, listing].add(rendering)

        decisions = Decision.objects.filter(entry__in=entry_ids, undone=None).order_by("-pk")
        for entry, wanted, first, last, kind, gender in decisions.values_list(
            "entry", "rendering", "first_chapter", "last_chapter",
            "entry__term__kind", "entry__term__gender",
        ):  # fmt: skip
            allowed = frozenset(listed.get((entry, TermPair.Rule.ALLOWED), ()))
            rule = Rule(f"{entry}={wanted}", wanted, allowed, kind=kind, gender=gender)
            self._decisions[entry].append((range(first or 0, (last or 2**31) + 1), rule))
        self._undecided = {
            entry: Rule(forbidden=frozenset(renderings))
            for (entry, listing), renderings in listed.items()
            if listing == TermPair.Rule.FORBIDDEN
        }

    def rule(self, entry: int, chapter: int) -> Rule:
        for chapters, rule in self._decisions.get(entry, ()):
            if chapter in chapters:
                return rule
        return self._undecided.get(entry, _NO_RULE)

    @cached_property
    def spellings(self) -> defaultdict[int, list[Spelling]]:
        """Every rendering that each entry has been seen with or given."""
        doubted = Mention.objects.filter(pair=OuterRef("pk"), revision=None).exclude(doubt="")
        pairs = TermPair.objects.filter(entry__in=self._entry_ids).order_by("pk")
        rows = list(pairs.values_list("entry", "entry__edition", "rendering", Exists(doubted)))
        owners = _owners({rendering for _, _, rendering, _ in rows})
        found = defaultdict(list)
        for entry, edition, rendering, is_doubted in rows:
            is_shared = bool(owners[edition, rendering] - {entry})
            found[entry].append(Spelling(entry, rendering, is_doubted or is_shared))
        return found


def _owners(renderings: set[str]) -> defaultdict[tuple[int, str], set[int]]:
    """By edition and rendering. All terms count, or a text would depend on the rest of a batch."""
    # Given an edition, SQLite would walk through all of its entries.
    pairs = TermPair.objects.filter(rendering__in=renderings, entry__status__in=Entry.TERMS)
    found = defaultdict(set)
    for edition, rendering, entry in pairs.values_list("entry__edition", "rendering", "entry"):
        found[edition, rendering].add(entry)
    return found


_NO_RULE = Rule()
