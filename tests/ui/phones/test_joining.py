"""Turning phones on, taking a seat, and keeping or losing it."""

import socket
import subprocess
import sys
from random import Random

import cv2
import numpy as np
import pytest

from companion.buttons import Press
from companion.engine.inputs import Adjust, HandOn
from companion.engine.simulate import bot_reply
from companion.games import GAMES
from tests.handsets import get_scanned_url
from ui.phones.rehearsal import spin
from ui.phones.server import Why


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def lists(home):
    return list((home / "saves").glob("*.phones"))


def test_nothing_listens_until_the_host_asks_or_after_the_game_is_left(kiosk):
    kiosk.play(5, game=GAMES["station"])
    assert kiosk.kiosk.phones.server is None
    kiosk.tap("Menu", "Use phones")
    port = kiosk.kiosk.phones.server.port
    assert listening(port)
    kiosk.tap("Play", "Menu", "Save and leave")
    assert not listening(port)
    kiosk.play(2)
    assert kiosk.kiosk.phones.server is None


def test_the_servers_libraries_are_not_even_imported_until_then():
    program = """
import sys
from companion.engine.words import Player
from companion.games import GAMES
from ui.staging import staged

with staged((800, 480)) as stage:
    stage.start(GAMES["rum"], (Player(0), Player(1)), "seed")
    for key in ("Menu", "Use phones"):
        stage.tap(key)
        print(*sorted({"aiohttp", "segno"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["", "aiohttp segno"]


def test_the_code_on_the_screen_reads_as_the_kiosks_address(kiosk, tmp_path):
    kiosk.tap("New game", "Sky Islands", "With phones")
    kiosk.picture().save(str(tmp_path / "screen.png"))
    picture = cv2.imdecode(np.fromfile(tmp_path / "screen.png", np.uint8), cv2.IMREAD_GRAYSCALE)
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == get_scanned_url(kiosk)


def test_with_no_network_the_screen_says_so_and_with_two_it_offers_both(kiosk, monkeypatch):
    addresses = []
    monkeypatch.setattr("ui.phones.addresses.own_addresses", lambda host: addresses)
    kiosk.tap("New game", "Sky Islands", "With phones")
    assert "on no network" in kiosk.words
    addresses += ["192.0.2.1", "198.51.100.1"]
    kiosk.tap("Look again")
    assert "http://192.0.2.1:" in kiosk.words
    kiosk.tap("Other network")
    assert "http://198.51.100.1:" in kiosk.words


def test_a_seat_is_granted_on_the_kiosk_and_in_the_log(kiosk, network):
    network.table(kiosk, seats=())
    kiosk.tap("Menu", "Use phones")
    phone = network.phone(kiosk).say("ask", seat=2, name="  Zoe\u0308\u202e\n")
    assert (phone.all("granted"), phone.all("page")) == ([], [])
    assert {"Zoë", "Tap to seat as Blue"} <= set(kiosk.window.texts)
    kiosk.tap("Grant:2")
    assert phone.settle().last("page")["me"]["text"] == "Zoë"
    assert kiosk.log[-1] == "Zoë plays on a phone."
    assert len(phone.token) >= 43


def test_a_seats_own_button_grants_it_but_never_moves_it(kiosk, network):
    network.table(kiosk, seats=(0,))
    kiosk.tap("Menu", "Use phones")
    phones = [network.phone(kiosk).say("ask", seat=seat) for seat in range(3)]
    for colour in (0, 1):
        kiosk.wait()
        kiosk.window.give(lambda colour=colour: kiosk.kiosk.press(Press(colour, down=True)))
    assert [len(phone.settle().all("granted")) for phone in phones] == [0, 1, 0]


def test_nobody_can_ask_or_see_a_name_while_the_code_is_not_showing(kiosk, network):
    network.table(kiosk)
    stranger = network.phone(kiosk).say("ask", seat=3, name="Eve")
    assert "Use phones" in stranger.last("refusal")["text"]
    assert "Red" not in "".join(stranger.heard)
    assert not kiosk.kiosk.phones.party.requests


@pytest.mark.parametrize(
    ("seat", "name", "why"),
    [(5, "", "no such seat"), (-1, "", "no such seat"), (1, "x" * 17, "at most 16"), (0, "Ann", "Another phone")],
)
def test_a_request_that_cannot_be_met_says_why(kiosk, network, seat, name, why):
    network.table(kiosk, seats=())
    kiosk.tap("Menu", "Use phones")
    first = network.phone(kiosk).say("ask", seat=0, name="Ann")
    assert why in network.phone(kiosk).say("ask", seat=seat, name=name).last("refusal")["text"]
    kiosk.tap("No phone:0")
    assert "did not give" in first.settle().last("refusal")["text"]
    assert not kiosk.kiosk.phones.party.requests


def test_a_tap_meant_for_one_phone_does_not_grant_the_next_to_ask(kiosk, network):
    network.table(kiosk, seats=())
    kiosk.tap("Menu", "Use phones")
    first = network.phone(kiosk).say("ask", seat=0, name="Ann")
    kiosk.down("Grant:0")
    first.say("ask", seat=None)
    network.phone(kiosk).say("ask", seat=0, name="Eve")
    kiosk.up()
    assert not kiosk.kiosk.phones.seats


def test_moving_a_seat_takes_a_hold_is_logged_and_ends_the_old_token(kiosk, network):
    old, _ = network.table(kiosk)
    kiosk.tap("Menu", "Use phones")
    new = network.phone(kiosk).say("ask", seat=0)
    kiosk.wait()
    kiosk.tap("Grant:0")
    assert not new.settle().all("granted")
    kiosk.hold("Grant:0")
    assert kiosk.log[-1] == "Red's seat moves to another phone."
    assert old.why_closed == network.phone(kiosk, old.token).why_closed == Why.BAD_TOKEN
    assert new.settle().look()["cards"]


@pytest.mark.parametrize("way", ["handed on", "handed on under the same name", "retired", "taken off", "turned off"])
def test_a_seat_loses_its_token_for_good(start_kiosk, network, way):
    kiosk = start_kiosk()
    phone, _ = network.table(kiosk, players=7)
    if way.startswith("handed on"):
        kiosk.submit(HandOn(0, "" if "same" in way else "Bo"))
    elif way == "retired":
        kiosk.submit(Adjust(kiosk.table.sight.adjust_number, "retire:0", "retire"))
    else:
        kiosk.tap("Menu", "Use phones", "No phone:0" if way == "taken off" else "Turn phones off")
        kiosk.hold("Hold to take it off" if way == "taken off" else "Hold to turn off")
    assert phone.why_closed == (Why.PHONES_OFF if way == "turned off" else Why.BAD_TOKEN)
    kiosk.window.close()
    kiosk = start_kiosk()
    kiosk.tap("Continue")
    assert (kiosk.kiosk.phones.server is None) == (way == "turned off")
    kiosk.tap("Menu", "Use phones")
    assert network.phone(kiosk, phone.token).why_closed == Why.BAD_TOKEN


def test_a_restart_listens_on_the_same_port_for_the_same_tokens(start_kiosk, network, home):
    kiosk = start_kiosk()
    _, phone = network.table(kiosk)
    url, hand = get_scanned_url(kiosk), phone.look()["cards"]
    kiosk.window.close()
    assert phone.token not in lists(home)[0].read_text()
    kiosk = start_kiosk()
    assert kiosk.kiosk.phones.server is None
    kiosk.tap("Continue")
    again = network.phone(kiosk, phone.token)
    assert (get_scanned_url(kiosk), again.heard[0], again.look()["cards"]) == (url, phone.heard[0], hand)


def test_the_tokens_go_when_the_game_ends_or_is_abandoned(kiosk, network, home):
    network.table(kiosk)
    random = Random(0)
    while kiosk.prompt:
        kiosk.table.submit(bot_reply(kiosk.table.session, random))
    kiosk.submit(None)
    assert lists(home)
    kiosk.tap("Finish")
    assert not lists(home)
    network.table(kiosk)
    save = kiosk.table.session.store.path
    kiosk.tap("Menu", "Save and leave")
    kiosk.kiosk.shelf.file_away(save, "abandoned")
    kiosk.kiosk.phones.start()
    assert not lists(home)


def test_a_port_in_use_is_named_and_the_game_goes_on(kiosk, network):
    phone, _ = network.table(kiosk)
    port = kiosk.kiosk.phones.server.port
    kiosk.tap("Menu", "Save and leave")
    with socket.create_server(("127.0.0.1", port)):
        kiosk.tap("Continue")
        assert f"127.0.0.1:{port}: address already in use" in kiosk.words
        kiosk.tap("OK")
        assert "Confirm seat" in kiosk.keys
    kiosk.tap("Menu", "Use phones")
    assert network.phone(kiosk, phone.token).all("page")


def test_a_damaged_list_is_set_aside_and_the_game_opens(kiosk, network, home):
    network.table(kiosk)
    kiosk.tap("Menu", "Save and leave")
    lists(home)[0].write_text('{"port": 8')
    kiosk.tap("Continue")
    assert "list of phones" in kiosk.words
    assert kiosk.kiosk.playing
    assert kiosk.kiosk.phones.server is None


def test_a_wrong_address_setting_is_named(kiosk, monkeypatch):
    monkeypatch.setenv("COMPANION_PHONES", "kitchen")
    kiosk.play(2)
    kiosk.tap("Menu", "Use phones")
    assert "COMPANION_PHONES is “kitchen”" in kiosk.words


def test_a_phone_that_falls_silent_is_shown_asleep(kiosk, network, monkeypatch):
    phone, _ = network.table(kiosk)
    kiosk.tap("Menu", "Use phones")
    assert "Phone asleep" not in kiosk.words
    (link,) = (link for link in kiosk.kiosk.phones.party._shown if link.token == phone.token)
    monkeypatch.setattr(link.socket, "_receive_timeout", 0.01)
    phone.settle()
    spin(lambda: "Phone asleep" in kiosk.words)
    assert kiosk.kiosk.phones.seats == {0, 1}


def test_a_sleeping_phone_keeps_its_seat_and_the_kiosk_can_play_it(kiosk, network):
    phones = network.table(kiosk, seats=(0, 1, 3))
    for name in ("Blue", "Orange"):
        assert f"{name}, look in secret" in kiosk.words
        kiosk.look()
        kiosk.finish_looking()
    assert "Confirm seat" not in kiosk.keys
    assert "On their phones: Red, Yellow and Green." in kiosk.words
    phones[0].hang_up()
    spin(lambda: 0 not in kiosk.kiosk.phones.party.awake)
    kiosk.tap("Use the kiosk")
    kiosk.down("Hold to peek")
    kiosk.finish_looking()
    assert kiosk.log[-2:] == ["Red peeked.", "Red has looked."]
    assert kiosk.kiosk.top is kiosk.kiosk.playing
    assert network.phone(kiosk, phones[0].token).last("page")["me"]["text"] == "Red"
