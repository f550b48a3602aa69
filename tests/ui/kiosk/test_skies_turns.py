"""A turn of Sky Islands: its primary button, what stays on the screen, and changing a move on the real board."""

import pytest
from msgspec.structs import replace
from PyQt6.QtTest import QTest

from companion.boards import BoardLook, SeenBoard, SeenPawn, SeenTile
from companion.games.skies import GAME
from companion.games.skies.cards import Dive, MoveWhirlpool
from companion.games.skies.cells import CELLS
from tests.driver import LEFT
from tests.support.positions import get_primary_key, open_position
from tests.voyage import CALM_PACK, PACK, RED, YELLOW, Voyage

TREASURE_LINE = "Red takes A's top treasure, face down."


def stage_next_event(voyage, card_type):
    voyage.world.events = [str(next(index for index, card in enumerate(PACK.events) if isinstance(card, card_type)))]
    return voyage


def get_position(kiosk, seat):
    return str(kiosk.table.sight.view.ships[seat].place)


@pytest.mark.parametrize(
    ("start", "cargo", "key", "end"),
    [
        ("4,1", None, "Dock at A", "A:north"),
        ("1,2", 5, "Dock at the Depot", "Depot:north"),
        ("4,2", 5, "Towards the Depot", "0,2"),
    ],
)
def test_the_primary_button_after_a_roll_is_a_useful_flight(kiosk, start, cargo, key, end):
    open_position(kiosk, GAME, Voyage().put(RED, start).give(RED, cargo).event()).tap("Face 1")
    assert get_primary_key(kiosk) == key
    kiosk.tap(key)
    assert get_position(kiosk, RED) == end


def test_the_primary_flight_does_not_wait_at_an_occupied_dock(kiosk):
    open_position(kiosk, GAME, Voyage().put(RED, "4,1").put(YELLOW, "A:north").roll(1))
    assert get_primary_key(kiosk) == "Towards treasure"


def test_staying_put_asks_first_and_the_roll_can_still_be_corrected(kiosk):
    kiosk.play(pack=CALM_PACK)
    kiosk.tap("Ready", "Face 2")
    assert "Fix roll 1, die 1" in kiosk.keys
    kiosk.tap("Stay here")
    assert kiosk.prompt.key == "fly"
    kiosk.tap("Confirm")
    assert "Red stays put." in kiosk.log


def test_declining_a_dive_is_not_primary_and_asks_first(kiosk):
    kiosk.play(pack=replace(PACK, events=(Dive(title="Dive", text=""),)))
    kiosk.tap("Ready")
    assert get_primary_key(kiosk) is None
    kiosk.tap("Stay here")
    assert "Confirm" in kiosk.keys


@pytest.mark.parametrize("player_count", [2, 4])
def test_a_treasure_taken_is_shown_through_the_next_events_questions_until_the_next_flight(kiosk, player_count):
    voyage = stage_next_event(Voyage(player_count).put(RED, "4,1").roll(1), MoveWhirlpool)
    open_position(kiosk, GAME, voyage).tap("Go to A's north dock")
    for key in ("At row 2, column 4", "At row 1, column 1", "Face 1", "Towards treasure"):
        assert TREASURE_LINE in kiosk.words
        kiosk.tap(key)
    assert TREASURE_LINE not in kiosk.words


def test_a_treasure_banked_is_shown_through_the_island_phase(kiosk):
    voyage = Voyage().fly(1, "stay").put(YELLOW, "3,2").give(YELLOW, 5).roll(1)
    open_position(kiosk, GAME, voyage).tap("Go to the Depot's south dock", "Roll for me")
    assert "Yellow banks treasure number 1." in kiosk.words


def test_a_flights_trail_stays_through_the_next_events_questions():
    voyage = Voyage().fly(1, "1,2").event(next(c.title for c in PACK.events if isinstance(c, MoveWhirlpool)), "1,3")
    assert [str(position) for position in voyage.view().ships[RED].flown] == ["Depot:north", "1,2"]


def put_red_pawn(kiosk, cell, seconds=3):
    """Show the game screen a board with Red's pawn on `cell`, and let `seconds` pass."""
    game_screen = kiosk.kiosk.playing
    surveyor = game_screen.following.lookout.surveyor
    points = surveyor.pawns(game_screen.sight) | ({"Red": CELLS.centres[cell]} if cell else {})
    tiles = {name: SeenTile(*tile) for name, tile in surveyor.tiles(game_screen.sight).items()}
    update = BoardLook(SeenBoard(tiles, tuple(SeenPawn(name, point, 0.3) for name, point in points.items())))
    for _ in range(seconds * 4):
        kiosk.clock.now += 0.25
        kiosk.window.give(lambda: game_screen.follow_board(update, True))


@pytest.fixture
def revealed(kiosk):
    """The camera has taken Red's flight to 0,2, and Yellow's event is face up."""
    kiosk.play(pack=CALM_PACK)
    kiosk.tap("Ready", "Face 3")
    put_red_pawn(kiosk, None)
    put_red_pawn(kiosk, "0,2")
    assert "Yellow draws “Calm”." in kiosk.log
    put_red_pawn(kiosk, "1,1", seconds=10)
    return kiosk


def test_a_flight_is_changed_after_the_next_event_only_when_the_table_agrees(revealed):
    assert (get_position(revealed, RED), "Yellow draws “Calm”." in revealed.words) == ("0,2", True)
    revealed.tap("Hold to agree")
    assert get_position(revealed, RED) == "0,2"
    revealed.hold("Hold to agree")
    assert get_position(revealed, RED) == "1,1"
    assert any(line.startswith("The table agreed") for line in revealed.log)


def test_refusing_to_change_a_flight_asks_for_the_pawn_to_be_put_back(revealed):
    revealed.tap(get_primary_key(revealed))
    put_red_pawn(revealed, "1,1", seconds=10)
    assert (get_position(revealed, RED), "Put Red at row 1, column 3." in revealed.words) == ("0,2", True)


def test_putting_the_pawn_back_withdraws_the_question(revealed):
    assert "Hold to agree" in revealed.keys
    put_red_pawn(revealed, "0,2")
    assert "Roll for me" in revealed.keys


def test_a_second_tap_on_roll_for_me_does_not_end_the_turn(kiosk):
    kiosk.play(pack=CALM_PACK)
    kiosk.tap("Ready")
    kiosk.tap("Roll for me", wait=False)
    kiosk.wait(0.4)
    QTest.mouseClick(kiosk.window, LEFT, pos=kiosk.finger)
    assert (kiosk.prompt.key, kiosk.prompt.seat) == ("fly", RED)
