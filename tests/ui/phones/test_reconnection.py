"""The page says what is true about its link, and a seat or a request for one outlasts the link."""

import pytest

from companion.engine.prompts import Countdown
from tests.handsets import get_scanned_url
from tests.support.bot_play import play_until
from ui.phones.rehearsal import Phone, spin


def open_second_tab(browser, phone, url):
    """Return a page that shares the storage of `phone`."""
    page = phone.run(phone.page.context.new_page())
    phone.run(page.goto(url))
    return Phone(browser, page)


@pytest.fixture
def lobby_url(kiosk, sit_down):
    sit_down(kiosk, "skies", 3, [])
    kiosk.tap("Menu", "Use phones")
    return get_scanned_url(kiosk)


def test_turning_phones_off_promises_no_return_and_turning_them_on_offers_seats(kiosk, sit_down, monkeypatch):
    (phone,) = sit_down(kiosk, "skies", 2, ["Ann"])
    monkeypatch.setenv("COMPANION_PHONES", f"127.0.0.1:{kiosk.kiosk.phones.server.port}")
    kiosk.tap("Menu", "Use phones", "Turn phones off")
    kiosk.hold("Hold to turn off")
    # This attempt fails, which must not replace the reason.
    phone.run(phone.page.wait_for_event("websocket"))
    phone.run(phone.page.wait_for_event("websocket"))
    text = phone.text("#lost")
    assert "Phones are turned off" in text
    assert "reconnects" not in text
    kiosk.tap("Menu", "Use phones")
    phone.find("#seats button")


def test_leaving_the_game_is_told_apart_from_a_lost_link(kiosk, sit_down):
    (phone,) = sit_down(kiosk, "skies", 2, ["Ann"])
    kiosk.tap("Menu", "Save and leave")
    assert "has closed the game" in phone.text("#lost")


@pytest.mark.parametrize("is_granted_while_away", [False, True])
def test_a_request_outlasts_the_browser(kiosk, lobby_url, open_page, is_granted_while_away):
    phone = open_page(lobby_url)
    phone.ask_for(1, "Ann")
    phone.run(phone.page.goto("about:blank"))
    spin(lambda: not kiosk.kiosk.phones.party.awake)
    kiosk.wait()
    assert "Grant:1" in kiosk.keys
    if is_granted_while_away:
        kiosk.tap("Grant:1", "Play", "Menu", "Save and leave", "Continue")
    phone.run(phone.page.goto(lobby_url))
    if not is_granted_while_away:
        assert "Ann" in phone.text("#asked")
        kiosk.tap("Grant:1")
    phone.find("#page")
    assert phone.run(phone.page.text_content("#me b")) == "Ann"


def test_two_tabs_share_one_request_and_one_seat(kiosk, lobby_url, open_page, browser):
    first_tab = open_page(lobby_url)
    first_tab.find("#seats button")
    second_tab = open_second_tab(browser, first_tab, lobby_url)
    second_tab.ask_for(1, "Ann")
    assert "Ann" in first_tab.text("#asked")
    kiosk.tap("Grant:1")
    for tab in (first_tab, second_tab):
        tab.find("#page")
        tab.run(tab.page.reload())
        tab.find("#page")
        assert tab.run(tab.page.text_content("#me b")) == "Ann"


def test_a_tab_with_a_revoked_token_leaves_a_newer_token_alone(kiosk, lobby_url, open_page, network):
    phone = open_page(lobby_url)
    phone.ask_for(0, "Ann")
    kiosk.tap("Grant:0")
    phone.find("#page")
    newer_token = network.seat(kiosk, 1, "Bo").token
    token_key = f"token {kiosk.kiosk.phones.party.welcome.game}"
    phone.run(phone.page.evaluate("([key, token]) => localStorage.setItem(key, token)", [token_key, newer_token]))
    kiosk.tap("No phone:0")
    kiosk.hold("Hold to take it off")
    phone.run(phone.page.wait_for_function("() => document.querySelector('#me b').textContent === 'Bo'"))


def test_a_countdown_that_waits_after_continue_says_that_it_is_paused(kiosk, sit_down):
    (phone,) = sit_down(kiosk, "station", 5, ["Ann"])
    play_until(kiosk, lambda sight: isinstance(sight.asked[0].prompt, Countdown) and not sight.asked[0].prompt.done)
    kiosk.tap("Menu", "Save and leave")
    phone.find("#lost")
    kiosk.tap("Continue")
    phone.find("#lost", there=False)
    assert "Paused" in phone.text("#countdown")
    assert "Start it on the kiosk" in phone.text("#sentence")
    kiosk.tap("Ready")
    phone.find("#countdown small", there=False)
