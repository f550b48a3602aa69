"""Bots play whole games, each seeing only its own seat's view."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

import msgspec

from companion.engine.events import NewRound
from companion.engine.inputs import By, Reply
from companion.engine.journal import Header, Move
from companion.engine.prompts import Choose, Count, Prompt, Roll
from companion.engine.referee import Referee, guarded
from companion.engine.rules import Game, Setup, View
from companion.engine.session import Session
from companion.engine.words import Player, Seat

MOST_ANSWERS = 20_000
CUTTING_IN = 2
"""How many seats think about interrupting at each prompt."""

type Bot = Callable[[Any, Choose, Random], str]


@dataclass
class Tally:
    """The results so far; a shared win counts for each of its winners, and seats are numbered from 1."""

    games: int = 0
    finished: int = 0
    answers: int = 0
    rounds: list[int] = field(default_factory=list)
    wins: Counter[str] = field(default_factory=Counter)
    roles_played: Counter[str] = field(default_factory=Counter)
    roles_won: Counter[str] = field(default_factory=Counter)


def _carelessly(view: object, prompt: Choose, random: Random) -> str:
    """Any choice at all; letting an aside pass is one of them."""
    return random.choice([option.id for option in prompt.options] + [""] * prompt.aside)


def _decide(
    bot: Bot, prompts: Sequence[Prompt], view: Callable[[Seat | None], View], random: Random
) -> tuple[int, tuple[str, ...]]:
    """Which prompt is answered, and how: the first, unless another cuts in. No values leave it to the kiosk."""
    asides = {prompt.seat: place for place, prompt in enumerate(prompts) if prompt.aside and prompt.seat is not None}
    for rival in random.sample(list(asides), min(len(asides), CUTTING_IN)):
        if isinstance(aside := prompts[asides[rival]], Choose) and (option := bot(view(rival), aside, random)):
            return asides[rival], (option,)
    match prompt := prompts[0]:
        case Choose():
            return 0, (bot(view(prompt.seat), prompt, random),)
        case Count():
            return 0, (str(random.randint(0, prompt.most)),)
        case Roll() if prompt.instead:
            instead = Choose(key=prompt.key, seat=prompt.seat, text=prompt.text, options=prompt.instead, aside=True)
            if option := bot(view(prompt.seat), instead, random):
                return 0, (option,)
    return 0, ()


def _by(prompt: Prompt, values: tuple[str, ...]) -> By:
    return By.PLAYER if values else By.KIOSK if isinstance(prompt, Roll) else By.CLOCK


def bot_reply(session: Session, random: Random, careless: bool = False) -> Reply:
    """What a sensible player would answer next in a session."""
    prompts = [asked.prompt for asked in session.sight(session.sight().asked[0].prompt.seat).asked]
    bot = _carelessly if careless else session.game.bot
    place, values = _decide(bot, prompts, lambda seat: session.sight(seat).view, random)
    prompt = prompts[place]
    return Reply(session.sight(prompt.seat).asked[place].number, values, _by(prompt, values), prompt.seat)


def _play_out(referee: Referee, bot: Bot, random: Random) -> list[Move]:
    """A whole game's moves, straight on the referee: a session's sights and numbers would take half as long again."""
    moves = [referee.opening()]
    while len(moves) <= MOST_ANSWERS:
        state = referee.state(now := moves[-1].snapshot)
        prompts = referee.questions(state)
        if not prompts or (isinstance(prompts[0], Choose) and not prompts[0].options):
            break
        place, values = _decide(bot, prompts, partial(referee.rules.view, state), random)
        prompt, by = prompts[place], _by(prompts[place], values)
        if isinstance(prompt, Roll) and not values:
            values = referee.roll(now, prompt, ())
        moves.append(referee.move(len(moves) - 1, now, prompt, values, by))
    return moves


def simulate(
    game: Game, pack: object, games: int, players: int, seed: int, switches: dict[str, str], careless: bool
) -> Iterator[Tally]:
    """Play games one by one, giving the running tally after each."""
    tally, setup = Tally(), Setup(tuple(Player(colour) for colour in range(players)), switches=switches)
    packed = msgspec.Raw(msgspec.json.encode(pack))
    for number in range(games):
        referee = Referee(game, Header(game.name, setup, packed, f"{seed}/{number}"))
        with guarded():
            moves = _play_out(referee, _carelessly if careless else game.bot, Random(f"{seed}/{number}"))
        tally.games += 1
        tally.answers += len(moves) - 1
        if outcome := referee.rules.view(referee.state(moves[-1].snapshot), None).outcome:
            tally.finished += 1
            tally.rounds.append(sum(isinstance(event, NewRound) for move in moves for event in move.events))
            tally.wins.update([outcome.side] if outcome.side else [str(seat + 1) for seat in outcome.winners])
            tally.roles_played.update(outcome.roles)
            tally.roles_won.update(role for seat, role in enumerate(outcome.roles) if seat in outcome.winners)
        yield tally
