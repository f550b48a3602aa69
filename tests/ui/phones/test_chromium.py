"""The real pages in real Chromium, worked by touch."""

from random import Random

from companion.engine.inputs import Adjust
from companion.engine.simulate import bot_reply
from companion.games import GAMES
from tests.handsets import get_scanned_url, url_of
from ui.phones import party
from ui.phones.rehearsal import play_on, spin

ZOE = "<b>Zoë</b>"


def play_to_the_end(kiosk, phones, random):
    """Each seat answers on its phone, and the table on the kiosk; the result is the keys that phones answered."""
    session, keys = kiosk.table.session, set()
    for prompt, reply in play_on(kiosk.table, phones, random, kiosk.window.give):
        # Otherwise the kiosk would paint one unending animation.
        kiosk.wait()
        assert "Confirm seat" not in kiosk.keys
        answer = session.journal.move(session.journal.now.head).answer
        assert answer.is_for(prompt)
        assert answer.values == (reply.values or answer.values)
        keys |= {prompt.key} if prompt.seat is not None else set()
    for seat, phone in enumerate(phones):
        phone.find("#page.won" if seat in kiosk.table.sight.view.outcome.winners else "#page.over:not(.won)")
        assert phone.text("#sentence b") == kiosk.table.sight.spell(kiosk.table.sight.view.outcome.text)
    return keys


def test_twelve_phones_play_the_last_station(kiosk, sit_down):
    phones = sit_down(kiosk, "station", 12, [ZOE, *"BCDEFGHIJKL"], seed="445")
    assert f"{ZOE}, look in secret" in kiosk.words
    assert [phones[0].text("#me b"), phones[1].text("#crew b")] == [ZOE, ZOE]
    assert play_to_the_end(kiosk, phones, Random(445)) >= {"look", "duel", "forward: reaction", "act", "aim", "token"}
    assert not any("peeked" in line for line in kiosk.log)


def test_three_phones_play_the_last_bottle_of_rum(kiosk, sit_down):
    phones = sit_down(kiosk, "rum", 3, ["Ann", "Bo", "Cy"], seed="111", switches={"bounties": "on"})
    assert play_to_the_end(kiosk, phones, Random(111)) >= {"captain", "cards", "act", "keep"}


def test_secrets_are_in_the_page_only_while_held_and_nothing_comes_from_elsewhere(kiosk, sit_down):
    (phone,) = sit_down(kiosk, "station", 5, ["Ann"])
    character = kiosk.table.session.sight(0).view.hand[1].title
    for let_go in (
        lambda: phone.touch("Cancel"),
        lambda: phone.touch("End"),
        lambda: phone.run(phone.page.evaluate("dispatchEvent(new Event('blur'))")),
    ):
        assert character not in phone.run(phone.page.content())
        phone.peek()
        assert character in phone.text("#secrets")
        let_go()
        phone.find("#secrets", there=False)
    assert character not in phone.run(phone.page.content())
    fetched = phone.run(phone.page.evaluate("performance.getEntriesByType('resource').map(each => each.name)"))
    assert {url.startswith(url_of(kiosk)) for url in fetched} == {True}


def test_a_phone_comes_back_by_itself_until_its_seat_is_gone(start_kiosk, sit_down):
    kiosk = start_kiosk()
    _, phone = sit_down(kiosk, "station", 7, ["Ann", "Bo"])

    def back_in_its_seat():
        phone.find("#lost", there=False)
        assert phone.text("#me b") == "Bo"

    phone.run(phone.page.reload())
    back_in_its_seat()
    phone.run(phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))"))
    back_in_its_seat()
    kiosk.window.close()
    phone.find("#lost")
    kiosk = start_kiosk()
    kiosk.tap("Continue")
    back_in_its_seat()
    phone.peek()
    phone.touch("End")
    spin(lambda: "Bo has looked." in kiosk.log)
    kiosk.submit(Adjust(kiosk.table.sight.adjust_number, "retire:1", "retire"))
    assert "no longer has its seat" in phone.text("#notice")
    assert "Use phones" in phone.text("#invitation")


def test_a_link_that_goes_silent_is_replaced(kiosk, sit_down):
    (phone,) = sit_down(kiosk, "skies", 2, ["Ann"])
    phone.run(phone.page.clock.install())
    phone.run(phone.page.reload())
    phone.find("#page")
    # Wi-Fi that is lost closes nothing: what is sent just never arrives.
    lose = """() => {
      const send = WebSocket.prototype.send;
      let dead;
      WebSocket.prototype.send = function (frame) { this === (dead ??= this) || send.call(this, frame); };
    }"""
    phone.run(phone.page.evaluate(lose))
    links = set(kiosk.kiosk.phones.party._shown)
    phone.run(phone.page.clock.fast_forward(party.PING * 1000))
    phone.run(phone.page.clock.fast_forward(party.PING * 1000))
    spin(lambda: set(kiosk.kiosk.phones.party._shown) - links)
    phone.find("#lost", there=False)
    assert phone.text("#facts")


def test_a_browser_that_may_store_nothing_can_still_join_and_wake(kiosk, open_page, sit_down):
    sit_down(kiosk, "tortuga", 2, [])
    kiosk.tap("Menu", "Use phones")
    phone = open_page(get_scanned_url(kiosk))
    forbid = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No') } })"
    phone.run(phone.page.add_init_script(forbid))
    phone.run(phone.page.reload())
    phone.ask_for(0, "Ann")
    kiosk.tap("Grant:0")
    phone.find("#page")
    phone.run(phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))"))
    phone.find("#lost", there=False)
    assert phone.text("#me b") == "Ann"


def test_a_cardboard_treasures_worth_is_typed(kiosk, sit_down):
    phones = sit_down(kiosk, "skies", 2, ["Ann", "Bo"], ours=tuple(GAMES["skies"].decks))
    random = Random(0)
    while kiosk.prompt.key != "worth":
        kiosk.table.submit(bot_reply(kiosk.table.session, random))
    kiosk.wait()
    assert "worth" in play_to_the_end(kiosk, phones, random)
