"""What real countries, regions and cities are called, from Unicode's CLDR through Babel."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale


def names_of_place(source: str, language: str) -> list[str]:
    """The usual names of a real place, given its name in simplified Chinese."""
    locale = _locale(language)
    names = (
        _city(locale, code) if "/" in code else locale.territories.get(code, "")
        for code in _codes().get(source, ())
    )
    return [name.partition(" (")[0] for name in names if name]


@cache
def _locale(language: str) -> "Locale":
    from babel import Locale

    return Locale(language)


@cache
def _codes() -> dict[str, list[str]]:
    """The territories ("SE") and time zones ("Europe/Vienna") that each Chinese name stands for."""
    chinese = _locale("zh")
    codes = {name: [str(code)] for code, name in chinese.territories.items()}
    for zone in map(str, chinese.time_zones):
        codes.setdefault(_city(chinese, zone), []).append(zone)
    return codes


def _city(locale: "Locale", zone: str) -> str:
    """CLDR leaves a city out where the zone's own name spells it."""
    name: str = locale.time_zones.get(zone, {}).get("city", "")
    return name or zone.rpartition("/")[2].replace("_", " ")
