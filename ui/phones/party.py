"""One game's phones, on the kiosk's thread: who is asking for a seat, who holds one, and what each is shown."""

import secrets
import unicodedata
from collections.abc import Hashable
from dataclasses import asdict
from typing import NamedTuple

from companion.engine.events import Told
from companion.engine.inputs import HandOn
from companion.engine.table import Table
from companion.engine.timers import LATE_TAP_SECONDS
from companion.engine.words import LONGEST_NAME, Seat, say
from companion.errors import Refused, RuleFault, Stale
from ui.kiosk.controls import HOLD
from ui.kiosk.guard import DOUBLE_TAP_SECONDS, GUARD
from ui.phones.messages import (
    PING,
    Ask,
    Claim,
    Granted,
    Hello,
    Label,
    Lobby,
    Look,
    Message,
    Pick,
    Refusal,
    Said,
    Welcome,
)
from ui.phones.pages import Pages, badge
from ui.phones.seats import Seats
from ui.phones.server import Link, Why
from ui.scenes import scene_for

DOOR_SHUT = "To join, open Menu on the kiosk and tap Use phones."


class Request(NamedTuple):
    pending_token: str
    name: str


def tidy(name: str) -> str:
    """A name as the kiosk's own keyboard would have given it."""
    words = ("".join(filter(str.isprintable, word)) for word in unicodedata.normalize("NFC", name).split())
    return " ".join(filter(None, words))


class Party:
    """Seats can be asked for only while the kiosk is `inviting`, so nobody outside the room sees even the names."""

    def __init__(self, table: Table, seats: Seats) -> None:
        self.table, self.seats, self.pages = table, seats, Pages(table)
        self.requests: dict[Seat, Request] = {}
        self.inviting = False
        self._shown: dict[Link, Message | None] = {}
        self._moment: Hashable = None

    @property
    def welcome(self) -> Welcome:
        game = self.table.session.game
        palette = asdict(scene_for(game).palette)
        return Welcome(
            self.seats.register.game, game.title, palette, GUARD, HOLD, PING, DOUBLE_TAP_SECONDS, LATE_TAP_SECONDS
        )

    @property
    def awake(self) -> set[Seat | None]:
        return {self.seat_of(link.token) for link in self._shown}

    def seat_of(self, token: str) -> Seat | None:
        return self.seats.held_by(token)

    def hear(self, link: Link, said: Said) -> None:
        seat = self.seat_of(link.token)
        try:
            match said:
                case Hello():
                    link.pending_token = said.pending_token or secrets.token_urlsafe(32)
                    self._shown[link] = None
                    self._deliver_token(link)
                case Ask() if not link.token:
                    self._ask(link, said)
                case Look() if seat is not None:
                    link.send(self.pages.secrets(seat))
                case Claim() if seat is not None and self.pages.content.reacts and not self.pages.paused:
                    self.table.claim(seat)
                case Pick() if seat is not None:
                    # Whoever taps is waiting for their page, so it is sent before the others'.
                    self._shown = {link: self._shown.get(link)} | self._shown
                    self.table.submit(self.pages.reply(seat, said))
        except Refused as error:
            link.send(Refusal("" if isinstance(error, Stale) else str(error)))
            if isinstance(error, RuleFault):
                raise

    def part_with(self, link: Link) -> None:
        """Forget `link`. Its seat request stays open, and may be granted before the browser reconnects."""
        self._shown.pop(link, None)

    def grant(self, seat: Seat) -> None:
        """Give a seat to the phone that is asking for it, with a line in the log before it can see any secret."""
        if seat not in self.requests:
            raise Stale
        token, name = self.requests.pop(seat)
        if name != str(self.table.sight.players[seat]):
            self.table.submit(HandOn(seat, name))
        line = "{name}'s seat moves to another phone." if seat in self.seats.taken else "{name} plays on a phone."
        self.table.remark(Told(say(line, name=name)))
        self.seats.grant(seat, token)
        self.table.handed_on.discard(seat)
        for link in self._shown:
            self._deliver_token(link)

    def decline(self, seat: Seat) -> None:
        if request := self.requests.pop(seat, None):
            for link in self._shown:
                if link.pending_token == request.pending_token:
                    link.send(Refusal("The table did not give you that seat."))

    def take_back(self, seat: Seat) -> None:
        self.seats.revoke({seat})
        self.table.remark(Told(say("{name} plays on the kiosk.", name=str(self.table.sight.players[seat]))))

    def follow(self, inviting: bool, paused: bool, north: int) -> None:
        """Send each phone its page if that has changed, which depends on nothing that is secret."""
        table, sight = self.table, self.table.sight
        gone, table.handed_on = {*table.handed_on, *sight.view.out}, set()
        self.inviting, self.pages.paused, self.pages.north = inviting, paused, north
        self.requests = {seat: request for seat, request in self.requests.items() if inviting and seat not in gone}
        self.seats.revoke(gone)
        timers = [(timer.running, timer.repeats) for timer in table.timers.values()]
        numbers = sight.adjust_number, *(asked.number for asked in sight.asked)
        moment = table.session.journal.now.head, numbers, sight.players, tuple(timers), paused, north
        moved, self._moment, pages = moment != self._moment, moment, {}
        for link, shown in list(self._shown.items()):
            if (seat := self.seat_of(link.token)) is None and link.token:
                del self._shown[link]
                link.close(Why.BAD_TOKEN)
            elif seat is None:
                self._show(link, self._lobby(link))
            elif moved or shown is None:
                if seat not in pages:
                    pages[seat] = self.pages.page(seat)
                self._show(link, pages[seat])

    def _deliver_token(self, link: Link) -> None:
        """Seat `link` if it has no token and its browser's request has been granted."""
        if not link.token and self.seat_of(link.pending_token) is not None:
            link.token = link.pending_token
            link.send(Granted(link.token))
            self._shown[link] = None

    def _show(self, link: Link, message: Message) -> None:
        if message != self._shown[link]:
            self._shown[link] = message
            link.send(message)

    def _lobby(self, link: Link) -> Lobby:
        if not self.inviting:
            return Lobby(DOOR_SHUT)
        sight, taken = self.table.sight, self.seats.taken
        for seat, request in self.requests.items():
            if request.pending_token == link.pending_token:
                asked = Label(request.name, badge(sight.players[seat]))
                return Lobby("Now confirm your seat on the kiosk.", asked=asked)
        seats = tuple(
            (seat, Label(str(player), badge(player), "has a phone" * (seat in taken), seat in taken))
            for seat, player in enumerate(sight.players)
            if seat not in sight.view.out
        )
        return Lobby("Type your name, then pick your seat.", seats, longest_name=LONGEST_NAME)

    def _ask(self, link: Link, ask: Ask) -> None:
        sight, name = self.table.sight, tidy(ask.name)
        self._withdraw(link)
        if ask.seat is None:
            return
        if not self.inviting:
            raise Refused(DOOR_SHUT)
        if ask.seat not in range(len(sight.players)) or ask.seat in sight.view.out:
            raise Refused("There is no such seat.")
        if len(name) > LONGEST_NAME:
            raise Refused(f"A name has at most {LONGEST_NAME} letters.")
        if ask.seat in self.requests:
            raise Refused("Another phone is asking for that seat. Say so, if it is yours.")
        self.requests[ask.seat] = Request(link.pending_token, name or str(sight.players[ask.seat]))

    def _withdraw(self, link: Link) -> None:
        self.requests = {
            seat: request for seat, request in self.requests.items() if request.pending_token != link.pending_token
        }
