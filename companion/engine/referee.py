"""Applies answers to copies of a state, and draws from the decks that the kiosk holds."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, repeat
from typing import Any

import msgspec

from companion.engine.chance import pick
from companion.engine.events import Event
from companion.engine.inputs import By
from companion.engine.journal import Header, Move, Snapshot
from companion.engine.prompts import CARDBOARD, Answer, Choose, Die, Draw, Option, Prompt, Roll
from companion.engine.rules import Game
from companion.errors import Refused, RuleFault

DRAW = "draw for me"


@contextmanager
def guarded() -> Iterator[None]:
    """Turn a mistake in a game's rules into something that the table can be told."""
    try:
        yield
    except Refused:
        raise
    except Exception as error:
        logging.getLogger(__name__).exception("A rule failed")
        raise RuleFault from error


class Referee:
    """One game's rules, pack and luck. It holds no game state, so whatever it refuses has changed nothing."""

    def __init__(self, game: Game, header: Header) -> None:
        self.game, self.header = game, header
        self.pack = _unpack(bytes(header.pack), game.pack_type)
        self.rules = game.rules(self.pack)
        self._decoder: msgspec.json.Decoder[Any] = msgspec.json.Decoder(game.state_type)
        self._last_asked: tuple[msgspec.Raw | None, Sequence[Prompt]] = None, ()

    def state(self, snapshot: Snapshot) -> Any:
        """A fresh copy of the state in a snapshot."""
        return self._decoder.decode(snapshot.state)

    def opening(self) -> Move:
        snapshot, events = self._draw_all(self.rules.start(self.header.setup), {})
        return Move(tuple(events), snapshot)

    def questions(self, state: Any) -> list[Prompt]:
        """The open prompts as people meet them: a draw is a choice of outcomes, and never shows its pile."""
        return [
            Choose(key=p.key, text=p.text, seat=p.seat, hint=p.hint, speech=p.speech, options=self._outcomes(p))
            if isinstance(p, Draw)
            else p
            for p in self._prompts(state, _encoded(state))
        ]

    def roll(self, snapshot: Snapshot, roll: Roll, given: tuple[str, ...]) -> tuple[str, ...]:
        """Fill in the faces that are blank; with none given, roll every die."""
        faces, uses = [], snapshot.uses
        for die, face in zip(roll.thrown(len(given or roll.dice)), chain(given, repeat("")), strict=False):
            uses = _used(uses, _source(die))
            faces.append(face or pick(self.header.seed, _source(die), uses[_source(die)] - 1, die.faces))
        return tuple(faces)

    def move(self, parent: int, before: Snapshot, prompt: Prompt, values: tuple[str, ...], by: By) -> Move:
        if not prompt.accepts(values):
            raise Refused("That is not one of the choices.")
        uses, die = before.uses, None
        if isinstance(prompt, Roll) and prompt.is_rolled(values):
            # Real rolls count too, or a kiosk roll that was seen and undone would come up next time.
            die = prompt.die
            for each in prompt.thrown(len(values)):
                uses = _used(uses, _source(each))
        answer, state = Answer.to(prompt, *values), self.state(before)
        played = answer
        if values == (DRAW,):
            draw = next(p for p in self.rules.prompts(state) if isinstance(p, Draw) and answer.is_for(p))
            played, uses = self._draw(draw, uses)
        events = self.rules.apply(state, played)
        snapshot, drawn = self._draw_all(state, uses)
        return Move(
            (*events, *drawn),
            snapshot,
            parent,
            answer,
            by,
            die,
            against=getattr(prompt, "against", None) if die else None,
        )

    def _outcomes(self, draw: Draw) -> tuple[Option, ...]:
        if draw.deck in self.header.setup.ours:
            return draw.outcomes
        return (Option(DRAW, draw.button, primary=True),) if draw.button else ()

    def _draw(self, draw: Draw, uses: dict[str, int]) -> tuple[Answer, dict[str, int]]:
        source, ours = f"deck:{draw.deck}", draw.deck in self.header.setup.ours
        uses = _used(uses, source)
        return Answer.to(draw, CARDBOARD if ours else pick(self.header.seed, source, uses[source], draw.pile)), uses

    def _snapshot(self, state: Any, uses: dict[str, int]) -> Snapshot:
        return Snapshot(self.game.version, _encoded(state), uses)

    def _prompts(self, state: Any, encoded: msgspec.Raw) -> Sequence[Prompt]:
        """The last are kept: a move ends by looking for a draw among them, and then they are asked."""
        if encoded != self._last_asked[0]:
            self._last_asked = encoded, self.rules.prompts(state)
        return self._last_asked[1]

    def _next_draw(self, prompts: Sequence[Prompt]) -> Draw | None:
        return next((p for p in prompts if isinstance(p, Draw) and not self._outcomes(p)), None)

    def _draw_all(self, state: Any, uses: dict[str, int]) -> tuple[Snapshot, list[Event]]:
        events: list[Event] = []
        snapshot = self._snapshot(state, uses)
        while draw := self._next_draw(self._prompts(state, snapshot.state)):
            answer, uses = self._draw(draw, snapshot.uses)
            try:
                with guarded():
                    events += self.rules.apply(state, answer)
            except RuleFault:
                # Refusing the answer that led here would trap the game, since the same card would come every time.
                return msgspec.structs.replace(snapshot, uses=uses), events
            snapshot = self._snapshot(state, uses)
        return snapshot, events


@lru_cache(maxsize=4)
def _unpack(pack: bytes, pack_type: type) -> Any:
    return msgspec.json.decode(pack, type=pack_type)


def _encoded(state: Any) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(state))


def _source(die: Die) -> str:
    return f"die:{die.name}:{die.colour}"


def _used(uses: dict[str, int], source: str) -> dict[str, int]:
    return {**uses, source: uses.get(source, 0) + 1}
