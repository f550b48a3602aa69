"""A rendered die with letters is taught on the kiosk, and then played with, through the camera code."""

import cv2
import pytest
from PyQt6.QtCore import Qt

from companion.devices import Region
from hardware.vision.taught import TaughtSet
from hardware.vision.training import marks
from tests.throws import RenderedTray
from tests.voyage import CALM_PACK

FACES = "ABCDEF"


def lettered(letter):
    stencil = marks.blank()
    cv2.putText(stencil, letter, (24, 74), cv2.FONT_HERSHEY_SIMPLEX, 2.4, 255, 8, cv2.LINE_AA)
    return stencil


class School:
    """A kiosk with a camera over a green die."""

    def __init__(self, kiosk, qtbot, home):
        self.kiosk, self.qtbot, self.file = kiosk, qtbot, home / "dice" / "skies" / "island.dice"
        self.tray = RenderedTray()
        self.tray.make = self.tray.studio._plain((150, 220, 170), (25, 25, 25), [*map(lettered, FACES)], pips=False)
        kiosk.kiosk.devices.watch(lambda: self.tray, Region())
        qtbot.waitUntil(lambda: kiosk.kiosk.tray == "ready", timeout=30_000)

    @property
    def stored(self):
        return "".join(lesson.face for lesson in TaughtSet.load(self.file).lessons)

    def throw(self, *faces):
        with self.qtbot.waitSignal(self.kiosk.kiosk.devices.thrown, timeout=30_000):
            self.tray.throw(*(FACES.index(face) + 1 for face in faces))
        self.qtbot.wait(0)
        self.kiosk.wait()

    def teach(self, faces):
        self.kiosk.tap("Settings", "Teach your own dice", "Sky Islands: island die")
        for face in faces:
            self.throw(face)
            self.kiosk.tap(f"Face {face}")

    def to_the_islands(self):
        self.kiosk.play(pack=CALM_PACK)
        self.kiosk.tap("Ready", *["Face 1", "Stay here", "Confirm"] * 2)


@pytest.fixture
def school(kiosk, qtbot, home):
    return School(kiosk, qtbot, home)


def test_a_die_shown_twice_a_face_is_read_in_play_with_no_tap(school, kiosk):
    school.teach(FACES * 2)
    assert "Taught!" in kiosk.words
    assert "look alike" not in kiosk.words
    school.to_the_islands()
    for face in "EFCA":
        school.throw(face)
    assert "Swap C and A" in kiosk.words
    assert school.stored == FACES * 2


def test_a_face_never_taught_asks_and_the_answer_is_a_lesson_until_it_is_undone(school, kiosk):
    school.teach("AABB")
    kiosk.tap("Play with: This taught die")
    school.to_the_islands()
    school.throw("C")
    assert "Not sure" in kiosk.words
    assert "Use " not in kiosk.words
    kiosk.tap("Face C")
    assert school.stored == "AABBC"
    kiosk.tap("Undo")
    assert school.stored == "AABB"
    kiosk.tap("Redo")
    assert school.stored == "AABBC"
    kiosk.tap("Fix the last roll, die 1", "Face D")
    assert school.stored == "AABBD"


def test_undo_takes_a_lesson_back_after_a_restart(school, kiosk, start_kiosk):
    school.teach("AA")
    kiosk.tap("Play with: This taught die")
    school.to_the_islands()
    school.throw("C")
    kiosk.tap("Face C")
    kiosk.window.close()
    start_kiosk().tap("Continue", "Undo")
    assert school.stored == "AA"


def test_faces_that_look_alike_are_pointed_out_and_any_lesson_can_be_removed(school, kiosk):
    school.teach("AC")
    school.throw("A")
    kiosk.tap("Face B")
    assert "These look alike: A and B." in kiosk.words
    kiosk.tap("Lessons")
    kiosk.hold("Lesson 3")
    kiosk.key(Qt.Key.Key_Escape)
    assert school.stored == "AC"
    assert "look alike" not in kiosk.words


def test_two_dice_at_once_teach_nothing(school, kiosk):
    school.teach("")
    school.throw("A", "B")
    assert "one die at a time" in kiosk.words
    assert "Face A" not in kiosk.keys


@pytest.mark.parametrize("taught", ["A", FACES])
def test_pips_are_read_after_half_a_lesson_or_on_going_back_to_an_ordinary_die(school, kiosk, taught):
    school.teach(taught)
    if taught == FACES:
        kiosk.tap("Play with: An ordinary die")
    school.to_the_islands()
    school.tray.make = school.tray.studio.pip_dice()
    school.throw("D")
    assert kiosk.table.sight.readings[0].faces == ("D",)
    assert school.stored == taught


def test_a_damaged_set_is_named_and_left_in_place(school, kiosk):
    school.file.parent.mkdir(parents=True)
    school.file.write_text("{")
    kiosk.play()
    assert "island.dice cannot be used" in kiosk.words
    assert school.file.read_text() == "{"
