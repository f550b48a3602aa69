"""Sky Islands on the screen."""

from ui.scenes.skies.scene import SkyScene as GameScene

__all__ = ["GameScene"]
