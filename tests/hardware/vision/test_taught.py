import cv2
import numpy as np
import pytest

from companion.devices import Doubt, SeenDie
from companion.errors import BadFile
from hardware.vision.marks import mark_of
from hardware.vision.matching import Matcher
from hardware.vision.reader import DiceReader
from hardware.vision.taught import TaughtSet
from hardware.vision.training import looks, marks, measure, paint
from hardware.vision.training.scenes import Die
from hardware.vision.training.tray import BLACK, ORANGE, RED, WHITE, Studio

SLASH, SHOT, BLOCK = range(3)


class Classroom:
    def __init__(self):
        self.studio, self.taught = Studio(seed=4, size=52), TaughtSet()
        self.reader, self.make = DiceReader(self.taught), self.studio.combat_dice(ORANGE)

    def throw(self, side):
        [die] = self.reader.read(self.studio.picture([Die(self.studio.scatter(1)[0], self.make, side)]))
        return die

    def teach(self, **sides):
        return [self.taught.add(face, self.throw(side)) for face, side in sides.items() for _ in range(2)]

    def print_dice(self, letters, inks=(BLACK,) * 6):
        stencils = [marks.blank() for _ in letters]
        for stencil, letter in zip(stencils, letters, strict=True):
            paint.write(np.random.default_rng(0), stencil, letter, (48, 48), 66, (255,))
        self.make = looks.make_of(self.studio.rng, 52, WHITE, list(inks), stencils, pips=False, flawless=True)


@pytest.fixture
def room():
    return Classroom()


def test_two_lessons_a_face_hold_at_any_turn_and_on_a_die_of_another_colour(room):
    room.teach(slash=SLASH, shot=SHOT, block=BLOCK)
    room.make = room.studio.combat_dice(RED)
    seen = [room.throw(side) for side in (SLASH, SHOT, BLOCK) * 3]
    assert [(die.face, die.sure, die.colour) for die in seen] == [
        (f, True, "red") for f in ("slash", "shot", "block")
    ] * 3
    assert room.taught.alike() == []


def test_a_face_that_was_never_taught_is_unsure_until_it_is_corrected(room):
    room.teach(slash=SLASH, shot=SHOT)
    stranger = room.throw(BLOCK)
    assert stranger.doubt is Doubt.UNTAUGHT
    lesson = room.taught.add("block", stranger)
    assert room.throw(BLOCK).sure
    room.taught.remove(lesson)
    assert room.throw(BLOCK).doubt is Doubt.UNTAUGHT
    assert room.taught.add("block", stranger) != lesson


def test_one_stroke_tells_letters_apart(room):
    room.print_dice("EFPRCG")
    room.teach(E=0, P=2, C=4)
    assert [room.throw(side).sure for side in range(6)] == [True, False] * 3


def test_faces_that_differ_only_in_colour_are_told_apart(room):
    room.print_dice("XXXXXX", inks=[RED, (170, 70, 10)] * 3)
    room.teach(red=0, blue=1)
    assert [(die.face, die.sure) for die in map(room.throw, (2, 3))] == [("red", True), ("blue", True)]


def test_faces_that_look_alike_are_named_and_never_sure(room):
    room.teach(slash=SLASH, cut=SLASH, shot=SHOT)
    assert room.taught.alike() == [("cut", "slash")]
    assert room.throw(SLASH).doubt is Doubt.UNCLEAR


def test_combat_throws_are_right_in_face_and_colour():
    for truth, seen, _ in measure.combat_throws(seed=100, count=4):
        assert sorted(seen) == sorted(truth)


def test_a_set_is_saved_with_a_picture_of_each_lesson(room, tmp_path):
    room.teach(slash=SLASH)
    room.taught.save(tmp_path / "combat")
    loaded = TaughtSet.load(tmp_path / "combat")
    assert loaded.lessons == room.taught.lessons
    assert loaded.lessons[0].picture.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"format": "taught dice", "version": 2, "lessons": []}',
        '{"format": "taught tiles", "version": 1, "lessons": []}',
        '{"format": "taught dice", "version": 1, "lessons": [{"id": 1, "face": "A", "picture": "AAAA"}]}',
    ],
)
def test_a_file_that_is_no_taught_set_is_named(tmp_path, text):
    (tmp_path / "combat").write_text(text)
    with pytest.raises(BadFile, match="combat cannot be used"):
        TaughtSet.load(tmp_path / "combat")


def make_letter_crop(letter, haze=0):
    """Return a die that shows `letter` in black on white, blended with white by the fraction `haze`."""
    face = cv2.putText(np.full((64, 64, 3), 235, np.uint8), letter, (19, 43), 0, 1.3, (20, 20, 20), 3, cv2.LINE_AA)
    png = cv2.imencode(".png", cv2.convertScaleAbs(face, alpha=1 - haze, beta=235 * haze))[1].tobytes()
    return SeenDie("?", 0, 0, 53, False, crop=png)


def test_haze_on_one_lesson_does_not_outweigh_the_difference_between_two_prints():
    taught = TaughtSet()
    taught.add("O", make_letter_crop("O"))
    taught.add("Q", make_letter_crop("Q", haze=0.3))
    assert Matcher(taught.lessons).match(mark_of(make_letter_crop("O", haze=0.3).crop)).face == "O"
