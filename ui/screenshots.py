"""Makes the README's pictures from the real window: `python -m ui.screenshots FOLDER`."""

import sys
import time
from pathlib import Path
from typing import cast

from PyQt6.QtWidgets import QApplication

from companion.devices import SeenDie, Throw, Tray
from companion.engine.sight import Sight
from companion.engine.survey import open_key
from companion.engine.words import Player
from companion.games import GAMES
from companion.games.rum.view import RumView
from companion.games.skies.view import SkyView
from companion.games.tortuga.view import TortugaView
from ui.staging import Stage, staged
from ui.virtual import demo

PLAYERS = tuple(map(Player, range(4)))


def _mid_game(sight: Sight) -> bool:
    view = cast(SkyView, sight.view)
    return view.round > 4 and sight.asked[0].prompt.key == "roll" and not view.wind and bool(view.board.currents)


def _watch_a_move(stage: Stage) -> None:
    """Run the demo until a pawn is in mid-air."""
    stage.do(lambda: demo.start(stage.kiosk, GAMES["skies"], "screenshots", slips=0))
    screen, moving = cast(demo.DemoScreen, stage.kiosk.playing), 0
    while moving < 14:
        time.sleep(0.04)
        stage.now += 0.04
        QApplication.processEvents()
        stage.window.tick()
        moving += screen.virtual.busy and open_key(screen.sight) == "fly"


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with staged() as stage:

        def shoot(name: str) -> None:
            stage.window.grab().save(str(folder / f"{name}.png"))

        shoot("home")
        stage.start(GAMES["skies"], PLAYERS, "screenshots")
        stage.play_until(_mid_game)
        stage.do(lambda: stage.kiosk.see(Tray.READ))
        stage.do(lambda: stage.kiosk.thrown(Throw((SeenDie("3", 0, 0, 40, sure=True),))))
        shoot("flying")
        stage.play_until(lambda sight: sight.view.outcome)
        stage.tap("See the recap")
        shoot("recap")
        stage.start(GAMES["station"], tuple(map(Player, range(10))), "screenshots")
        stage.play_until(lambda sight: sight.asked[0].prompt.key == "reaction")
        shoot("station")
        stage.start(GAMES["rum"], PLAYERS, "screenshots")
        stage.play_until(lambda sight: cast(RumView, sight.view).round > 3 and sight.asked[0].prompt.key == "act")
        shoot("rum")
        stage.start(GAMES["tortuga"], PLAYERS, "screenshots")
        stage.play_until(lambda sight: (battle := cast(TortugaView, sight.view).battle) and battle.last)
        shoot("tortuga")
        stage.do(stage.kiosk.go_home)
        _watch_a_move(stage)
        shoot("demo")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
