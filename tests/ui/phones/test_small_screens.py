"""Everything is readable on the smallest phones, upright and on their side."""

import pytest

from companion.engine.inputs import Adjust, Reply
from companion.engine.words import Player
from companion.games import GAMES
from companion.games.station.contests import BEATS
from tests.companion.test_conformance import state, twin
from tests.support.bot_play import find_seed, get_routes, is_asking, play_until
from ui.kiosk.guard import GUARD

NAMES = ["Bartholomew", "Wilhelmina", "Maximilianus", "Christopher", "Anastasia", "Konstantinos", "Gwendolyn"]
NAMES += ["Alexandria", "Montgomery", "Evangeline", "Persephone", "Wolfeschlegelste"]
# Each word under the selector that is smaller than 12 px, split between lines, or clipped or covered where it is.
FIND_UNREADABLE_WORDS = """async (selector) => {
  await document.fonts.ready;
  const faults = [], range = document.createRange();
  const isVisibleAt = (element, x, y) => {
    const top = document.elementFromPoint(x, y);
    // A button's contents take no pointer events, so the button itself is what a point in them hits.
    return element.contains(top) || (top !== null && top === element.closest("button"));
  };
  for (const root of document.querySelectorAll(selector)) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      const element = node.parentElement;
      if (element.closest("i")) continue;
      if (!element.closest("#secrets")) element.scrollIntoView({ block: "nearest" });
      const fontSize = parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom;
      for (const { 0: word, index } of node.data.matchAll(/[A-Za-z0-9]+/g)) {
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        const [box, ...otherLines] = range.getClientRects();
        const y = box && (box.top + box.bottom) / 2;
        const isVisible = box && isVisibleAt(element, box.left + 1, y) && isVisibleAt(element, box.right - 1, y);
        if (fontSize < 12 || otherLines.length || !isVisible) faults.push(word);
      }
    }
  }
  return faults;
}"""

pytestmark = pytest.mark.parametrize("size", [(375, 553), (320, 520), (844, 340)], ids=str)


def create_players(count):
    return tuple(Player(colour, name) for colour, name in enumerate(NAMES[:count]))


def assert_readable(phone, selector):
    phone.wait_for_guards()
    assert phone.locate_all(selector)
    assert phone.evaluate(FIND_UNREADABLE_WORDS, selector) == []


def test_the_purse_and_a_shots_cost_show_beside_the_board(kiosk, seat_clocked_phone, size):
    def can_sail_or_shoot(sight):
        return get_routes(sight) and sight.view.shots and sight.view.shots[0][0] < len(sight.players)

    players = create_players(3)
    seed = find_seed(GAMES["rum"], players, lambda session: can_sail_or_shoot(session.sight()))
    phone = seat_clocked_phone("rum", players, size, seed=seed)
    play_until(kiosk, can_sail_or_shoot)
    assert_readable(phone, "#facts, #status, #choices")
    view = kiosk.table.sight.view
    assert str(view.ships[0].doubloons) in phone.phone.run(phone.phone.page.locator("#facts b").all_inner_texts())
    seat, attack_count, doubloon_count = view.shots[0]
    assert f"{NAMES[seat]}: attacks {attack_count}, doubloons {doubloon_count}" in phone.phone.text("#status")


def test_every_card_of_a_large_hand_can_be_read(kiosk, seat_clocked_phone, size):
    phone = seat_clocked_phone("rum", create_players(3), size, switches={"bounties": "on"})
    play_until(kiosk, is_asking("cards"))
    changed_state = state(kiosk.table.session)
    changed_state.world.ships[0].hand *= 2
    session, kiosk.table.session = kiosk.table.session, twin(kiosk.table.session, changed_state)
    hand = kiosk.table.session.sight(0).view.hand
    phone.wait_for_guards()
    phone.press(pad_point := phone.find("#peek"), GUARD + 0.01)
    titles = []
    while len(titles) < len(hand):
        assert_readable(phone, "#secrets .card, #secrets [data-pick]")
        titles += phone.evaluate("[...document.querySelectorAll('#secrets h2')].map((h2) => h2.firstChild.data)")
        for point in phone.locate_all("#secrets .next"):
            phone.move(point)
            phone.move(pad_point)
    kiosk.table.session = session
    assert len(hand) >= 8
    assert titles == [card.title for card in hand]


def test_a_duels_score_shows_on_the_page_and_beside_the_secrets(kiosk, seat_clocked_phone, size):
    phone = seat_clocked_phone("station", create_players(12), size)
    play_until(kiosk, lambda sight: sight.asides)
    kiosk.submit(Adjust(kiosk.table.sight.adjust_number, "contest", "0"))
    for option_id in ("1", "go"):
        kiosk.submit(Reply(kiosk.table.sight.asked[0].number, (option_id,)))
    play_until(kiosk, lambda sight: sight.view.sets)
    view = kiosk.table.sight.view
    ((first_card, second_card),) = view.sets
    expected_text = f"{NAMES[view.duellists[0]]}: {int(BEATS[first_card] == second_card)} won, has played {first_card}."
    assert_readable(phone, "#status")
    assert expected_text in phone.phone.text("#status")
    phone.press(phone.find("#peek"), GUARD + 0.01)
    assert_readable(phone, "#secrets .status, #secrets .card")
    assert expected_text in phone.phone.text("#secrets")


def test_no_name_breaks_within_a_word(kiosk, seat_clocked_phone, size):
    phone = seat_clocked_phone("station", create_players(12), size, switches={"wish": "yes"})
    assert_readable(phone, "#me, #sentence, #crew")
    play_until(kiosk, is_asking("wish"))
    phone.wait_for_guards()
    phone.press(phone.find("#peek"), GUARD + 0.01)
    assert_readable(phone, "#secrets [data-pick]")
    phone.release()
    play_until(kiosk, lambda sight: 0 in sight.asides)
    assert_readable(phone, "#sentence, #crew, footer")
