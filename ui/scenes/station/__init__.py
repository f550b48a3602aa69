"""The Last Station on the screen."""

from ui.scenes.station.scene import StationScene as GameScene

__all__ = ["GameScene"]
