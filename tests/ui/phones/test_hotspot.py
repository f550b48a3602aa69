"""The lobby, the choice of address and the request limits on the kiosk's own hotspot."""

import asyncio
import json
from types import SimpleNamespace

import aiohttp
import cv2
import pytest
from PyQt6.QtNetwork import QHostAddress, QNetworkAddressEntry

from companion.games import GAMES
from hardware import hotspot
from tests.handsets import perform_handshake, url_of
from ui.phones import addresses
from ui.phones.encryption import encode_public_key
from ui.phones.site import KEEP_AWAKE_VIDEO

SSID, PASSWORD = "Table-WM7Q", "mwk7wq2mhx9e"
HOME_ADDRESS = "192.0.2.7"


@pytest.fixture
def interfaces(monkeypatch, tmp_path):
    """The fake network interfaces of a Pi on which the hotspot is set up. The server still listens on loopback."""
    profile_copy = tmp_path / "hotspot.conf"
    profile_copy.write_text(f"[wifi]\nssid={SSID}\n[wifi-security]\npsk={PASSWORD}\n")
    monkeypatch.setattr(hotspot, "PROFILE_COPY", profile_copy)
    interfaces, own_addresses = [], addresses.own_addresses
    monkeypatch.setattr(addresses, "QNetworkInterface", SimpleNamespace(allInterfaces=lambda: interfaces))
    monkeypatch.setattr(addresses, "own_addresses", lambda host: own_addresses(addresses.EVERYWHERE))
    return interfaces


def create_interface(address, kind=addresses.Kind.Wifi, flags=addresses.Flag.IsRunning):
    entry = QNetworkAddressEntry()
    entry.setIp(QHostAddress(address))
    return SimpleNamespace(type=lambda: kind, flags=lambda: flags, addressEntries=lambda: [entry])


def open_lobby(kiosk):
    kiosk.play(12, game=GAMES["station"])
    kiosk.tap("Menu", "Use phones")


def get_key(kiosk):
    return encode_public_key(kiosk.kiosk.phones.server.key)


def decode_qr_codes(kiosk, tmp_path):
    """Return the text of each code in a screenshot, from top to bottom."""
    kiosk.picture().save(str(tmp_path / "screen.png"))
    image = cv2.imread(str(tmp_path / "screen.png"), cv2.IMREAD_GRAYSCALE)
    _, texts, corners, _ = cv2.QRCodeDetectorAruco().detectAndDecodeMulti(image)
    return [text for _, text in sorted(zip(corners[:, 0, 1], texts, strict=True))]


@pytest.mark.parametrize("size", [(800, 480), (1280, 720)])
def test_the_lobby_shows_the_wifi_code_and_then_the_pages(start_kiosk, interfaces, tmp_path, size):
    interfaces.append(create_interface(hotspot.ADDRESS))
    kiosk = start_kiosk(size=size)
    open_lobby(kiosk)
    url = f"http://{hotspot.ADDRESS}:{kiosk.kiosk.phones.server.port}"
    assert decode_qr_codes(kiosk, tmp_path) == [f"WIFI:T:WPA;S:{SSID};P:{PASSWORD};;", f"{url}/#{get_key(kiosk)}"]
    for text in "1. Join the Wi-Fi", SSID, f"Password: {PASSWORD}", "2. Open the page", url:
        assert kiosk.window.texts[text].text == text
        assert kiosk.window.texts[text].size >= 16


def test_a_hotspot_that_is_set_up_but_down_has_no_code(kiosk, interfaces, tmp_path):
    interfaces += [create_interface(hotspot.ADDRESS, flags=addresses.Flag.IsUp), create_interface(HOME_ADDRESS)]
    open_lobby(kiosk)
    port = kiosk.kiosk.phones.server.port
    assert decode_qr_codes(kiosk, tmp_path) == [f"http://{HOME_ADDRESS}:{port}/#{get_key(kiosk)}"]
    assert PASSWORD not in kiosk.words


@pytest.mark.parametrize("kind", [addresses.Kind.Wifi, addresses.Kind.Ethernet])
def test_the_hotspot_comes_before_another_network_which_has_no_wifi_code(kiosk, interfaces, kind):
    interfaces += [create_interface(HOME_ADDRESS, kind), create_interface(hotspot.ADDRESS)]
    open_lobby(kiosk)
    assert PASSWORD in kiosk.words
    kiosk.tap("Other network")
    assert HOME_ADDRESS in kiosk.words
    assert PASSWORD not in kiosk.words


def test_twelve_addresses_load_the_page_at_once_while_another_is_rate_limited(kiosk, network):
    open_lobby(kiosk)
    url, allowance = url_of(kiosk), kiosk.kiosk.phones.server.requests
    allowance.clock = lambda: 0
    while allowance.spend("127.0.0.1"):
        pass
    static_directory = KEEP_AWAKE_VIDEO.parents[1] / "static"
    names = [path.name.removesuffix("index.html") for path in static_directory.iterdir()]
    names += ["cover.jpg", "icons.ttf", "libsodium.js", "libsodium-wrappers.js", KEEP_AWAKE_VIDEO.name]

    async def fetch_status(client, name):
        async with client.get(url + name) as response:
            await response.read()
            return response.status

    async def load_page(address):
        # A browser opens up to six connections to one host.
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(local_addr=(address, 0), limit=6)) as client:
            statuses = await asyncio.gather(*(fetch_status(client, name) for name in names))
            async with client.ws_connect(f"{url}link", origin=url.rstrip("/")) as socket:
                channel = await perform_handshake(socket, get_key(kiosk))
                return set(statuses), json.loads(channel.decrypt(await socket.receive_bytes()))["type"]

    async def load_all_pages():
        return await asyncio.gather(*(load_page(f"127.0.0.{host}") for host in range(10, 22)))

    assert network.run(load_all_pages()) == [({200}, "welcome")] * 12
    with pytest.raises(aiohttp.ClientConnectionError):
        network.get(url)
