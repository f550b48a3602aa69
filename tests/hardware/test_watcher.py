import queue
import subprocess
import sys
import threading

import pytest

from companion.devices import Region, Tray
from hardware import watcher as watcher_module
from hardware.cameras import CameraLost, VideoEnded
from hardware.vision.taught import TaughtSet
from hardware.watcher import CameraWatcher
from tests.throws import RenderedTray


class News(queue.Queue):
    def next(self):
        return self.get(timeout=20)

    def until(self, wanted):
        while self.next() != wanted:
            pass


class Flaky(RenderedTray):
    fault = None

    def read(self, pause=0):
        if fault := self.fault:
            self.fault = None
            raise fault
        return super().read(pause)


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(watcher_module, "RETRY", 0.01)


@pytest.fixture
def kiosk():
    class Kiosk:
        tray, states, throws, previews = Flaky(), News(), News(), News()
        watcher = CameraWatcher(
            lambda: Kiosk.tray, Region(), on_state=states.put, on_throw=throws.put, on_preview=previews.put
        )

        def throw(self, *faces):
            self.tray.throw(*faces)
            return sorted(die.face for die in self.throws.next().dice)

    with Kiosk.watcher:
        Kiosk.states.until(Tray.READY)
        yield Kiosk()


def test_a_run_of_throws_is_read_in_order_and_once_each(kiosk):
    for faces in [(3,), (3,), (3,), (1, 6), (2, 2, 5), (4,), (4,), (6,)]:
        assert kiosk.throw(*faces) == [str(face) for face in faces]
    assert kiosk.throws.empty()
    assert kiosk.previews.empty()


@pytest.mark.parametrize("fault", [CameraLost(), RuntimeError("a driver's whim")])
def test_it_reconnects_and_the_dice_that_still_lie_there_are_no_throw(kiosk, fault):
    kiosk.throw(2)
    kiosk.tray.fault = fault
    kiosk.states.until(Tray.NO_CAMERA)
    assert kiosk.states.next() is Tray.READY
    assert kiosk.throw(5) == ["5"]


def test_a_video_that_has_ended_is_not_replayed(kiosk):
    kiosk.tray.fault = VideoEnded()
    kiosk.states.until(Tray.NO_CAMERA)
    for thread in threading.enumerate():
        if thread.name == "tray":
            thread.join(20)
            assert not thread.is_alive()


def test_a_listener_that_raises_does_not_stop_the_watch():
    tray, throws = RenderedTray(), News()
    with CameraWatcher(lambda: tray, Region(), on_state=lambda _: 1 / 0, on_throw=throws.put):
        tray.throw(4)
        assert throws.next().dice[0].face == "4"


def test_a_preview_is_the_whole_picture_in_rgb_with_its_dice(kiosk):
    kiosk.throw(6)
    kiosk.watcher.previewing = True
    preview = kiosk.previews.next()
    assert len(preview.rgb) == preview.width * preview.height * 3
    assert tuple(preview.rgb[:3]) == pytest.approx((40, 105, 60), abs=12)
    assert [die.face for die in preview.dice] == ["6"]


def test_a_die_is_taught_by_throwing_it(kiosk):
    kiosk.tray.make = kiosk.tray.studio.combat_dice((25, 125, 245))
    kiosk.watcher.taught = taught = TaughtSet()
    for side, name in enumerate(("slash", "shot", "block"), 1):
        kiosk.tray.throw(side)
        [die] = kiosk.throws.next().dice
        assert not die.sure
        taught.add(name, die)
    assert kiosk.throw(2, 3) == ["block", "shot"]


def test_importing_it_is_cheap_and_no_camera_is_silent():
    script = """
import sys, threading
from companion.devices import Region
from hardware import watcher
from hardware.cameras.pool import CameraPool
assert not {"cv2", "numpy", "onnxruntime"} & set(sys.modules)
looked = threading.Event()
def look():
    try:
        pool = CameraPool()
        pool.sources = {"dice": "/dev/null"}
        return pool.open_camera("dice")
    finally:
        looked.set()
with watcher.CameraWatcher(look, Region(), on_state=print, on_throw=print):
    looked.wait()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
