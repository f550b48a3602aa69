"""Tortuga's Treasure on the screen."""

from ui.scenes.tortuga.scene import TortugaScene as GameScene

__all__ = ["GameScene"]
