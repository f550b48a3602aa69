"""The dice on screen: the tray's state, faces to tap, and what was read."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.devices import Doubt, Tray
from companion.engine.dice import Dice
from companion.engine.prompts import Die, Roll
from companion.engine.sight import Reading
from companion.engine.words import listed
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.look import colour
from ui.kiosk.widgets.buttons import Action, button, plate
from ui.kiosk.widgets.marks import DIE_COLOURS, die_face, photo, pip_die

type Fix = Callable[[Reading, int], object]

DOUBTS: dict[Doubt | None, str] = {
    Doubt.COCKED: "A die is cocked.",
    Doubt.HIDDEN: "A die is covered or stacked.",
    Doubt.OUT_OF_FRAME: "A die is partly out of view.",
}
ICONS = {"no camera": "camera-off", "ready": "camera", "rolling": "dice-multiple", "read": "check-circle"}


def tray_status(canvas: Canvas, box: Box, status: str) -> None:
    palette = canvas.palette
    ink = {"no camera": palette.soft, "rolling": palette.gold}.get(
        status, palette.good if status in ICONS else palette.warning
    )
    icon, word = box.cut_top(17)
    canvas.icon(icon.centre, ICONS.get(status, "alert"), 17, ink)
    canvas.text(word, status, 12, ink, "bold", "centre")


def face_buttons(
    canvas: Canvas,
    box: Box,
    die: Die,
    tap: Callable[[str], object],
    own: bool,
    key: str = "Face",
    counted: Sequence[str] = (),
) -> None:
    """One button a face, with the pips that stand for it unless the table plays with its `own` die."""
    faces = die.different_faces
    for cell, face in zip(box.grid(len(faces), gap=3), faces, strict=True):
        ink = plate(canvas, Target(f"{key} {face}", cell, partial(tap, face), prompt=True), face in counted)
        if face in counted:
            canvas.panel(cell.inset(2), colour(canvas.palette.gold, 0.22), radius=8)
        name, below = (cell.inset(2), None) if own else cell.inset(2).cut_top(cell.h * 0.55)
        if face in die.icons:
            _symbol(canvas, name, face.capitalize(), die.icons[face], DIE_COLOURS[die.colour], ink)
        else:
            canvas.text(name, face, round(cell.h * 0.42), ink, "bold", "centre")
        if below is None:
            continue
        stand_ins, size = die.pips_for(face), below.h - 2
        for place, pips in enumerate(stand_ins):
            x = below.centre[0] + (place - (len(stand_ins) - 1) / 2) * (size + 3)
            pip_die(canvas, Box.around((x, below.centre[1] - 1), size), pips)


def _symbol(canvas: Canvas, box: Box, word: str, icon: str, paint: str, ink: str) -> None:
    """A face's symbol, with its name below or beside it if there is room."""
    if box.h > 40:
        name, picture = box.cut_bottom(18)
    elif box.w > 86:
        picture, name = box.inset(3, 0).cut_left(24, 1)
    else:
        canvas.icon(box.centre, icon, box.h * 0.9, paint)
        return
    canvas.icon(picture.centre, icon, min(picture.w, picture.h) * 0.92, paint)
    canvas.text(name, word, 15, ink, "bold", "centre")


def _advice(roll: Roll, dice: Dice) -> str:
    wanted = "1 die" if dice.missing == 1 else f"{dice.missing} dice"
    if roll.against and not dice.begun:
        wanted = f"{roll.count} {roll.die.colour} and the {roll.against.colour}"
    if dice.too_many and roll.against:
        descriptions = [f"{seen.colour} {dice.get_face(seen) or 'unknown'}" for seen in dice.loose]
        return f"Too many dice: {listed(descriptions)}. Tap the faces."
    if dice.too_many:
        return f"Too many dice. Throw {wanted}, or tap a face."
    if seen := dice.in_doubt:
        return (
            f"{DOUBTS[seen.doubt]} Throw it again, or tap it."
            if seen.doubt in DOUBTS
            else "Not sure. What does it show?"
        )
    if dice.loose:
        return "Not counted: it was thrown early." if dice.offer else "Not counted. To use it, tap its face."
    if dice.could_stop:
        return f"Only {len(dice.faces)} of {roll.count} {roll.die.colour} so far. Throw or tap the rest."
    if roll.against and dice.enemy:
        return f"The {roll.against.colour} die shows {dice.enemy}. Now the {roll.die.colour}."
    if roll.against and 0 < len(dice.faces) < roll.count:
        return f"You rolled {listed(dice.faces)}. Now {dice.missing - 1} more and the {roll.against.colour} die."
    if roll.against and dice.faces:
        return f"You rolled {listed(dice.faces)}. Now the {roll.against.colour} die."
    if roll.against and dice.tray is Tray.NO_CAMERA:
        return f"Roll {roll.count} {roll.die.colour} and 1 {roll.against.colour}. Tap yours, then the foe's."
    if dice.faces:
        return f"You rolled {listed(dice.faces)}. Throw or tap {dice.missing} more."
    return f"Roll {wanted}, then tap the result." if dice.tray is Tray.NO_CAMERA else f"Throw {wanted} in the tray."


def roll_panel(
    canvas: Canvas,
    box: Box,
    roll: Roll,
    dice: Dice,
    tap: Callable[[str, bool], object],
    adopt: Action,
    stop: Action,
    recent: Sequence[Reading],
    amend: Fix,
) -> None:
    faces, top = box.cut_bottom(box.h - SMALLEST - 4, 4)
    kinds = [roll.die, *([roll.against] if roll.against else [])]
    for enemy, (row, die) in enumerate(zip(faces.grid(len(kinds), gap=4), kinds, strict=True)):
        tapping = partial(lambda enemy, face: tap(face, enemy), bool(enemy))
        key, counted = ("Enemy face", [dice.enemy]) if enemy else ("Face", dice.faces)
        face_buttons(canvas, row, die, tapping, bool(dice.read_as), key, counted)
        if roll.against:
            canvas.panel(row.inset(-0.5), None, DIE_COLOURS[die.colour], 10, 2)
    if (seen := dice.in_doubt) and seen.crop:
        left, top = top.cut_left(SMALLEST, 6)
        photo(canvas, left.inset(2), seen.crop)
    if dice.could_stop and not seen:
        use, top = top.cut_right(90, 6)
        button(canvas, use, "No more", stop, prompt=True, chosen=True)
    elif dice.offer and not (seen and seen.doubt in DOUBTS):
        use, top = top.cut_right(76, 6)
        button(canvas, use, f"Use {', '.join(dice.offer)}", adopt, prompt=True, chosen=True)
    elif recent and not (seen or dice.begun) and len(recent[0].faces) <= 3:
        last, top = top.cut_right(SMALLEST * len(recent[0].faces), 6)
        caption, last = last.cut_top(13)
        canvas.text(caption, "last roll", 11, canvas.palette.soft, "bold", "centre")
        _reading(canvas, last, recent[0], amend, "Fix the last roll")
    canvas.text(top, _advice(roll, dice), 16, canvas.palette.warning if dice.loose else canvas.palette.ink)


def _reading(canvas: Canvas, box: Box, reading: Reading, amend: Fix, key: str) -> None:
    for which, (cell, face) in enumerate(zip(box.grid(len(reading.faces), gap=0), reading.faces, strict=True)):
        if reading.amend:
            reach = cell.cut_bottom(max(cell.h, SMALLEST))[0]
            canvas.offer(Target(f"{key}, die {which + 1}", reach, partial(amend, reading, which)))
        die_face(canvas, Box.around(cell.centre, min(cell.w - 6, cell.h - 4)), face, reading.die_of(which))


def readings_panel(canvas: Canvas, box: Box, recent: Sequence[Reading], dice: Dice, amend: Fix) -> None:
    """The rolls that led to this prompt, oldest first, each a tap away from being corrected."""
    palette, rest = canvas.palette, box.inset(8, 4)
    canvas.panel(box, palette.panel)
    shown = recent[: 3 if sum(len(each.faces) for each in recent[:3]) <= 3 else 1][::-1]
    size = min(rest.h, rest.w / max(1, sum(len(reading.faces) for reading in shown)))
    for number, reading in enumerate(shown, 1):
        place, rest = rest.cut_left(size * len(reading.faces), 4)
        _reading(canvas, place, reading, amend, f"Fix roll {number}")
    if rest.w < 60:
        return
    if dice.loose:
        canvas.text(rest.inset(6, 0), "A throw was not counted.", 15, palette.warning)
    elif recent:
        if recent[0].amend:
            canvas.offer(Target("Fix the latest roll", rest.inset(0, -4), partial(amend, recent[0], 0)))
        canvas.text(rest.inset(6, 0), _get_reading_caption(recent[0]), 15, palette.soft)


def _get_reading_caption(reading: Reading) -> str:
    """Return the caption of `reading`. A kiosk roll of several dice may include faces that a player entered."""
    if reading.amend:
        return "Wrong? Tap to fix"
    return "Rolled by the kiosk" if len(reading.faces) == 1 else "Finished by the kiosk. Undo to fix"
