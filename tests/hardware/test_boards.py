"""What is learnt of a bought board in play, by a camera that tells tiles apart by their colour alone."""

import numpy as np
import pytest

from companion.boards import BACK, SeenBoard, SeenPawn, SeenTile
from companion.engine.inputs import Undo
from companion.games.rum.pack import TOLD_TILES
from companion.games.rum.world import DECKS
from hardware.boards import Learner, OwnBoard
from hardware.vision.board.crops import SIDE, encode
from tests.tabletop import Tabletop

SHADES = {BACK: 20, "Hideout": 60, "reef": 100, "outpost": 140, "plain": 180}
CROPS = {face: encode(np.full((SIDE, SIDE, 4), shade, np.uint8)) for face, shade in SHADES.items()}


class BoughtTable(Tabletop):
    def __init__(self, folder):
        super().__init__("rum", ours=tuple(DECKS))
        self.folder = folder
        self.restart()

    def restart(self):
        super().restart()
        self.own = OwnBoard(self.folder, "rum", pytest.fail)
        self.learner = Learner(self.own, self.lookout)

    @property
    def saved(self):
        """What each lesson on the disk is really of, and what it is called."""
        faces = {crop: face for face, crop in CROPS.items()}
        return {(faces[each.picture], each.tile) for each in OwnBoard(self.folder, "rum", pytest.fail).tiles.lessons}

    def show(self, wait=2):
        for _ in range(3):
            names = {lesson.picture: lesson.tile for lesson in self.own.tiles.lessons}
            crops = {cell: CROPS[face] for cell, (face, _) in self.tiles.items()}
            tiles = {cell: SeenTile(names.get(crop, "?"), 0, crop in names, crop) for cell, crop in crops.items()}
            self.lookout.see(SeenBoard(tiles, tuple(SeenPawn(name, spot, 0.3) for name, spot in self.pawns.items())))
            # It is called after every input, so often more than once for a look.
            self.learner.follow()
            self.learner.follow()
        self.wait(wait)

    def name(self, cell, face, name):
        self.tiles[cell] = face, 0
        self.put("Red", cell)
        self.answer(name)
        self.show()


@pytest.fixture
def sea(tmp_path):
    sea = BoughtTable(tmp_path)
    sea.play_until(lambda: sea.prompt.key == "act")
    return sea


def test_one_back_is_learnt_for_all(sea):
    assert [lesson.tile for lesson in sea.own.tiles.lessons] == [BACK]


def test_the_last_games_faces_are_not_learnt_as_backs_while_captains_are_picked(tmp_path):
    sea = BoughtTable(tmp_path)
    while sea.prompt.key != "captain":
        sea.answer(sea.prompt.options[0].id)
    sea.lay(dict.fromkeys(sea.surveyor.cells.centres, "plain"))
    assert sea.saved == set()


def test_a_tile_that_a_card_flips_far_from_the_ships_is_not_learnt_as_a_back(sea):
    sea.lay({"1": "reef"})
    assert sea.saved == {(BACK, BACK)}


def test_a_lesson_is_saved_once_the_ship_has_left_the_tile(sea):
    sea.name("10", "outpost", "outpost")
    assert ("outpost" in sea.own.tiles.names, sea.saved) == (True, {(BACK, BACK)})
    sea.put("Red", "0")
    sea.show()
    assert ("outpost", "outpost") in sea.saved


def test_a_tile_that_was_named_but_never_flipped_is_not_learnt(sea):
    sea.name("10", BACK, "outpost")
    sea.put("Red", "0")
    sea.show()
    assert sea.saved == {(BACK, BACK)}


def test_a_name_that_is_undone_with_the_camera_lost_is_unlearnt(sea):
    sea.name("10", "outpost", "cave")
    sea.lookout.see(None)
    sea.submit(Undo(agreed=True))
    sea.learner.follow()
    assert sea.own.tiles.names == (BACK,)


def test_a_wrong_name_from_another_evening_is_forgotten_when_it_is_overruled(sea):
    for face in ("outpost", "plain"):
        sea.own.tiles.add("plain", SeenTile("?", crop=CROPS[face]))
    sea.tiles["10"] = "outpost", 0
    sea.put("Red", "10", wait=3)
    assert sea.view.tiles[10] == TOLD_TILES["plain"]
    sea.adjust("flip", "10")
    sea.answer("outpost")
    sea.show()
    sea.put("Red", "0")
    sea.show()
    assert sea.saved == {(BACK, BACK), ("plain", "plain"), ("outpost", "outpost")}
