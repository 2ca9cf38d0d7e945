"""Names of the same person or thing: a full name, its short form and forms of address."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from glossary.mining.chinese import morphemes
from glossary.mining.findings import Kind

_SCENE = 300


class Kinship:
    """Finds the fullest name of each term, where the text leaves little doubt."""

    def __init__(
        self,
        kinds: Mapping[str, str],
        genders: Mapping[str, str],
        offsets: Mapping[str, Sequence[int]],
    ) -> None:
        self._kinds = kinds
        self._genders = genders
        self._offsets = offsets

    def full_names(self) -> dict[str, str]:
        """The full name of each term that is a short form or a form of address."""
        fuller: dict[str, list[str]] = defaultdict(list)
        families: dict[str, list[str]] = defaultdict(list)
        for full, kind in self._kinds.items():
            for _, part in morphemes.parts_of(full, self._kinds):
                if self._shortens(part, full):
                    fuller[part].append(full)
            if kind == Kind.person and morphemes.given_name(full) and self._count(full):
                families[morphemes.surname_of(full)].append(full)
        found = {short: full for short, fulls in fuller.items() if (full := self._dominant(fulls))}
        for source in self._kinds:
            title = morphemes.title_of(source)
            if title and title not in morphemes.MARRIED_TITLES and self._count(source):
                bearers = [
                    f for f in families.get(source.removesuffix(title), ()) if f not in found
                ]
                fitting = [full for full in bearers if self._is_address_of(source, full)]
                if len(fitting) == 1:
                    found[source] = fitting[0]
        return {short: found.get(full, full) for short, full in found.items()}

    def _count(self, source: str) -> int:
        return len(self._offsets.get(source, ()))

    def _shortens(self, short: str, full: str) -> bool:
        if not morphemes.is_short_form(short, full):
            return False
        if self._kinds[full] == Kind.person:
            titled = morphemes.title_of(full) and short == morphemes.bare_name(full)
            return self._kinds[short] == Kind.person and (
                bool(titled) or "·" in full or short == morphemes.given_name(full)
            )
        # 青云 is short for 青云宗 only if it is not mostly the name of something else.
        return 2 * self._count(full) >= self._count(short)

    def _dominant(self, fulls: list[str]) -> str:
        best, *rivals = sorted(fulls, key=self._count, reverse=True)
        return "" if rivals and self._count(best) <= 3 * self._count(rivals[0]) else best

    def _is_address_of(self, address: str, full: str) -> bool:
        """Whether the genders agree, and the person is near most uses of the form of address."""
        if not self._genders[address] or self._genders[address] != self._genders[full]:
            return False
        given = morphemes.given_name(full)
        named = self._offsets.get(given if given in self._kinds else full, ())
        scenes = {offset // _SCENE + step for offset in named for step in (-1, 0, 1)}
        near = sum(offset // _SCENE in scenes for offset in self._offsets[address])
        return near >= 0.6 * self._count(address)
