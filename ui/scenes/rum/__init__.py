"""The Last Bottle of Rum on the screen."""

from ui.scenes.rum.scene import RumScene as GameScene

__all__ = ["GameScene"]
