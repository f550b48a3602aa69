"""The frequency of the mains, at twice which lamps flicker."""

from pathlib import Path

from companion.settings import Settings

LOCALTIME = Path("/etc/localtime")

_60_HZ_ZONES = (
    *("America/", "Canada/", "US/", "Mexico/", "Brazil/", "Atlantic/Bermuda", "Pacific/Honolulu", "Pacific/Guam"),
    *("Asia/Manila", "Asia/Riyadh", "Asia/Seoul", "Asia/Taipei"),
)
_50_HZ_AMERICAN_ZONES = tuple(
    f"America/{name}"
    for name in (
        *("Argentina/", "Asuncion", "Barbados", "Cayenne", "Guadeloupe", "Jamaica", "La_Paz", "Martinique"),
        *("Montevideo", "Nuuk", "Punta_Arenas", "Santiago"),
    )
)


def get_mains_hz(settings: Settings) -> int:
    """Return `settings.mains_hz` or, for "auto", the usual frequency in the system's time zone."""
    if settings.mains_hz != "auto":
        return int(settings.mains_hz)
    zone = LOCALTIME.resolve().as_posix().partition("zoneinfo/")[2]
    return 60 if zone.startswith(_60_HZ_ZONES) and not zone.startswith(_50_HZ_AMERICAN_ZONES) else 50
