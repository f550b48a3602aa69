"""The phones at the table, as the kiosk uses them. Nothing listens, or is even imported, until the host asks."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from companion.engine.store import SaveFile
from companion.engine.table import Table
from companion.engine.words import Seat
from companion.errors import BadFile, Refused
from ui.kiosk.part import Part
from ui.kiosk.screens.joining import JoiningScreen
from ui.kiosk.screens.peek import PeekSheet
from ui.phones.seats import Register, Seats, sweep
from ui.scenes import scene_for

if TYPE_CHECKING:
    from ui.phones.party import Party
    from ui.phones.server import Server


def _save_of(table: Table) -> Path | None:
    store = table.session.store
    return store.path if isinstance(store, SaveFile) else None


class Phones(Part):
    party: "Party | None" = None
    server: "Server | None" = None
    _table: Table | None = None

    @property
    def seats(self) -> set[Seat]:
        """The seats that are played on phones, awake or not."""
        return self.party.seats.taken if self.party and self.server else set()

    @property
    def urls(self) -> list[str]:
        """The page's URL on each network. The fragment, which a browser never sends, is the kiosk's public key."""
        from ui.phones.addresses import own_addresses, wanted
        from ui.phones.encryption import encode_public_key

        if self.server is None:
            return []
        fragment = encode_public_key(self.server.key)
        return [f"http://{host}:{self.server.port}/#{fragment}" for host in own_addresses(wanted()[0])]

    def start(self) -> None:
        sweep(self.kiosk.shelf.folder)

    def show(self) -> None:
        """Turn phones on for this game, and open the screen on which they join."""
        from ui.phones.addresses import wanted

        self.follow()
        if self._table is None or (save := _save_of(self._table)) is None:
            raise Refused("Phones can join only a game that is being saved.")
        if self.server is None:
            self._listen(self._table, self.party.seats if self.party else Seats(save, Register(wanted()[1])))
        assert self.party
        self.party.seats.keep()
        self.kiosk.open(JoiningScreen(self.kiosk, self.party))

    def turn_off(self) -> None:
        from ui.phones.server import Why

        if self.server:
            self.server.close(Why.PHONES_OFF)
        if self.party:
            self.party.seats.remove()
        self.party = self.server = None

    def follow(self) -> None:
        table = self.kiosk.playing.table if self.kiosk.playing else None
        if table is not self._table:
            self.close()
            self._table = table
            sweep(self.kiosk.shelf.folder)
            if table and (save := _save_of(table)) and (seats := Seats.beside(save, self.kiosk.complain)):
                self._resume(table, seats)
        if self.party:
            self._catch_up(self.party)

    def close(self) -> None:
        party, server, self.party, self.server = self.party, self.server, None, None
        if server:
            server.close()
        if party and party.table.sight.view.outcome:
            party.seats.remove()

    def _catch_up(self, party: "Party") -> None:
        # The game must not move behind a sheet that is about to undo or adjust it.
        top = self.kiosk.top
        live = top is self.kiosk.playing or isinstance(top, PeekSheet | JoiningScreen)
        party.follow(isinstance(top, JoiningScreen), not live, self.kiosk.preferences.north)

    def _resume(self, table: Table, seats: Seats) -> None:
        from ui.phones.party import Party

        try:
            self._listen(table, seats)
        except (Refused, BadFile) as error:
            # A seat that is handed on in the meantime must still lose its token.
            self.party = Party(table, seats)
            self.kiosk.complain(f"{error} The kiosk plays every seat; Use phones tries again.")

    def _listen(self, table: Table, seats: Seats) -> None:
        from ui.phones import pictures
        from ui.phones.addresses import wanted
        from ui.phones.encryption import load_or_create_key
        from ui.phones.party import Party
        from ui.phones.server import Server

        key = load_or_create_key(self.kiosk.home, self.kiosk.complain)
        party, (host, port) = Party(table, seats), (wanted()[0], seats.register.port)
        cover = pictures.jpeg(pictures.cover(scene_for(table.session.game)))
        try:
            self.server = Server((host, port), key, party.welcome, cover, party, self.kiosk.devices.post)
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
            raise Refused(f"Phones cannot be used at {host}:{port}: {cause}.") from error
        self.party, seats.register.port = party, self.server.port
