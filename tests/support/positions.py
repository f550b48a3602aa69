"""Opens a position that a test has staged on the rules as a game in the real window."""

import msgspec
from msgspec.structs import replace

from companion.engine.packs import read_pack
from companion.engine.rules import Setup
from companion.engine.session import Session


def open_position(kiosk, game, staged, **setup):
    """Start `game` in the driver `kiosk` at the state of the `Staged` game `staged`, and return the driver."""
    fresh = Session.new(game, Setup(staged.players, **setup), read_pack(game), "seed")
    entry = fresh.journal.now
    snapshot = replace(entry.move.snapshot, state=msgspec.Raw(msgspec.json.encode(staged.state)))
    session = Session(game, fresh.header, [replace(entry, move=replace(entry.move, events=(), snapshot=snapshot))])
    kiosk.window.give(lambda: kiosk.kiosk.play(session))
    kiosk.wait()
    return kiosk


def get_primary_key(kiosk):
    """Return the key of the primary button, or None if the screen has none."""
    return next((target.key for target in kiosk.kiosk.controls.targets if target.primary), None)
