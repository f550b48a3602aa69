"""Runs the kiosk on the virtual table, through its real camera thread, one frame at a time on the table's own clock."""

import threading

from PyQt6.QtWidgets import QApplication

from companion.engine.inputs import Reply
from companion.games import GAMES
from ui.virtual import demo
from ui.virtual.table import RATE


class VirtualEvening:
    def __init__(self, driver, game, seed="seed", slips=0):
        self.driver, self.kiosk = driver, driver.kiosk
        self._asked, self._granted, self._over = threading.Semaphore(0), threading.Semaphore(0), False
        driver.window.give(
            lambda: demo.start(self.kiosk, GAMES[game] if isinstance(game, str) else game, seed, slips, self._wait)
        )
        self.screen = self.kiosk.playing
        self.table, self.players = self.screen.virtual, self.screen.players
        self.pieces, self.lookout = self.players.pieces, self.players.lookout
        self._start = driver.clock.now
        assert self._asked.acquire(timeout=60)

    def _wait(self, seconds):
        self._asked.release()
        if not self._over:
            self._granted.acquire()

    def frame(self, paint=False):
        before = self.kiosk.devices.watcher.latest
        self._granted.release()
        assert self._asked.acquire(timeout=60), "The camera's thread has stopped"
        self.driver.clock.now += (self.kiosk.devices.watcher.latest.number - (before.number if before else 0)) / RATE
        QApplication.sendPostedEvents()
        self.driver.window.tick() if paint else self.kiosk.handle(self.kiosk.tick)

    def until(self, reached, seconds=600):
        end = self.driver.clock.now + seconds
        while not reached():
            assert self.driver.clock.now < end, f"Stuck at {self.driver.prompt}: {self.players.doing}"
            self.frame()
        self.driver.window.tick()

    def settle(self, seconds=4):
        """Let the hands finish, and then so much time pass."""
        self.until(lambda: not self.table.busy)
        end = self.driver.clock.now + seconds
        self.until(lambda: self.driver.clock.now >= end)

    def stop_at(self, key):
        """Let the bots play up to a prompt, and take over from them."""
        self.until(lambda: self.driver.prompt.key == key)
        self.take_over()

    def take_over(self):
        """Send the bots away, so that nobody tidies up after the test."""
        self.players.follow = lambda: None

    def answer(self, *values):
        for value in values:
            self.driver.submit(Reply(self.driver.table.sight.asked[0].number, (value,)))

    def move(self, pawn, cell, seconds=2):
        self.table.carry(0, [self.pieces.along(pawn, [self.lookout.surveyor.cells.centres[cell]])])
        self.settle(seconds)

    def tidy(self):
        while carries := self.pieces.untidy(self.driver.table.sight):
            self.table.carry(0, carries)
            self.settle(0)
        self.settle(0.5)

    def close(self):
        self._over = True
        self._granted.release()
