"""preferences.json: what is chosen on the screen and remembered for next time."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.devices import CameraBinding, CameraRole, Region
from companion.documents import read_json_file, update_json_file
from companion.engine.rules import Setup
from companion.engine.words import LONGEST_NAME
from companion.lenient import match_keyword

FILE = "preferences.json"
DESCRIPTION = "preferences file"
CAMERA_KEYWORDS = ("auto", "off", "same", "pi", "usb", *(f"usb:{index}" for index in range(10)))


class Preferences(Struct, frozen=True):
    """`north` is in quarter turns clockwise, `names` are by colour, and `setups` are each game's last.

    `own_dice` names, as "game/die", the dice that are read by their lessons. `newcomer` holds from when there is no
    file until the guide has been shown; a file from before there was a guide lacks it. `sound_output` is the name
    of the chosen output, or empty for automatic selection.
    """

    camera: str = "auto"
    board_camera: str = "same"
    camera_bindings: dict[CameraRole, CameraBinding] = {}
    tray: Region = Region()
    north: Annotated[int, Meta(ge=0, le=3)] = 0
    names: dict[int, Annotated[str, Meta(max_length=LONGEST_NAME)]] = {}
    setups: dict[str, Setup] = {}
    own_dice: frozenset[str] = frozenset()
    volume: Annotated[int, Meta(ge=1, le=5)] = 4
    muted: bool = False
    sound_output: str = ""
    newcomer: bool = False

    @property
    def loudness(self) -> float:
        # Squared, so that the steps sound even.
        return 0.0 if self.muted else (self.volume / 5) ** 2

    def save(self, data_directory: Path, previous: "Preferences | None" = None) -> None:
        """Write the values that differ from `previous`, by default those in the file, and keep the rest of it."""
        previous = previous or read_preferences(data_directory, lambda warning: None)
        update_json_file(data_directory / FILE, previous, self, DESCRIPTION)


def read_preferences(data_directory: Path, report_warning: Callable[[str], None]) -> Preferences:
    """Return the valid preferences, with defaults for the rest."""
    if not os.path.lexists(data_directory / FILE):
        return Preferences(newcomer=True)
    preferences = read_json_file(data_directory / FILE, Preferences, DESCRIPTION, report_warning)
    return replace(
        preferences,
        camera=match_keyword(preferences.camera, CAMERA_KEYWORDS),
        board_camera=match_keyword(preferences.board_camera, CAMERA_KEYWORDS),
    )
