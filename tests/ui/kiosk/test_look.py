"""What the look promises on every screen, checked by wandering through all of them."""

from itertools import combinations, product
from random import Random

import pytest
from PyQt6.QtGui import QColor

from companion.engine.packs import read_guide, read_pack
from companion.engine.simulate import bot_reply
from companion.engine.words import Player
from companion.games import GAMES
from companion.games.rum.effects import SAYS
from companion.games.rum.harm import ICONS
from companion.games.station.cast import FACES, PARTY_FACES
from tests.voyage import CALM_PACK, PACK
from ui.icons import glyph
from ui.kiosk.box import Box
from ui.kiosk.look import SEAT_COLOURS, SHAPE_INK, Palette
from ui.kiosk.widgets.cards import RUST
from ui.scenes.station.ring import seat_boxes

WIDEST = tuple(
    Player(colour, name) for colour, name in enumerate(["W" * 16, "<b>Zoë</b>", "Wolfeschlegelste", "{who} & %s"])
)


def check(kiosk):
    window, targets = kiosk.window, kiosk.kiosk.controls.targets
    assert [text for text, drawn in window.texts.items() if drawn.text != text] == []
    assert len(set(kiosk.keys)) == len(targets)
    for target in targets:
        box = target.box
        assert min(box.w, box.h) >= 47.9, target.key
        assert box.x >= 0 <= box.y, target.key
        assert box.right <= window.width() / window.scale, target.key
        assert box.bottom <= window.height() / window.scale, target.key
    assert sum(target.primary for target in targets) <= 1


@pytest.mark.parametrize(("size", "ours"), [((800, 480), ()), ((800, 480), ("events", "treasure")), ((1280, 720), ())])
def test_targets_are_big_enough_and_nothing_is_cut_off_through_a_whole_game(start_kiosk, size, ours):
    kiosk, random = start_kiosk(size=size), Random(0)
    kiosk.play(WIDEST, ours=ours)
    fixed = [kiosk.target(key).box for key in ("Peek", "Adjust")]
    while kiosk.prompt:
        kiosk.submit(bot_reply(kiosk.table.session, random))
        check(kiosk)
        assert [kiosk.target(key).box for key in ("Peek", "Adjust")] == fixed


@pytest.mark.parametrize(("players", "ours"), [(12, False), (12, True), (5, False)])
def test_so_too_through_the_last_station(kiosk, players, ours):
    random, station = Random(players), GAMES["station"]
    names = [Player(colour, WIDEST[colour % 4].name) for colour in range(players)]
    kiosk.play(tuple(names), game=station, ours=tuple(station.decks) * ours)
    while kiosk.prompt:
        kiosk.submit(bot_reply(kiosk.table.session, random))
        check(kiosk)


@pytest.mark.parametrize(
    ("players", "box", "ghost"), [(5, False, "off"), (5, True, "off"), (2, False, "on"), (2, True, "on")]
)
def test_so_too_through_the_last_bottle_of_rum(kiosk, players, box, ghost):
    random, rum, switches = Random(players), GAMES["rum"], {"bounties": "on", "weather": "on", "ghost": ghost}
    kiosk.play(
        (*WIDEST, Player(4))[:players], game=rum, ours=tuple(rum.decks) if box else rum.usually_ours, switches=switches
    )
    while kiosk.prompt:
        kiosk.submit(bot_reply(kiosk.table.session, random))
        check(kiosk)


@pytest.mark.parametrize(("players", "switches"), [(4, {"goal": "3", "retreat": "yes"}), (2, {"difficulty": "hard"})])
def test_so_too_through_tortugas_treasure(kiosk, players, switches):
    random = Random(players)
    kiosk.play(WIDEST[:players], game=GAMES["tortuga"], switches=switches)
    while kiosk.prompt:
        kiosk.submit(bot_reply(kiosk.table.session, random))
        check(kiosk)


@pytest.mark.parametrize("seed", range(len(GAMES) + 1))
def test_random_taps_break_no_screen(kiosk, seed):
    random, seen = Random(seed), set()
    kiosk.kiosk.remember(names={player.colour: player.name for player in WIDEST})
    if seed:
        game = list(GAMES.values())[seed - 1]
        kiosk.play(game.seats[-1], game=game)
    for _ in range(400):
        key = random.choice([key for key in kiosk.keys if key != "Hold to quit" and not key.startswith("Camera: ")])
        kiosk.hold(key) if kiosk.target(key).hold else kiosk.tap(key)
        check(kiosk)
        seen.add(type(kiosk.kiosk.top))
    assert len(seen) >= 5


def contrast(*colours):
    def luminance(name):
        linear = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in QColor(name).getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_text_has_a_contrast_of_four_and_a_half():
    p = Palette()
    pairs = [
        *product([p.ink, p.soft, p.gold, p.good, p.warning], [p.night, p.dusk, p.panel, p.button]),
        *product([p.sepia], [p.paper, p.vellum, p.gold, p.amber]),
        *product([RUST], [p.paper, p.vellum]),
        *product([SHAPE_INK], SEAT_COLOURS),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_every_card_has_its_icon(qapp):
    assert [card.title for card in (*PACK.events, *PACK.treasures) if glyph(card.icon) == glyph("no such")] == []
    assert [icon for icon, _ in (*FACES.values(), *PARTY_FACES.values()) if glyph(icon) == glyph("no such")] == []
    rum = read_pack(GAMES["rum"])
    icons = [
        *(each.icon for each in (*rum.tiles, *rum.captains)),
        *ICONS.values(),
        *(icon for _, icon in SAYS.values()),
    ]
    icons += [icon for die in GAMES["tortuga"].dice(None) for icon in die.icons.values()]
    assert [icon for icon in icons if glyph(icon) == glyph("no such")] == []


def test_a_long_name_does_not_shrink_what_its_player_must_do(kiosk):
    kiosk.play(WIDEST, pack=CALM_PACK)
    kiosk.tap("Ready")
    assert kiosk.window.texts["roll to fly"].size >= 24


@pytest.mark.parametrize("players", GAMES["station"].seats)
def test_no_two_seats_of_the_ring_overlap(players):
    for north in range(4):
        for one, other in combinations(seat_boxes(Box(0, 0, 456, 456), players, north).values(), 2):
            assert abs(one.x - other.x) >= one.w or abs(one.y - other.y) >= one.h


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_page_of_every_guide_is_shown_whole_in_readable_type(kiosk, game):
    kiosk.tap("New game", game.title, "How to play")
    for chapter in read_guide(game).chapters:
        kiosk.tap(chapter.title)
        for _, text in chapter.points:
            kiosk.tap(*["Next page"] * (text not in kiosk.window.texts))
            assert kiosk.window.texts[text].text == text
            assert kiosk.window.texts[text].size >= 15
