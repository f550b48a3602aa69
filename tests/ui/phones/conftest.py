from contextlib import closing

import pytest

from companion.games import GAMES
from tests.handsets import Network, get_scanned_url
from tests.support.clocked_phone import ClockedPhone
from tests.tools import tool
from ui.phones.rehearsal import SIZE, chromium


@pytest.fixture(autouse=True)
def loopback(monkeypatch):
    monkeypatch.setenv("COMPANION_PHONES", "127.0.0.1:0")
    # A busy machine must not look like a phone that has gone to sleep, or a kiosk that has gone away.
    monkeypatch.setattr("ui.phones.server.SILENCE", 3600)
    monkeypatch.setattr("ui.phones.party.PING", 600)


@pytest.fixture(scope="module")
def browser(qapp):
    with chromium(tool("chromium")) as browser:
        yield browser


@pytest.fixture
def without_guards(monkeypatch):
    """Let pages accept every tap at once and shorten their holds, since bots are quick."""
    for name in ("GUARD", "DOUBLE_TAP_SECONDS", "LATE_TAP_SECONDS"):
        monkeypatch.setattr(f"ui.phones.party.{name}", 0)
    monkeypatch.setattr("ui.phones.party.HOLD", 0.02)


@pytest.fixture
def open_page(browser):
    """Return a function that opens a URL on a new phone. An error in any such page fails the test."""
    phones = []

    def open_page(url, size=SIZE, sharpness=0.2):
        phones.append(browser.phone(url, size, sharpness))
        return phones[-1]

    yield open_page
    for phone in phones:
        phone.run(phone.page.context.close())
    assert not [error for phone in phones for error in phone.errors]


@pytest.fixture
def sit_down(open_page, without_guards):
    """Return a function that starts a game and seats one phone for each of `names`."""

    def sit_down(kiosk, game, players, names, **setup):
        kiosk.play(players, game=GAMES[game], **setup)
        kiosk.tap("Menu", "Use phones")
        kiosk.kiosk.phones.server.messages.rate = kiosk.kiosk.phones.server.requests.rate = 1e6
        phones = []
        for seat, name in enumerate(names):
            phones.append(open_page(get_scanned_url(kiosk)))
            phones[-1].ask_for(seat, name)
            kiosk.tap(f"Grant:{seat}")
        kiosk.tap("Play")
        return phones

    return sit_down


@pytest.fixture
def seat_clocked_phone(kiosk, open_page):
    """Return a function that starts a game and seats a phone with the real timings and a fake clock as seat 0."""

    def seat_clocked_phone(game, players, size=SIZE, **setup):
        kiosk.play(players, game=GAMES[game], **setup)
        kiosk.tap("Menu", "Use phones")
        kiosk.kiosk.phones.server.messages.rate = 1e6
        page = open_page(get_scanned_url(kiosk), size)
        page.find("#seats button")
        phone = ClockedPhone(page)
        phone.wait_for_guards()
        phone.tap(phone.find('[data-seat="0"]'))
        kiosk.wait()
        kiosk.tap("Grant:0", "Play")
        phone.wait_for_guards()
        return phone

    return seat_clocked_phone


@pytest.fixture
def network(qapp):
    with closing(Network()) as network:
        yield network
