import pytest

from companion.devices import CameraRole
from hardware.cameras.pool import CameraPool


@pytest.fixture
def open_camera():
    """Opens one source as the dice camera of a new pool."""

    def open_source(source, mains_hz=50):
        pool = CameraPool(mains_hz)
        pool.sources = {CameraRole.DICE: source}
        return pool.open_camera(CameraRole.DICE)

    return open_source
