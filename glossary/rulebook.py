"""Reads what has been decided, once for a batch of passages."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from glossary.models import Decision, TermPair
from glossary.proofreading.correction import Rule


class Rulebook:
    def __init__(self, entry_ids: Collection[int]) -> None:
        self._entry_ids = entry_ids
        self._decisions: defaultdict[int, list[tuple[range, Rule]]] = defaultdict(list)
        listed: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
        pairs = TermPair.objects.filter(entry__in=entry_ids).exclude(rule="")
        for entry, listing, rendering in pairs.values_list("entry", "rule", "rendering"):
            listed[entry, listing].add(rendering)

        decisions = Decision.objects.filter(entry__in=entry_ids, undone=None).order_by("-pk")
        for pk, entry, wanted, first, last, kind, gender in decisions.values_list(
            "pk", "entry", "rendering", "first_chapter", "last_chapter",
            "entry__term__kind", "entry__term__gender",
        ):  # fmt: skip
            allowed = frozenset(listed.get((entry, TermPair.Rule.ALLOWED), ()))
            rule = Rule(pk, wanted, allowed, kind=kind, gender=gender)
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
    def spellings(self) -> dict[int, list[str]]:
        """Every rendering that each entry has been seen with or given."""
        found = defaultdict(list)
        pairs = TermPair.objects.filter(entry__in=self._entry_ids).order_by("pk")
        for entry, rendering in pairs.values_list("entry", "rendering"):
            found[entry].append(rendering)
        return found


_NO_RULE = Rule()
