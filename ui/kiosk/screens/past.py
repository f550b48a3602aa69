"""Finished games, and who has won how many."""

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from companion.engine import savefile
from companion.engine.catalogue import Catalogue, Record, standings
from companion.engine.recap import Recap
from companion.engine.recovery import load_rows
from companion.engine.vetting import fitting, game_of
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.look import SEAT_COLOURS
from ui.kiosk.screen import Screen
from ui.kiosk.screens.dialogs import Message
from ui.kiosk.screens.recap import RecapScreen
from ui.kiosk.widgets.buttons import Pager, button, choices, plate
from ui.kiosk.widgets.marks import badge
from ui.scenes import scene_for

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

GAMES_A_PAGE, PLAYERS_A_PAGE = 5, 7
READ_SECONDS_PER_FRAME = 0.04
"""Saves that are new to the index are read between frames, so that a large folder never holds up a tap."""


class PastScreen(Screen):
    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self.catalogue = Catalogue(kiosk.shelf)
        self.scenes = {name: scene_for(game) for name, game in kiosk.games.items()}
        self._show("")

    def left(self) -> None:
        if self.catalogue.unread:
            self.catalogue.keep()

    def draw(self, canvas: Canvas) -> None:
        if self.catalogue.unread:
            self.catalogue.read(READ_SECONDS_PER_FRAME)
            # A count visits every record, so counting only when their number has doubled keeps the total linear.
            if not self.catalogue.unread or self.catalogue.record_count >= 2 * self._counted_record_count:
                self._count()
            canvas.moving |= bool(self.catalogue.unread)
        unread, problems = len(self.catalogue.unread), self.catalogue.problems
        end, body = self.page(canvas, f"Past games: {unread} still to read" if unread else "Past games")
        self.pager.draw(canvas, end, self.records, GAMES_A_PAGE)
        if problems:
            text = "\n\n".join(problems[:3])
            tell = partial(self.kiosk.open, Message(self.kiosk, text))
            button(canvas, Box(end.x - 158, end.y, 150, end.h), f"{len(problems)} not read", tell, "alert")
        tabs, body = body.cut_top(SMALLEST, 8)
        titles = {"": "All games"} | {name: game.title for name, game in self.kiosk.games.items()}
        choices(canvas, tabs, "Show", titles, self.game, self._show)
        if not self.records:
            canvas.panel(body, canvas.palette.panel, radius=14)
            canvas.icon(body.at(0.5, 0.38), "trophy-outline", 96, canvas.palette.faint)
            words = "Finish a game, and it will be here with its recap."
            canvas.text(Box.around(body.at(0.5, 0.64), body.w, 40), words, 20, canvas.palette.soft, align="centre")
            return
        wins, games = body.cut_right(264, 10)
        for row, record in zip(games.grid(1, GAMES_A_PAGE), self.pager.of(self.records, GAMES_A_PAGE), strict=False):
            self._game(canvas, row, record)
        self._wins(canvas, wins)

    def _show(self, game: str) -> None:
        self.game, self.pager, self.players = game, Pager(), Pager()
        self._count()

    def _count(self) -> None:
        self._counted_record_count = self.catalogue.record_count
        self.records = [each for each in self.catalogue.records if each.result and self.game in ("", each.game)]
        self.standings = standings(self.records)

    def _game(self, canvas: Canvas, box: Box, record: Record) -> None:
        plate(canvas, Target(record.file, box, partial(self._recap, record), prompt=True))
        picture, box = box.inset(5).cut_left(box.h - 10, 10)
        canvas.stamp(picture, ("thumbnail", record.game), partial(self._thumbnail, record.game))
        result, below = box.cut_top(box.h * 0.56)
        canvas.text(result, record.result, 21, style="title")
        badges, words = below.cut_right(min(22 * len(record.players), 176), 6)
        played = datetime.fromtimestamp(record.played)
        title = self.kiosk.games[record.game].title
        canvas.text(words, f"{title}, {played.day} {played:%b %Y, %H:%M}", 14, canvas.palette.soft)
        for seat, cell in enumerate(badges.grid(len(record.players), gap=0)):
            size = min(20, cell.w - 1)
            badge(canvas, cell.centre, size, record.players[seat])
            if seat in record.winners:
                canvas.icon((cell.centre[0], cell.centre[1] - size * 0.78), "crown", 13, canvas.palette.gold)

    def _thumbnail(self, game: str, canvas: Canvas, box: Box) -> None:
        """The subject of a game's cover, which is to its right."""
        canvas.panel(box, canvas.palette.night, radius=0)
        canvas.painter.scale(box.h / 380, box.h / 380)
        canvas.painter.translate(-420, -60)
        self.scenes[game].draw_cover(canvas, Box(0, 0, 800, 480))

    def _wins(self, canvas: Canvas, box: Box) -> None:
        palette, most = canvas.palette, max(1, self.standings[0].wins)
        canvas.panel(box, palette.panel, radius=14)
        heading, box = box.inset(12, 4).cut_top(SMALLEST)
        if len(self.standings) > PLAYERS_A_PAGE:
            more, heading = heading.cut_right(SMALLEST)
            button(canvas, more.moved(8, 0), "More players", partial(self.players.turn, 1), "chevron-down", bare=True)
        count = len(self.records)
        canvas.text(heading, f"Wins in {count:,} games" if count > 1 else "Wins", 22, palette.gold, "title")
        rows = box.grid(1, PLAYERS_A_PAGE, 0)
        for row, (player, wins, games) in zip(rows, self.players.of(self.standings, PLAYERS_A_PAGE), strict=False):
            left, row = row.inset(0, 3).cut_left(30, 8)
            badge(canvas, left.centre, 28, player)
            bottom_line, name = row.inset(0, -2).cut_bottom(18)
            tally, track = bottom_line.cut_right(84, 4)
            track = track.inset(0, 5.5)
            canvas.text(name, str(player), 18, style="title")
            canvas.text(tally, f"{wins:,} of {games:,}", 15, palette.ink if wins else palette.soft, "bold", "right")
            canvas.panel(track, palette.night, radius=3.5)
            canvas.panel(track.cut_left(track.w * wins / most)[0], SEAT_COLOURS[player.colour], radius=3.5)

    def _recap(self, record: Record) -> None:
        path = self.catalogue.folder / record.file
        header, entries = savefile.decode_all_rows(path, load_rows(path, self.kiosk.shelf.complain))
        game = game_of(path, header, entries, self.kiosk.games)
        with fitting(path, game):
            self.kiosk.open(RecapScreen(self.kiosk, Recap(game, header, entries)))
