"""Teaching the camera a table's own die: throw it, and tap what it shows."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

from companion.devices import SeenDie, Throw, Tray
from companion.engine.packs import table_pack
from companion.engine.prompts import Die
from companion.engine.rules import Game
from companion.engine.words import listed
from hardware.lessons import shows_its_face
from hardware.vision.taught import Lesson, TaughtSet
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Target
from ui.kiosk.screen import Screen
from ui.kiosk.screens.dialogs import Item, Menu
from ui.kiosk.widgets.buttons import Pager, button, choices, plate
from ui.kiosk.widgets.marks import photo
from ui.kiosk.widgets.tray import DOUBTS, tray_status

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

ENOUGH = 2


def choose_die(kiosk: "Kiosk") -> None:
    items = [
        Item(f"{game.title}: {die.name} die", "dice-5", partial(_teach, kiosk, game, die))
        for game in kiosk.games.values()
        for die in game.dice(table_pack(game, kiosk.home, kiosk.complain))
    ]
    kiosk.open(Menu(kiosk, "Which die?", items))


def _teach(kiosk: "Kiosk", game: Game, die: Die) -> None:
    kiosk.open(TeachScreen(kiosk, game.name, die))


class TeachScreen(Screen):
    reads_dice = True

    def __init__(self, kiosk: "Kiosk", game: str, die: Die) -> None:
        super().__init__(kiosk)
        self.game, self.die = game, die
        self.set = kiosk.lessons.of(game, die.name)
        self.seen: SeenDie | None = None
        self.trouble = ""
        self._alike: tuple[tuple[Lesson, ...], list[tuple[str, str]]] = (), []

    @property
    def taught(self) -> TaughtSet:
        return self.set

    @property
    def moment(self) -> Hashable:
        return self.seen

    @property
    def alike(self) -> list[tuple[str, str]]:
        if self._alike[0] != self.set.lessons:
            self._alike = self.set.lessons, self.set.alike()
        return self._alike[1]

    def count(self, face: str) -> int:
        return sum(lesson.face == face for lesson in self.set.lessons)

    def thrown(self, throw: Throw) -> None:
        (seen, *others), self.seen, self.trouble = throw.dice, None, ""
        if others:
            self.trouble = "Teach one die at a time."
        elif shows_its_face(seen):
            self.seen = seen
        else:
            self.trouble = f"{DOUBTS.get(seen.doubt, 'That was not clear.')} Throw it again."

    def draw(self, canvas: Canvas) -> None:
        palette, faces = canvas.palette, self.die.different_faces
        end, body = self.page(canvas, f"Teach the {self.die.name} die")
        wanted = [face for face in faces if self.count(face) < ENOUGH]
        button(canvas, end, "Done", self.close, primary=not wanted)
        stage, body = body.cut_top(150, 10)
        canvas.panel(stage, palette.panel)
        picture, words = stage.inset(12).cut_left(126, 16)
        status, words = words.cut_right(80)
        tray_status(canvas, status.cut_top(36)[0], self.kiosk.tray.value)
        if self.seen:
            photo(canvas, picture, self.seen.crop)
        else:
            canvas.icon(picture.centre, "dice-multiple", 84, palette.faint)
        title, hint = words.cut_top(54, 4)
        canvas.text(title, self._title(wanted), 30, style="title")
        warning = self.trouble or self._look_alikes()
        canvas.text(hint, warning or self._hint(wanted), 17, palette.warning if warning else palette.soft, align="top")
        bar, body = body.cut_bottom(56, 10)
        for cell, face in zip(body.grid(len(faces)), faces, strict=True):
            self._face(canvas, cell, face)
        review, bar = bar.cut_right(200, 16)
        own = self.die.name in self.kiosk.own_dice(self.game)
        choices(canvas, bar, "Play with", {False: "An ordinary die", True: "This taught die"}, own, self._play_with)
        lessons = partial(self.kiosk.open, LessonsScreen(self))
        button(canvas, review, "Lessons", lessons if self.set.lessons else None, "image-multiple")

    def _title(self, wanted: list[str]) -> str:
        if self.seen:
            return f"That reads as {self.seen.face}" if self.seen.sure else "Tap what it shows"
        if self.kiosk.tray is Tray.NO_CAMERA:
            return "This needs a camera"
        return "Throw the die in the tray" if wanted else "Taught! Throw it to try"

    def _hint(self, wanted: list[str]) -> str:
        if self.kiosk.tray is Tray.NO_CAMERA and not self.seen:
            return "Plug one in, or pick one under Settings. Without one, any die will do: tap what it shows in play."
        if wanted:
            return f"Twice a face is enough, and you may set the die down by hand. Still to show: {listed(wanted)}."
        return "Every face is known. A roll that you correct in play becomes a lesson too."

    def _look_alikes(self) -> str:
        pairs = "; ".join(f"{one} and {other}" for one, other in self.alike)
        return pairs and f"These look alike: {pairs}. If a lesson has the wrong face, remove it under Lessons."

    def _face(self, canvas: Canvas, box: Box, face: str) -> None:
        palette, count = canvas.palette, self.count(face)
        if self.seen:
            known = self.seen.sure and self.seen.face == face
            plate(canvas, Target(f"Face {face}", box, partial(self._learn, face), prompt=True), known)
        else:
            canvas.panel(box, palette.panel)
        name, rest = box.inset(6).cut_top(box.h * 0.45)
        canvas.text(name, face, 48, style="bold", align="centre")
        shown = [lesson for lesson in self.set.lessons if lesson.face == face][-ENOUGH:]
        tally, rest = rest.cut_bottom(24)
        for place, cell in enumerate(Box.around(rest.centre, 100, 47).grid(ENOUGH)):
            if place < len(shown):
                photo(canvas, cell, shown[place].picture)
            else:
                canvas.panel(cell, None, palette.faint, 6)
        text = f"{count} lessons" if count >= ENOUGH else f"{count} of {ENOUGH}"
        canvas.text(tally, text, 14, palette.good if count >= ENOUGH else palette.soft, align="centre")

    def _learn(self, face: str) -> None:
        if self.seen:
            first = not self.count(face)
            self.kiosk.lessons.add(self.game, self.die.name, face, self.seen)
            if first and all(map(self.count, self.die.faces)):
                self._play_with(own=True)
            self.seen = None

    def _play_with(self, own: bool) -> None:
        self.kiosk.use_own_die(self.game, self.die.name, own)


class LessonsScreen(Screen):
    """Every lesson's picture, each of which can be removed."""

    COLUMNS, ROWS = 6, 3

    def __init__(self, teaching: TeachScreen) -> None:
        super().__init__(teaching.kiosk)
        self.teaching, self.pager = teaching, Pager()

    @property
    def moment(self) -> Hashable:
        return len(self.teaching.set.lessons)

    def draw(self, canvas: Canvas) -> None:
        teaching, each = self.teaching, self.COLUMNS * self.ROWS
        end, body = self.page(canvas, "Hold a lesson to remove it")
        lessons = sorted(teaching.set.lessons, key=lambda lesson: lesson.face)
        self.pager.draw(canvas, end, lessons, each)
        for cell, lesson in zip(body.grid(self.COLUMNS, self.ROWS), self.pager.of(lessons, each), strict=False):
            remove = partial(self.kiosk.lessons.remove, teaching.game, teaching.die.name, lesson.id)
            plate(canvas, Target(f"Lesson {lesson.id}", cell, remove, prompt=True, hold=True))
            name, rest = cell.inset(6).cut_bottom(28)
            photo(canvas, Box.around(rest.centre, min(rest.w, rest.h)), lesson.picture)
            canvas.text(name, lesson.face, 20, style="bold", align="centre")
