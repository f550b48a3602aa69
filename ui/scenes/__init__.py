"""Each game's look. A game's scene is the class `GameScene` in the folder that has the game's name."""

from importlib import import_module
from importlib.util import find_spec

from companion.engine.rules import Game
from ui.scenes.plain import Scene


def scene_for(game: Game) -> Scene:
    name = f"{__name__}.{game.name}"
    scene: Scene = import_module(name).GameScene() if find_spec(name) else Scene()
    return scene
