"""Games played through the real window, from the home screen to the final reveal."""

from pathlib import Path
from random import Random

import pytest
from gpiozero.pins.mock import MockFactory
from PyQt6.QtCore import Qt

from companion.buttons import Control
from companion.devices import Region
from companion.engine.prompts import Choose, Count, Roll
from companion.engine.simulate import bot_reply
from hardware.cameras.video import VideoFile
from tests.throws import RenderedTray
from tests.voyage import CALM_PACK
from ui.kiosk.controls import HOLD

VIDEO = Path(__file__).parents[4] / "shared" / "photos" / "throws" / "media" / "003.mp4"


class Panel:
    """The arcade buttons, on mock pins wired as the settings file says."""

    def __init__(self, kiosk, qtbot):
        self.kiosk, self.qtbot, self.pins = kiosk, qtbot, MockFactory()
        self.wiring = kiosk.kiosk.settings.wiring
        kiosk.kiosk.devices.wire(self.wiring, self.pins)

    def drive(self, button, down):
        pin = self.pins.pin(self.wiring[button].pin)
        with self.qtbot.waitSignal(self.kiosk.kiosk.devices.pressed):
            pin.drive_low() if down else pin.drive_high()
        self.qtbot.wait(0)

    def press(self, button, seconds=0):
        if button is not Control.NEXT:
            self.kiosk.wait_for_guard(button=None if button is Control.CONFIRM else button)
        self.drive(button, True)
        self.kiosk.wait(seconds)
        self.drive(button, False)
        self.kiosk.wait()

    def choose(self, key, button=Control.CONFIRM):
        hold = self.kiosk.target(key).hold
        while (focus := self.kiosk.kiosk.controls.focus) is None or focus.key != key:
            self.press(Control.NEXT)
        self.press(button, HOLD + 0.01 if hold else 0)

    @property
    def lit(self):
        return {button for button, wires in self.wiring.items() if self.pins.pin(wires.lamp).state}


def bots_key(kiosk, random):
    """The key of the target that a bot would choose."""
    (chosen,) = bot_reply(kiosk.table.session, random).values
    option = next(option for option in kiosk.prompt.options if option.id == chosen)
    return option.icon if option.icon.startswith("seat:") else kiosk.table.sight.spell(option.label)


@pytest.fixture(autouse=True)
def known_seed(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "5" * size)


def test_a_whole_game_on_buttons_alone_with_dice_seen_by_the_camera(kiosk, qtbot):
    panel, tray, random, throws = Panel(kiosk, qtbot), RenderedTray(), Random(3), 0
    kiosk.kiosk.devices.watch(lambda: tray, Region())
    qtbot.waitUntil(lambda: kiosk.kiosk.tray == "ready", timeout=30_000)
    panel.choose("New game")
    panel.choose("Sky Islands")
    panel.press(2)
    panel.press(3)
    panel.choose("Start")
    while prompt := kiosk.prompt:
        assert panel.lit & {0, 1, 2, 3} == {prompt.seat} - {None}
        if isinstance(prompt, Roll):
            pips, throws = [random.randint(1, 6) for _ in range(prompt.count)], throws + 1
            with qtbot.waitSignal(kiosk.kiosk.devices.thrown, timeout=30_000):
                tray.throw(*pips)
            qtbot.wait(0)
            kiosk.wait()
            if kiosk.table.dice.in_doubt:
                panel.choose(next(key for key in kiosk.keys if key.startswith("Use ")))
            reading = kiosk.table.sight.readings[0]
            assert (reading.age, sorted(reading.faces)) == (0, sorted(prompt.die.faces[n - 1] for n in pips))
        else:
            panel.choose(bots_key(kiosk, random), Control.CONFIRM if prompt.seat is None else prompt.seat)
            if "Go back" in kiosk.keys:
                panel.choose("Confirm")
    assert sum("rolls" in line or "die shows" in line for line in kiosk.log) == throws > 20
    assert kiosk.log[-1] in kiosk.words
    assert max(len(ship.shown) for ship in kiosk.table.sight.view.ships) >= 3
    assert kiosk.taps == 0
    panel.choose("Finish")
    assert "New game" in kiosk.keys


@pytest.mark.parametrize("cards", ["Kiosk deals", "Our box"])
def test_a_whole_game_by_touch_alone(kiosk, cards):
    random = Random(1)
    kiosk.tap("New game", "Sky Islands", "Seat Green", f"Cards: {cards}", "Start")
    while prompt := kiosk.prompt:
        if isinstance(prompt, Choose):
            key = bots_key(kiosk, random)
            kiosk.hold(key) if kiosk.target(key).hold else kiosk.tap(key)
        elif isinstance(prompt, Count):
            kiosk.tap("1", "2", "Rub out", "0", "Enter")
        else:
            kiosk.tap(random.choice(["Roll for me", f"Face {random.choice(prompt.die.faces)}"]))
    assert kiosk.log[-1] in kiosk.words
    if cards == "Our box":
        assert "with 30!" in kiosk.log[-1]


@pytest.mark.skipif(not VIDEO.exists(), reason="the filmed throws are not in ../shared/photos")
def test_the_opening_turns_from_a_real_video(kiosk, qtbot):
    """The film shows one die landing on 1, 2, 3, 4, 5 and 6, and then two dice."""
    kiosk.play(players=4, pack=CALM_PACK)
    kiosk.tap("Ready")
    asked = []

    def fly_nowhere():
        kiosk.wait()
        asked.append((kiosk.table.sight.spell(kiosk.prompt.text), "Too many dice" in kiosk.words))
        if "Stay here" in kiosk.keys:
            kiosk.tap("Stay here", "Confirm")

    kiosk.kiosk.devices.thrown.connect(fly_nowhere, Qt.ConnectionType.QueuedConnection)
    kiosk.kiosk.devices.watch(lambda: VideoFile(VIDEO, speed=None), Region())
    qtbot.waitUntil(lambda: len(asked) == 8, timeout=60_000)
    assert [text for text, _ in asked[:4]] == [
        "Red, fly up to 1",
        "Yellow, fly up to 2",
        "Blue, fly up to 3",
        "Green, fly up to 4",
    ]
    assert [reading.faces for reading in kiosk.table.sight.readings[:2]] == [("F",), ("E",)]
    assert asked[6:] == [("Roll for the islands", True)] * 2
