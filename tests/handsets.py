"""Phones with no browser: real WebSockets on loopback, which keep every message that they are sent."""

import asyncio
import json
from base64 import urlsafe_b64decode
from urllib.parse import urldefrag

import aiohttp
from nacl import bindings
from nacl.public import Box, PrivateKey, PublicKey, SealedBox

from companion.games import GAMES
from ui.phones.encryption import Channel
from ui.phones.rehearsal import Elsewhere, spin


class Network(Elsewhere):
    def __init__(self):
        super().__init__()
        self.client = self.run(self._client())

    async def _client(self):
        return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    def close(self):
        self.run(self.client.close())
        super().close()

    def get(self, url, **headers):
        async def get():
            async with self.client.get(url, headers=headers) as response:
                await response.read()
                return response

        return self.run(get())

    def phone(self, kiosk, token="", pending_token=""):
        phone = Handset(self, get_scanned_url(kiosk))
        return phone if token is None else phone.say("hello", token=token, pending_token=pending_token)

    def seat(self, kiosk, seat, name=""):
        """Join while the kiosk shows its code."""
        phone = self.phone(kiosk).say("ask", seat=seat, name=name)
        kiosk.wait()
        (kiosk.hold if seat in kiosk.kiosk.phones.seats else kiosk.tap)(f"Grant:{seat}")
        return phone.settle()

    def table(self, kiosk, game="station", players=5, seats=(0, 1), **setup):
        """Start a game in which these seats have phones."""
        kiosk.play(players, game=GAMES[game], **setup)
        kiosk.tap("Menu", "Use phones")
        # On loopback every phone has the same address, and so the same allowance.
        kiosk.kiosk.phones.server.messages.rate = 1e6
        phones = [self.seat(kiosk, seat) for seat in seats]
        kiosk.tap("Play")
        return [phone.settle() for phone in phones]


def get_scanned_url(kiosk):
    """Return the URL in the QR code, which has the kiosk's key in its fragment."""
    (url,) = kiosk.kiosk.phones.urls
    assert url.startswith("http://127.0.0.1:")
    return url


def url_of(kiosk):
    return urldefrag(get_scanned_url(kiosk)).url


async def perform_handshake(socket, encoded_key):
    """Return the page's end of an encrypted channel over `socket`."""
    kiosk_key, page_key = PublicKey(urlsafe_b64decode(f"{encoded_key}=")), PrivateKey.generate()
    public_key = bytes(page_key.public_key)
    await socket.send_bytes(SealedBox(kiosk_key).encrypt(public_key))
    ephemeral_key = Box(page_key, kiosk_key).decrypt(await socket.receive_bytes())
    return Channel(*bindings.crypto_kx_client_session_keys(public_key, bytes(page_key), ephemeral_key))


class Handset:
    def __init__(self, network, url, origin=None):
        self.run, self.wake, self.heard, self.pongs, self.closed = network.run, network.wake, [], 0, False
        self.run(self._open(network.client, *urldefrag(url), origin))

    async def _open(self, client, url, encoded_key, origin):
        self.socket = await client.ws_connect(f"{url}link", origin=origin or url.rstrip("/"), compress=15)
        self.channel = await perform_handshake(self.socket, encoded_key)
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.socket:
            text = self.channel.decrypt(message.data).decode()
            if text == '{"type":"ping"}':
                self.pongs += 1
            else:
                self.heard.append(text)
            self.wake()
        self.closed = True
        self.wake()

    async def send_text(self, text):
        await self.socket.send_bytes(self.channel.encrypt(text.encode()))

    def write(self, text):
        self.run(self.send_text(text))
        return self

    def say(self, kind, **fields):
        return self.write(json.dumps({"type": kind, **fields})).settle()

    def settle(self):
        """Wait for all that is due. One ping follows the kiosk's work, and the next follows what that has sent."""
        for _ in range(2):
            pongs = self.pongs
            try:
                self.write('{"type":"ping"}')
            except ConnectionError:
                break
            spin(lambda pongs=pongs: self.pongs > pongs or self.closed)
        return self

    def hang_up(self):
        self.run(self.socket.close())

    def all(self, kind):
        return [message for message in map(json.loads, self.heard) if message["type"] == kind]

    def last(self, kind):
        return self.all(kind)[-1]

    @property
    def token(self):
        return self.last("granted")["token"]

    @property
    def why_closed(self):
        spin(lambda: self.closed)
        return self.socket.close_code

    def look(self):
        return self.say("look").last("secrets")

    def pick(self, pick):
        return self.say("pick", number=pick["number"], value=pick["value"])
