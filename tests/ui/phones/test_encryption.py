"""What a recording of the link holds, and what happens with a missing or wrong key."""

import json
from contextlib import suppress

import aiohttp
import pytest
from nacl.exceptions import CryptoError
from nacl.public import PrivateKey

from tests.handsets import get_scanned_url, perform_handshake, url_of
from tests.support.bot_play import count_entries
from ui.phones.encryption import KEY_FILE_NAME, encode_public_key
from ui.phones.rehearsal import spin
from ui.phones.server import Why


def record_frames(phone):
    """Reload the page, and return the lists that collect the frames that it sends and receives."""
    sent_frames, received_frames = [], []

    def on_websocket(socket):
        socket.on("framesent", lambda frame: sent_frames.append(frame))
        socket.on("framereceived", lambda frame: received_frames.append(frame))

    async def start():
        phone.page.on("websocket", on_websocket)
        await phone.page.reload()

    phone.run(start())
    phone.find("#page")
    return sent_frames, received_frames


def look_at_cards(kiosk, phone):
    phone.peek()
    phone.find("#peek.read")
    phone.touch("End")
    spin(lambda: "Annabel has looked." in kiosk.log)


def test_a_recording_holds_no_secret_and_cannot_be_replayed(kiosk, sit_down, network):
    (phone,) = sit_down(kiosk, "station", 5, ["Annabel"])
    sent_frames, received_frames = record_frames(phone)
    look_at_cards(kiosk, phone)
    stored_values = phone.run(phone.page.evaluate("Object.values(localStorage)"))
    titles = [card.title for card in kiosk.table.session.sight(0).view.hand[1:]]
    recording = b"".join(sent_frames + received_frames)
    assert len(stored_values) >= 2
    assert not [text for text in (*stored_values, *titles, '"type"') if text.encode() in recording]
    # After the handshake and the stream's header, a look and a pick have one length.
    assert len(sent_frames) >= 4
    assert len(set(map(len, sent_frames[2:]))) == 1

    async def replay():
        url = url_of(kiosk)
        async with network.client.ws_connect(f"{url}link", origin=url.rstrip("/")) as socket:
            with suppress(ConnectionError):
                for frame in sent_frames[:2]:
                    await socket.send_bytes(frame)
            return [message.data async for message in socket], socket.close_code

    entry_count = count_entries(kiosk)
    responses, close_code = network.run(replay())
    assert close_code == Why.NONSENSE
    assert not set(responses) & set(received_frames)
    assert count_entries(kiosk) == entry_count


@pytest.mark.parametrize("damage", ["repeated", "altered", "plain text", "truncated", "another connection's"])
def test_a_frame_that_fails_authentication_closes_the_link(kiosk, network, damage):
    phone, other_phone = network.table(kiosk)
    frame = (other_phone if damage == "another connection's" else phone).channel.encrypt(b'{"type":"look"}')
    frames = {
        "repeated": [frame, frame],
        "altered": [bytes([frame[0] ^ 1]) + frame[1:]],
        "plain text": [b'{"type":"look"}' + b" " * 20],
        "truncated": [frame[:3]],
    }.get(damage, [frame])
    for each_frame in frames:
        network.run(phone.socket.send_bytes(each_frame))
    assert phone.why_closed == Why.NONSENSE
    assert len(phone.all("secrets")) <= len(frames) - 1


def test_a_player_who_scanned_the_same_code_cannot_decrypt_another_connection(kiosk, network):
    network.table(kiosk)
    url, encoded_key = get_scanned_url(kiosk).split("#")

    async def receive_welcome():
        async with network.client.ws_connect(f"{url}link", origin=url.rstrip("/")) as socket:
            return await perform_handshake(socket, encoded_key), await socket.receive_bytes()

    (channel, frame), (other_channel, _) = network.run(receive_welcome()), network.run(receive_welcome())
    with pytest.raises(CryptoError):
        other_channel.decrypt(frame)
    assert json.loads(channel.decrypt(frame))["type"] == "welcome"


@pytest.mark.parametrize(
    ("request_frame", "expected_code"),
    [('{"type":"hello"}', Why.NONSENSE), (b"", Why.WRONG_KEY), (bytes(80), Why.WRONG_KEY)],
)
def test_nothing_is_sent_without_a_valid_handshake(kiosk, network, request_frame, expected_code):
    network.table(kiosk)

    async def connect():
        url = url_of(kiosk)
        async with network.client.ws_connect(f"{url}link", origin=url.rstrip("/")) as socket:
            await (socket.send_str if isinstance(request_frame, str) else socket.send_bytes)(request_frame)
            return await socket.receive()

    message = network.run(connect())
    assert (message.type, message.data) == (aiohttp.WSMsgType.CLOSE, expected_code)


@pytest.mark.parametrize(
    ("fragment", "expected_text"),
    [
        ("", "lacks the kiosk's key"),
        ("#typo", "is not the kiosk's"),
        (f"#{encode_public_key(PrivateKey(bytes(range(32))))}", "is not the kiosk's"),
    ],
    ids=["none", "malformed", "another kiosk's"],
)
def test_a_page_without_the_key_asks_for_a_scan_and_then_remembers_it(
    kiosk, sit_down, open_page, fragment, expected_text
):
    sit_down(kiosk, "skies", 2, [])
    kiosk.tap("Menu", "Use phones")
    phone = open_page(url_of(kiosk) + fragment)
    text = phone.text('#lost[data-reason$="Key"]')
    assert expected_text in text
    assert "scan the code" in text
    for url in (get_scanned_url(kiosk), "about:blank", url_of(kiosk)):
        phone.run(phone.page.goto(url))
        if url != "about:blank":
            phone.find("#seats button")


def test_a_list_of_phones_from_before_the_key_keeps_its_seats(start_kiosk, network, home):
    kiosk = start_kiosk()
    phone, _ = network.table(kiosk)
    kiosk.window.close()
    (path,) = (home / "saves").glob("*.phones")
    assert json.loads(path.read_text()).keys() == {"port", "game", "holders"}
    (home / KEY_FILE_NAME).unlink()
    kiosk = start_kiosk()
    kiosk.tap("Continue")
    assert network.phone(kiosk, phone.token).look()["cards"]


@pytest.mark.parametrize("content", ["", "not hexadecimal", "abcd"])
def test_a_damaged_key_is_reported_and_replaced(kiosk, network, home, content):
    home.mkdir(exist_ok=True)
    (home / KEY_FILE_NAME).write_text(content)
    kiosk.play(2)
    kiosk.tap("Menu", "Use phones")
    assert "key for phones" in kiosk.words
    assert network.phone(kiosk).all("lobby")


def test_only_its_owner_can_read_the_key(kiosk, network, home):
    network.table(kiosk)
    assert (home / KEY_FILE_NAME).stat().st_mode & 0o077 == 0


def test_the_libraries_are_sent_compressed(kiosk, network):
    network.table(kiosk)
    responses = [network.get(url_of(kiosk) + name) for name in ("libsodium.js", "libsodium-wrappers.js")]
    assert {(response.status, response.content_type) for response in responses} == {(200, "text/javascript")}
    assert sum(response.content_length for response in responses) < 160_000
