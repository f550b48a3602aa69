"""The Last Station on paper."""

from collections.abc import Sequence
from functools import partial

from companion.games.station.contests import BEATS
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.printing.sets import Aid, Pieces, PrintedSet, token
from ui.scenes.station import art


class GameSet(PrintedSet):
    aid = Aid(
        ("The game", "Characters"),
        "Sit in a ring round the kiosk, which deals the characters and sides, and reads the events. The first DM takes "
        "the token. To duel with the cards, choose “With real cards” at set-up.",
    )

    @property
    def tokens(self) -> Sequence[Pieces]:
        duel = [partial(art.duel_card, weapon=weapon) for weapon in BEATS for _ in range(4)]
        cubes = [partial(_cube, paint=paint) for paint in (*["#30363b"] * 5, "#e0392b")]
        return [
            Pieces("Duel cards", duel, (58, 81), "square", art.duel_back, art.IRON, "Each duellist takes two of each."),
            Pieces("The DM token", [art.dm_token], (60, 60), note="Glue it to thick card."),
            Pieces("Roulette cubes", cubes, (24, 24), note="Draw them from a cup, without looking."),
            Pieces("Poison markers", [token("#1d3a1a", art.POISON, "bottle-tonic-skull")] * 6, (24, 24)),
        ]


def _cube(canvas: Canvas, box: Box, paint: str) -> None:
    canvas.oval(box, "#e8d5a6")
    art.cube(canvas, box.centre, box.w * 0.7, paint)
