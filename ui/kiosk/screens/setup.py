"""Setting up a game. Everything has a default, and the last game's choices are remembered."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from companion.boards import BoardLook
from companion.buttons import Button, Control
from companion.engine.packs import OwnPacks
from companion.engine.rules import Game, Setup
from companion.engine.words import COLOURS, Player
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.screen import Screen, Watched
from ui.kiosk.screens.dialogs import Item, Menu
from ui.kiosk.screens.keyboard import Keyboard
from ui.kiosk.screens.reading import GuideScreen
from ui.kiosk.widgets.buttons import Pager, button, choices, plate
from ui.kiosk.widgets.marks import badge
from ui.scenes import scene_for

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk


USUAL_TABLE = 4


def heading(canvas: Canvas, box: Box, text: str) -> Box:
    """Write a small heading; the result is the room below it."""
    line, rest = box.cut_top(22, 2)
    canvas.text(line, text, 14, canvas.palette.soft, "bold")
    return rest


class SetupScreen(Screen):
    def __init__(self, kiosk: "Kiosk", game: Game) -> None:
        super().__init__(kiosk)
        self.game, self.scene = game, scene_for(game)
        self._packs = OwnPacks(game, kiosk.home)
        self._pack_name, self.pack = self._packs.chosen(kiosk.report_warning)
        self._pack_titles = self._packs.titles
        usual = max(game.seats[0] + 1, USUAL_TABLE)
        last = kiosk.preferences.setups.get(game.name) or Setup(
            tuple(map(Player, range(usual))), ours=game.usually_ours
        )
        self.seated = list(dict.fromkeys(each.colour for each in last.players if each.colour < game.seats[-1]))
        self.first = next((player.colour for player in last.players[last.first :]), 0)
        self.ours, self.switches, self.layout = set(last.ours) & set(game.decks), dict(last.switches), last.layout
        self._surveyor = game.surveyor(self.pack, self.setup) if game.surveyor else None
        self._on_the_table: Any = None

    @property
    def moment(self) -> Hashable:
        # Rows close up when a player leaves, so a double tap would remove the next one too.
        return tuple(self.seated) if self.game.seats[-1] <= 5 else None

    @property
    def watched(self) -> Watched | None:
        if not (self._surveyor and self._surveyor.reads_layout):
            return None
        return Watched(self.game.name, self._surveyor.cells, self.kiosk.board_camera.own(self.game.name))

    def follow_board(self, look: BoardLook, fresh: bool) -> None:
        # A layout that was chosen on the screen stands until the real one changes.
        seen = self._surveyor.layout(look.board) if fresh and look.board and self._surveyor else None
        if seen and seen != self._on_the_table:
            self.layout = self._on_the_table = seen

    def player(self, colour: int) -> Player:
        return Player(colour, self.kiosk.preferences.names.get(colour, ""))

    @property
    def setup(self) -> Setup:
        first = self.seated.index(self.first) if self.first in self.seated else 0
        return Setup(tuple(map(self.player, self.seated)), first, tuple(sorted(self.ours)), self.switches, self.layout)

    def draw(self, canvas: Canvas) -> None:
        end, body = self.page(canvas, self.game.title)
        button(
            canvas, end, "How to play", lambda: self.kiosk.open(GuideScreen(self.kiosk, self.game)), "book-open-variant"
        )
        seats, rest = body.cut_left(body.w * 0.52, 20)
        seats = heading(canvas, seats, "Players, clockwise round the table")
        self._seats(canvas, seats) if self.game.seats[-1] <= 5 else self._many_seats(canvas, seats)
        row, rest = heading(canvas, rest, "Cards").cut_top(52, 8)
        presets = {frozenset(self.game.usually_ours): "Kiosk deals", frozenset(self.game.decks): "Our box"}
        if len(self._pack_titles) > 1:
            pack, row = row.cut_right(row.w * 0.42, 14)
            title = self._pack_titles.get(self._pack_name, self._pack_name)
            heading(canvas, pack.moved(0, -24), "Pack")
            button(canvas, pack, title, self._pack_menu, "cards", key="Pack", size=15)
        choices(canvas, row, "Cards", presets, frozenset(self.ours), self._hold)
        bar, rest = rest.cut_bottom(68, 10)
        was_read = self.layout and self.layout == self._on_the_table
        rest = heading(canvas, rest, "As it lies on the table" if was_read else self.scene.layout_name)
        self.scene.draw_layout(canvas, rest, self)
        more, bar = bar.cut_left(92, 6)
        phones, start = bar.cut_left(92, 6)
        button(canvas, more, "House rules", lambda: self.kiosk.open(HouseRules(self.kiosk, self)), "tune")
        ready = len(self.seated) in self.game.seats
        button(canvas, phones, "With phones", self._start_with_phones if ready else None, "cellphone")
        if ready:
            button(canvas, start, "Start", self._start, primary=True, size=26)
        else:
            button(canvas, start, f"Needs {self.game.seats[0]} players", None)

    def pressed(self, button: Button) -> None:
        if isinstance(button, Control):
            super().pressed(button)
        else:
            self._toggle(button)

    def _seats(self, canvas: Canvas, box: Box) -> None:
        colours = [*self.seated, *(colour for colour in range(self.game.seats[-1]) if colour not in self.seated)]
        for row, colour in zip(box.grid(1, len(colours), 8), colours, strict=True):
            player, name = self.player(colour), COLOURS[colour]
            if colour not in self.seated:
                button(canvas, row, f"Add {player}", partial(self._toggle, colour), "plus", key=f"Seat {name}")
                continue
            tools, row = row.cut_right((count := 3 if self.game.first_player else 2) * 60 - 4, 4)
            plate(canvas, Target(f"Name {name}", row, partial(self._rename, colour)))
            left, words = row.inset(10).cut_left(SMALLEST, 10)
            badge(canvas, left.centre, 44, player)
            canvas.text(words.cut_top(words.h - 20)[0], str(player), 24, style="title")
            hint = "Tap to rename" if player.name else "Tap to name"
            canvas.text(words.cut_bottom(24)[0], hint, 12, canvas.palette.soft, align="top")
            *first, up, out = tools.grid(count, gap=4)
            starts = self.seated[self.setup.first] == colour
            icon = "flag-variant" if starts else "flag-variant-outline"
            for cell in first:
                button(
                    canvas,
                    cell,
                    "Starts",
                    partial(setattr, self, "first", colour),
                    icon,
                    chosen=starts,
                    key=f"{name} starts",
                )
            button(canvas, up, "Earlier", partial(self._earlier, colour), "arrow-up", key=f"{name} earlier")
            button(canvas, out, "Leave", partial(self._toggle, colour), "close", key=f"Seat {name}")

    def _many_seats(self, canvas: Canvas, box: Box) -> None:
        bar, box = box.cut_bottom(56, 8)
        fewer, count, more = bar.grid(3)
        free = [colour for colour in range(self.game.seats[-1]) if colour not in self.seated]
        spare = len(self.seated) > self.game.seats[0]
        button(canvas, fewer, "Fewer", partial(self._toggle, self.seated[-1]) if spare else None, "minus", bare=True)
        canvas.text(count, f"{len(self.seated)} players", 24, style="title", align="centre")
        button(canvas, more, "More", partial(self._toggle, free[0]) if free else None, "plus", bare=True)
        cells = box.grid(3, 4)
        for added, cell in enumerate(cells[len(self.seated) : self.game.seats[-1]], 1):
            self._empty_seat(canvas, cell, free[:added])
        for cell, colour in zip(cells, self.seated, strict=False):
            player, starts = self.player(colour), self.seated[self.setup.first] == colour
            plate(canvas, Target(f"Seat {COLOURS[colour]}", cell, partial(self._seat_menu, colour)), starts)
            picture, name = cell.inset(5).cut_top(36)
            badge(canvas, picture.centre, 32, player)
            canvas.text(name, str(player), 19, style="title", align="centre")
            if starts:
                canvas.icon(picture.at(0.86, 0.4), "flag-variant", 22, canvas.palette.gold)

    def _empty_seat(self, canvas: Canvas, box: Box, colours: list[int]) -> None:
        """One tap fills every seat up to this one."""
        count, palette = len(self.seated) + len(colours), canvas.palette
        pressed = canvas.offer(Target(f"Seat {count} players", box, partial(self.seated.extend, colours))) is not None
        canvas.panel(box.inset(0.75), palette.button if pressed else None, palette.faint, width=1)
        picture, words = box.inset(5).cut_top(36)
        canvas.icon(picture.centre, "account-plus", 26, palette.faint)
        canvas.text(words, f"{count} players", 15, palette.soft, align="centre")

    def _seat_menu(self, colour: int) -> None:
        items = [
            Item("Name", "pencil", partial(self._rename, colour)),
            Item(self.game.first_player, "flag-variant", partial(setattr, self, "first", colour)),
            Item("Sit one earlier", "arrow-left", partial(self._earlier, colour)),
            Item("Leave", "close", partial(self._toggle, colour)),
        ]
        self.kiosk.open(Menu(self.kiosk, str(self.player(colour)), items))

    def _toggle(self, colour: int) -> None:
        if colour in self.seated:
            self.seated.remove(colour)
        elif colour < self.game.seats[-1]:
            self.seated.append(colour)

    def _earlier(self, colour: int) -> None:
        place = self.seated.index(colour)
        self.seated[place], self.seated[place - 1] = self.seated[place - 1], colour

    def _rename(self, colour: int) -> None:
        def named(name: str) -> None:
            self.kiosk.remember(names={**self.kiosk.preferences.names, colour: name})

        later = self.seated[self.seated.index(colour) + 1 :]
        onward = partial(self._rename, later[0]) if later else None
        self.kiosk.open(Keyboard(self.kiosk, f"Who plays {COLOURS[colour]}?", self.player(colour).name, named, onward))

    def _pack_menu(self) -> None:
        self._pack_titles = self._packs.titles
        items = [
            Item(title, "check-bold" if name == self._pack_name else "cards", partial(self._use, name), f"Pack {name}")
            for name, title in self._pack_titles.items()
        ]
        self.kiosk.open(Menu(self.kiosk, "Which pack?", items))

    def _use(self, name: str) -> None:
        self.pack, self._pack_name = self._packs.read(name), name
        self._surveyor = self.game.surveyor(self.pack, self.setup) if self.game.surveyor else None
        self._packs.choose(name)

    def _hold(self, decks: frozenset[str]) -> None:
        self.ours = set(decks)

    def lay(self, layout: Any) -> None:
        self.layout = layout

    def _start(self) -> None:
        setup = replace(self.setup, layout=self.scene.sound_layout(self.layout, len(self.seated)))
        self.kiosk.play(self.kiosk.shelf.start(self.game, setup, self.pack))
        self.kiosk.remember(setups={**self.kiosk.preferences.setups, self.game.name: setup})

    def _start_with_phones(self) -> None:
        self._start()
        self.kiosk.phones.show()


class HouseRules(Screen):
    """The game's switches, and who holds each deck."""

    EACH = 6

    def __init__(self, kiosk: "Kiosk", setup: SetupScreen) -> None:
        super().__init__(kiosk)
        self.setup, self.pager = setup, Pager()

    def draw(self, canvas: Canvas) -> None:
        setup, game = self.setup, self.setup.game
        end, body = self.page(canvas, "House rules")
        holders = {"kiosk": "Kiosk deals", "ours": "Our box"}
        rules = [
            (each.label, dict(each.choices), each.chosen(setup.switches), partial(self._switch, each.key))
            for each in game.switches
        ]
        rules += [
            (name, holders, "ours" if deck in setup.ours else "kiosk", partial(self._hold, deck))
            for deck, name in game.decks.items()
        ]
        self.pager.draw(canvas, end, rules, self.EACH)
        for row, (label, labels, chosen, choose) in zip(
            body.grid(1, self.EACH, 10), self.pager.of(rules, self.EACH), strict=False
        ):
            left, rest = row.cut_left(290, 10)
            canvas.text(left, label, 18, style="bold")
            choices(canvas, rest, label, labels, chosen, choose)

    def _switch(self, key: str, choice: str) -> None:
        self.setup.switches[key] = choice

    def _hold(self, deck: str, holder: str) -> None:
        self.setup.ours = self.setup.ours | {deck} if holder == "ours" else self.setup.ours - {deck}
