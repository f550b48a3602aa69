"""A real board made of plain values, for testing what the kiosk makes of it without a camera."""

from random import Random

from companion.boards import EMPTY, SeenBoard, SeenPawn, SeenTile
from companion.engine.inputs import Adjust, Reply
from companion.engine.lookout import GRACE, Lookout
from companion.engine.packs import read_pack
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.simulate import bot_reply
from companion.engine.table import Table
from companion.engine.words import Player
from companion.games import GAMES
from tests.driver import Clock


class Tabletop:
    def __init__(self, name, players=2, pack=None, seed="seed", **setup):
        game, self.clock, self.random = GAMES[name], Clock(), Random(seed)
        setup, pack = Setup(tuple(map(Player, range(players))), **setup), pack or read_pack(game)
        self.table = Table(Session.new(game, setup, pack, seed), self.clock)
        self.surveyor = game.surveyor(pack, setup)
        self.lookout = Lookout(self.table, self.surveyor)
        self.tiles, self.pawns = {}, {}

    @property
    def view(self):
        return self.table.sight.view

    @property
    def prompt(self):
        return self.table.sight.awaited[0].prompt

    @property
    def log(self):
        return [self.table.sight.spell(event.text) for event in self.table.session.log()]

    @property
    def differences(self):
        return [self.table.sight.spell(piece.fault) for piece in self.lookout.differences]

    @property
    def chores(self):
        return [self.table.sight.spell(piece.chore) for piece in self.lookout.chores]

    def submit(self, given):
        self.table.submit(given)
        self.lookout.follow()

    def adjust(self, key, option):
        self.submit(Adjust(self.table.sight.adjust_number, key, option))

    def restart(self):
        self.lookout = Lookout(self.table, self.surveyor)

    def answer(self, *values):
        self.submit(Reply(self.table.sight.awaited[0].number, values))

    def play_until(self, reached):
        """Play by touch, keeping the board tidy."""
        while not reached():
            self.submit(bot_reply(self.table.session, self.random))
        self.tidy(wait=0)

    def tidy(self, wait=GRACE):
        self.tiles, self.pawns = self.surveyor.tiles(self.table.sight), self.surveyor.pawns(self.table.sight)
        self.show(wait)

    def put(self, pawn, where, wait=GRACE):
        self.pawns[pawn] = self.surveyor.cells.centres.get(where, where)
        self.show(wait)

    def lay(self, tiles, wait=GRACE):
        self.tiles |= {cell: tile if isinstance(tile, tuple) else (tile or EMPTY, 0) for cell, tile in tiles.items()}
        self.show(wait)

    def show(self, wait=GRACE):
        tiles = {cell: SeenTile(name, turn, name != "?") for cell, (name, turn) in self.tiles.items()}
        self.lookout.see(SeenBoard(tiles, tuple(SeenPawn(name, spot, 0.3) for name, spot in self.pawns.items())))
        self.wait(wait)

    def wait(self, seconds):
        for _ in range(round(seconds * 4)):
            self.clock.now += 0.25
            self.lookout.tick()
