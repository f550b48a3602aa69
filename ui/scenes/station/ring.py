"""The seats in a ring, as people really sit."""

import math

from companion.engine.words import COLOURS, Player, QualifiedPlayer, Seat
from companion.games.station.cast import FACES
from companion.games.station.view import SeatView, StationView
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas
from ui.kiosk.look import SHAPE_INK, Palette, colour
from ui.kiosk.widgets.marks import badge
from ui.scenes.station.art import BLOOD, LAMP, POISON

WIDE, HIGH = 88, 75


def _place(seat: Seat, seats: int) -> Point:
    """Clockwise from the top, round a circle that grows corners as the seats get more."""
    power, angle = 2.2 + 1.1 * (seats - 5), math.tau * seat / seats
    x, y = math.sin(angle), -math.cos(angle)
    reach = (abs(x) ** power + abs(y) ** power) ** (1 / power)
    return x / reach, y / reach


def seat_boxes(box: Box, seats: int, quarters: int) -> dict[Seat, Box]:
    room, boxes = box.inset(WIDE / 2 + 3, HIGH / 2 + 3), {}
    for seat in range(seats):
        x, y = _place(seat, seats)
        for _ in range(quarters):
            x, y = -y, x
        boxes[seat] = Box.around(room.at((x + 1) / 2, (y + 1) / 2), WIDE, HIGH)
    return boxes


def role(state: SeatView) -> str:
    """The characters that a seat has face up."""
    characters = " + ".join(power.character for power in state.powers if not power.lost) or state.character
    return characters + " + ?" * state.borrows


def flags(view: StationView, seat: Seat) -> list[tuple[str, str, str]]:
    """The icon, colour and meaning of each token that a seat has."""
    state = view.seats[seat]
    return [
        *([("timer-sand", "#ffffff", "waiting to act")] if seat in view.queued_seats else []),
        *([("train", LAMP, "DM")] if seat == view.dm and not state.fate else []),
        *([("train", Palette.soft, "next DM")] if seat == view.next_dm else []),
        *([("bottle-tonic-skull", POISON, "poisoned")] if state.poisoned else []),
        *([("cancel", Palette.soft, "blocked")] if state.disabled else []),
        *([("shield", "#9fd4ff", "safe")] if state.safe else []),
    ]


def token(canvas: Canvas, centre: Point, icon: str, fill: str, meaning: str) -> None:
    canvas.oval(Box.around(centre, 23), fill, SHAPE_INK, 1.5)
    if meaning == "DM":
        canvas.text(Box.around(centre, 22), meaning, 11, SHAPE_INK, "bold", "centre")
    else:
        canvas.icon(centre, icon, 16, SHAPE_INK)


def draw_seat(
    canvas: Canvas, box: Box, view: StationView, seat: Seat, player: Player, lit: bool, awaited: bool
) -> None:
    palette, state = canvas.palette, view.seats[seat]
    # The edge says what can be tapped, and the fill who is singled out.
    singled_out = seat in view.doomed or seat in view.marked
    edge = palette.gold if lit else "#ffffff" if awaited else BLOOD if singled_out else None
    if singled_out or lit:
        canvas.panel(box.inset(1), "#6b2622" if singled_out else palette.button, edge, 12, 2.5)
    elif state.fate and not edge:
        canvas.panel(box.inset(1), colour(palette.night, 0.3), radius=12)
    else:
        canvas.panel(box.inset(1), colour(palette.night, 0.9), edge or palette.faint, 12, 2.5 if edge else 1)
    top, words = box.inset(4, 3).cut_top(37)
    if state.fate:
        canvas.icon(top.centre, "exit-run" if seat in view.out else "grave-stone", 32, "#6f8c89")
        badge(canvas, top.at(0.72, 0.72), 15, player)
    else:
        badge(canvas, top.centre, 33, player)
    name, below = words.cut_top(18)
    player_name, status = str(player), role(state) or state.fate
    if isinstance(player, QualifiedPlayer):
        # A long name fills its line, so the colour that disambiguates it goes on the next.
        player_name, status = player.name, f"({COLOURS[player.colour]}) {status}".strip()
    canvas.text(name, player_name, 15, palette.soft if state.fate else "", "plain" if state.fate else "bold", "centre")
    canvas.text(below, status, 12, palette.gold if role(state) else palette.soft, align="centre")
    for place, flag in enumerate(flags(view, seat)):
        token(canvas, (box.x + 14 - place // 2 * 12, box.y + 13 + place % 2 * 19), *flag)
    if state.powers and not state.fate:
        canvas.icon(top.at(0.87, 0.3), FACES[state.character][0] if state.character else "help", 18, palette.gold)
        uses = [spent or power.lost for power in state.powers for spent in power.spent][:4]
        for place, spent in enumerate(uses):
            dot = Box.around(
                (top.at(0.87, 0)[0] + (place - (len(uses) - 1) / 2) * (9 if len(uses) < 3 else 6), top.y + 28), 6.5
            )
            canvas.oval(dot, None if spent else palette.gold, palette.soft if spent else None, 1.2)
