"""Sky Islands: taps that must not waste a turn, and how an event's result is shown."""

import pytest
from PyQt6.QtCore import QPoint
from PyQt6.QtTest import QTest

from companion.games.skies import GAME
from companion.games.skies.changes import BoardChanges
from tests.driver import LEFT
from tests.support.positions import open_position
from tests.voyage import BLUE, RED, YELLOW, Voyage
from ui.kiosk.canvas import Canvas
from ui.scenes.skies.motion import berths


def click_point(kiosk, point):
    kiosk.wait(3)
    QTest.mouseClick(kiosk.window, LEFT, pos=QPoint(*map(round, point)))
    kiosk.wait()


@pytest.mark.parametrize("cargo", [None, 5])
@pytest.mark.parametrize("dock", ["B:south", "B:north", "A:north", "Depot:east"])
def test_a_tap_on_the_active_airship_does_nothing(kiosk, dock, cargo):
    open_position(kiosk, GAME, Voyage().put(RED, dock).give(RED, cargo).roll(4))
    x, y = berths(kiosk.kiosk.playing.scene._chart, kiosk.table.sight.view)[RED]
    for offset_x, offset_y in ((0, 0), (-16, 0), (16, 0), (0, -16), (0, 16)):
        click_point(kiosk, (x + offset_x, y + offset_y))
        assert (kiosk.prompt.key, kiosk.prompt.seat, "Confirm" in kiosk.keys) == ("fly", RED, False)


def test_a_tap_on_an_island_that_is_not_highlighted_does_nothing(kiosk):
    open_position(kiosk, GAME, Voyage().put(RED, "B:south").give(RED, 5).roll(3))
    click_point(kiosk, kiosk.kiosk.playing.scene.where("1,4").centre)
    assert (kiosk.prompt.key, kiosk.prompt.seat, "Confirm" in kiosk.keys) == ("fly", RED, False)


def test_flying_out_and_back_for_a_treasure_takes_one_tap(kiosk):
    open_position(kiosk, GAME, Voyage().put(RED, "B:south").roll(2)).tap("Go to B's south dock")
    assert kiosk.table.sight.view.ships[RED].carries


@pytest.mark.parametrize(
    ("start", "cargo", "is_pile_empty", "dock", "has_warning"),
    [
        ("4,1", None, False, "A:north", False),
        ("4,1", 5, False, "A:north", True),
        ("4,1", None, True, "A:north", True),
        ("1,2", 5, False, "Depot:north", False),
        ("1,2", None, False, "Depot:north", True),
    ],
)
def test_only_a_docking_that_gains_nothing_has_a_warning(start, cargo, is_pile_empty, dock, has_warning):
    voyage = Voyage().put(RED, start).give(RED, cargo)
    if is_pile_empty:
        voyage.world.piles["A"].clear()
    assert [option.id for option in voyage.roll(1).prompt.options if option.route and option.warning] == (
        [dock] if has_warning else []
    )


def test_a_swap_between_docks_says_why_the_turn_ends(kiosk):
    open_position(kiosk, GAME, Voyage().event("Mirage"))
    assert "Red is swapped into a dock" in kiosk.words
    assert "Docking ends a turn, even by a card." in kiosk.words


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (("Stirred by a giant", "1,3", "4,0"), BoardChanges(moves=(("1,3", "4,0"),))),
        (("Skyquake", "A", "D"), BoardChanges(moves=(("0,1", "3,0"), ("3,0", "0,1")))),
        (("Slipped anchor", "B"), BoardChanges(turned=("1,4",))),
        (("current", "0,0", "east"), BoardChanges(highlighted=("0,0",))),
        (("Giant bellows",), BoardChanges(moves=(("B:south", "2,4"),))),
        (("Spyglass", "C"), BoardChanges(highlighted=("4,3",))),
    ],
)
def test_an_events_change_is_marked_and_readable_until_the_turn_ends(kiosk, event, expected):
    open_position(kiosk, GAME, Voyage().put(YELLOW, "B:south").event(*event))
    notes = " ".join(map(kiosk.table.sight.spell, kiosk.table.sight.view.card.notes))
    assert kiosk.window.texts[notes.replace("row ", "row\xa0").replace("column ", "column\xa0")].size >= 16
    kiosk.tap("Face 1")
    assert kiosk.table.sight.view.changes == expected
    assert Voyage().put(YELLOW, "B:south").event(*event).fly(1, "stay").view().changes == BoardChanges()


def test_the_spyglass_says_to_use_peek():
    assert Voyage().event("Spyglass", "C").log[-1] == "Red may tap Peek to see C's top treasure."


@pytest.mark.parametrize("player_count", [2, 3, 4])
def test_the_seats_show_cargo_under_a_treasure_reminder(kiosk, monkeypatch, player_count):
    icons, draw_icon = [], Canvas.icon

    def record_icon(canvas, centre, icon, size, icon_colour=""):
        icons.append((icon, icon_colour == canvas.palette.gold))
        draw_icon(canvas, centre, icon, size, icon_colour)

    monkeypatch.setattr(Canvas, "icon", record_icon)
    open_position(kiosk, GAME, Voyage(player_count).put(RED, "4,1").fly(1, "A:north").event())
    assert ("package-variant-closed", True) in icons


def test_a_reverse_with_two_players_opens_a_new_round_and_says_so():
    voyage = Voyage().fly(1, "stay").event("reverse")
    assert voyage.log[-1] == "Reversed: Yellow opens a new round. The islands move after Red."
    assert voyage.idle(4) == [YELLOW, RED, "islands", YELLOW]


@pytest.mark.parametrize(("player_count", "last_seat", "name"), [(2, YELLOW, "Yellow"), (3, BLUE, "Blue")])
def test_a_reverse_in_the_last_turns_names_the_last_player(player_count, last_seat, name):
    voyage = Voyage(player_count).put(RED, "1,2").give(RED, 5, (1, 1)).fly(1, "Depot:north").event("reverse")
    assert voyage.log[-1] == f"The order is reversed. The game ends after {name}."
    assert voyage.idle(9)[-1] == last_seat


def test_a_treasure_count_is_clear_of_an_airship_in_the_south_dock(kiosk):
    hull_colours = []
    for seat in (RED, YELLOW):
        open_position(kiosk, GAME, Voyage(3, first=BLUE).put(seat, "B:south").event())
        x, y = berths(kiosk.kiosk.playing.scene._chart, kiosk.table.sight.view)[seat]
        hull_colours.append(kiosk.picture().pixelColor(round(x + 16), round(y - 4)))
    # The hull's right end shows the seat's colour only if the count does not cover it.
    assert min(hull_colours[0].red(), hull_colours[1].green()) > 150
