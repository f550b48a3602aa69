import math
from dataclasses import replace
from functools import cache

import cv2
import msgspec
import numpy as np
import pytest

from companion.boards import BACK, EMPTY, SeenPawn, SeenTile
from hardware.vision.board import light, made_up, measure
from hardware.vision.board.grid import from_corners, pitch_in, project
from hardware.vision.board.taught import TileSet
from hardware.vision.board.teaching import Shot, teach
from hardware.vision.board.tiles import TileReader


class Table:
    """One seeded board of a made-up game, with exact taps."""

    def __init__(self, name, seed, **changes):
        game = replace(made_up.game(name), **{"pieces": 0, **changes})
        self.cells, scene = game.cells, made_up.scene(np.random.default_rng(seed), game)
        self.picture, self.homography = scene.picture, from_corners(game.cells, scene.corners)
        self.truth = dict(zip(game.cells.centres, zip(scene.tiles, scene.turns, strict=True), strict=True))

    def read(self, reader, **options):
        return reader.read(self.picture, self.cells, self.homography, **options)

    def name_once(self, taught, but=()):
        for cell, seen in self.read(TileReader(taught), crops=True).items():
            tile, turn = self.truth[cell]
            if tile not in (*taught.names, *but):
                taught.add(tile, seen, turn)
        return taught

    def name_all(self):
        return teach([Shot("", self.picture, self.cells, self.homography, [tile for tile, _ in self.truth.values()])])

    def put_pawn(self, spot, size):
        radius = round(size / 2 * pitch_in(self.cells, self.homography))
        cv2.circle(self.picture, project(self.homography, [spot])[0].round().astype(int), radius, (200, 0, 200), -1)
        return SeenPawn("pawn", spot, size)


@cache
def landscapes():
    return Table("landscapes", 1).name_once(Table("landscapes", 0).name_once(TileSet())).lessons


def readings(seen):
    return {cell: (tile.tile, tile.turn) for cell, tile in seen.items()}


def test_with_no_lessons_every_cell_is_unknown_but_can_be_taught():
    seen = Table("islands", 0).read(TileReader(TileSet()), crops=True)
    assert {(tile.tile, tile.sure, bool(tile.crop)) for tile in seen.values()} == {("?", False, True)}


def test_a_tile_named_once_is_sure_in_any_cell_turn_and_light():
    reader = TileReader(TileSet(landscapes()))
    for seed in (2, 3):
        table = Table("landscapes", seed)
        seen = table.read(reader)
        assert readings(seen) == table.truth
        assert all(tile.sure for tile in seen.values())


def test_a_reading_is_plain_values():
    seen = Table("landscapes", 2, pieces=1).read(TileReader(TileSet(landscapes()[:8])))
    assert msgspec.json.decode(msgspec.json.encode(seen), type=dict[str, SeenTile]) == seen


@pytest.mark.parametrize("name", ["islands", "landscapes", "shapes"])
def test_a_tile_that_was_never_taught_is_unsure(name):
    lesson, table = Table(name, 0), Table(name, 1)
    taught = lesson.name_once(TileSet(), but=list(made_up.game(name).faces)[::2])
    strangers = [
        tile for cell, tile in table.read(TileReader(taught)).items() if table.truth[cell][0] not in taught.names
    ]
    assert len(strangers) > 5
    assert not any(tile.sure for tile in strangers)


def test_the_reader_follows_its_sets_as_they_change():
    table, own = Table("landscapes", 2), TileSet()
    tile, turn = table.truth["5"]
    reader = TileReader(TileSet(lesson for lesson in landscapes() if lesson.tile != tile), own)
    before = table.read(reader, only={"5"}, crops=True)
    assert list(before) == ["5"]
    assert not before["5"].sure
    lesson = own.add(tile, before["5"], turn)
    assert table.read(reader, only={"5"}) == {"5": SeenTile(tile, turn)}
    own.remove(lesson)
    assert not table.read(reader)["5"].sure
    assert table.read(reader, only=()) == {}


def test_one_odd_lesson_does_not_let_a_tile_claim_strangers():
    table, taught = Table("landscapes", 2), TileSet()
    seen = table.read(TileReader(), crops=True)
    commonest = max(table.truth.values(), key=lambda one: [tile for tile, _ in table.truth.values()].count(one[0]))[0]
    alike = [cell for cell, (tile, _) in table.truth.items() if tile == commonest]
    odd = next(cell for cell in seen if cell not in alike)
    for cell in (*alike[:3], odd):
        taught.add(BACK, seen[cell])
    sure = {table.truth[cell][0] for cell, tile in table.read(TileReader(taught)).items() if tile.sure}
    assert sure == {commonest, table.truth[odd][0]}


def test_unknown_pieces_on_every_tile_mislead_nothing():
    table = Table("landscapes", 4, pieces=1)
    seen = table.read(TileReader(TileSet(landscapes())))
    assert readings(seen) == table.truth
    assert sum(tile.sure for tile in seen.values()) >= 0.9 * len(seen)


def test_a_tile_is_read_between_six_pawns():
    table, pawns = Table("landscapes", 5), []
    for x, y in list(table.cells.centres.values())[::6]:
        angles = np.arange(6) * math.tau / 6
        pawns += [table.put_pawn((x + 0.27 * math.cos(a), y + 0.27 * math.sin(a)), 0.26) for a in angles]
    assert readings(table.read(TileReader(TileSet(landscapes())), pawns=pawns)) == table.truth


def test_a_wholly_hidden_tile_is_unsure():
    table = Table("landscapes", 5)
    pawn = table.put_pawn(table.cells.centres["18"], 1.3)
    assert not table.read(TileReader(TileSet(landscapes())), pawns=[pawn])["18"].sure


@pytest.mark.parametrize("level", [0, 255])
def test_a_blank_picture_is_unsure(level):
    table = Table("landscapes", 2)
    table.picture[:] = level
    assert not any(tile.sure for tile in table.read(TileReader(TileSet(landscapes()))).values())


@pytest.mark.parametrize("name", ["letters", "islands"])
def test_games_are_learnt_from_two_boards(name):
    shots = measure.made_up_shots(np.random.default_rng(0), name, 4)
    taught = teach(shots[:2])
    counts = measure.tally(taught, shots[2:])
    assert counts["right"] >= 0.99 * counts["cells"] > 40
    assert (counts["silent"], counts["asked"] <= 0.03 * counts["cells"]) == (0, True)
    assert sum(lesson.tile == EMPTY for lesson in taught.lessons) <= 48


def test_where_tiles_lie_one_way_up_a_nine_is_no_six():
    face = made_up.game("sums").faces["6"]
    faces = made_up.game("sums").faces | {"9": np.roll(face[::-1, ::-1], (1, 1), axis=(0, 1))}
    lesson, table = (Table("sums", seed, faces=faces, filled=0.4) for seed in (0, 1))
    seen = table.read(TileReader(lesson.name_all()))
    twins = {cell: truth for cell, truth in table.truth.items() if truth[0] in ("6", "9")}
    assert len(twins) > 4
    assert readings({cell: seen[cell] for cell in twins}) == twins


def test_a_board_in_washed_out_light_is_not_taken_for_blank_tiles():
    faces = dict(list(made_up.game("sums").faces.items())[:8])
    faces["blank"] = np.full_like(faces["1"], (190, 220, 230))
    lesson, table = (Table("sums", seed, faces=faces) for seed in (0, 2))
    table.picture = cv2.transform(table.picture, (0.6 * np.eye(3) + 0.4 / 3) * [[1.05], [1.2], [1.3]])
    taught = lesson.name_all()
    seen = table.read(TileReader(taught))
    assert "blank" in taught.names
    assert {seen[cell].tile for cell, (tile, _) in table.truth.items() if tile == EMPTY} == {EMPTY}


def test_the_light_is_judged_by_the_odd_cells_as_well_as_the_common_ones():
    crops = np.full((225, 48, 48, 4), (130, 160, 100, 255), np.uint8)
    crops[:20, ..., :3] = np.random.default_rng(0).integers(30, 250, (20, 1, 1, 3))
    assert 10 <= (light.varied(crops, 20) < 20).sum() < 20


def find_confident_errors(table, taught):
    """Return the true and the detected tile of each cell that is read confidently and wrongly."""
    detected = table.read(TileReader(taught))
    pairs = [(table.truth[cell][0], tile.tile) for cell, tile in detected.items() if tile.sure]
    assert pairs
    return [(expected, actual) for expected, actual in pairs if expected != actual]


def test_an_untaught_nine_is_not_a_turned_six_on_an_upright_board():
    taught, table = Table("sums", 0).name_once(TileSet(), but=("9", "99")), Table("sums", 10, filled=0.4)
    assert {"9", "99"} <= {tile for tile, _ in table.truth.values()}
    assert find_confident_errors(table, taught) == []


def test_an_untaught_colour_is_not_a_taught_one_with_the_same_shape():
    faces = made_up.game("shapes").faces
    taught = Table("shapes", 0, faces={name: faces[name] for name in ("5-1", "5-3", "1-4", "2-0")}).name_all()
    table = Table("shapes", 1, faces={name: faces[name] for name in ("5-1", "5-2", "5-3", "1-4", "2-0")})
    assert find_confident_errors(table, taught) == []


def test_a_piece_beside_a_letter_does_not_hide_the_difference_from_an_untaught_one():
    for seed in range(3):
        taught = Table("islands", seed, pieces=1).name_once(TileSet(), but=tuple("EGHKMB"))
        assert find_confident_errors(Table("islands", 100 + seed), taught) == []


@pytest.mark.parametrize("saturation", [0.35, 0.2])
def test_bare_cells_are_not_blank_tiles_with_little_colour_left(saturation):
    faces = dict(list(made_up.game("sums").faces.items())[:8])
    faces["blank"] = np.full_like(faces["1"], (190, 220, 230))
    taught = Table("sums", 1, faces=faces).name_all()
    rng = np.random.default_rng(11)
    for _ in range(3):
        table = Table("sums", rng, faces=faces)
        mixing = (saturation * np.eye(3) + (1 - saturation) / 3) * [[1.05], [1.2], [1.3]]
        table.picture = cv2.transform(table.picture, mixing)
        assert find_confident_errors(table, taught) == []
