"""The server's thread. It checks what phones say and hands it to the kiosk's thread; it never touches the game."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import partial
from typing import Protocol

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from nacl.exceptions import CryptoError
from nacl.public import PrivateKey

from companion.engine.words import Seat
from ui.phones.encryption import Channel, accept_handshake
from ui.phones.limits import Allowance
from ui.phones.messages import LONGEST_MESSAGE, PING, Ask, Hello, Message, Ping, Said, Welcome, decode, encode
from ui.phones.site import Door, site

SILENCE = 8 * PING
"""Seconds after which a phone that has not pinged is taken to be asleep."""
MOST_UNSENT = 64
LAST_WORDS = 0.25
"""Seconds that phones get to hear why a link is closed."""

# Anyone on the network can send nonsense, which must not fill the kiosk's log.
logger = logging.getLogger(__name__)
logger.addFilter(lambda record: not (record.exc_info and "aiohttp" in type(record.exc_info[1]).__module__))


class Why(IntEnum):
    """The codes with which a link is closed, beside WebSocket's own."""

    NONSENSE = 4400
    NO_TOKEN = 4401
    BAD_TOKEN = 4403
    WRONG_KEY = 4406
    PHONES_OFF = 4410
    FLOOD = 4429


class Link:
    """One open page. The kiosk's thread may call `send` and `close`, which never wait."""

    def __init__(self, socket: web.WebSocketResponse, address: str, channel: Channel) -> None:
        self.socket, self.address, self.channel = socket, address, channel
        self.token = self.pending_token = ""
        self._loop, self._unsent = asyncio.get_running_loop(), asyncio.Queue[Message | int]()

    def send(self, message: Message) -> None:
        self._loop.call_soon_threadsafe(self._unsent.put_nowait, message)

    def close(self, code: int) -> None:
        self._loop.call_soon_threadsafe(self._unsent.put_nowait, code)

    async def write(self) -> None:
        with suppress(ConnectionError):
            while not isinstance(item := await self._unsent.get(), int):
                if self._unsent.qsize() > MOST_UNSENT:
                    # It will come back, and needs only the latest page.
                    item = WSCloseCode.TRY_AGAIN_LATER
                    break
                await self.socket.send_bytes(self.channel.encrypt(encode(item)))
            await self.socket.close(code=item, drain=False)


class Host(Protocol):
    """Whom the server works for. Only `seat_of` is called on the server's thread."""

    def seat_of(self, token: str) -> Seat | None: ...

    def hear(self, link: Link, said: Said) -> None: ...

    def part_with(self, link: Link) -> None: ...


class Server:
    """Listens from the moment that it is made, or raises OSError; `post` runs an action on the kiosk's thread."""

    def __init__(
        self,
        address: tuple[str, int],
        key: PrivateKey,
        welcome: Welcome,
        cover: bytes,
        host: Host,
        post: Callable[..., None],
    ) -> None:
        self.key, self.welcome, self.host, self.post = key, welcome, host, post
        self.requests, self.messages = Allowance(burst=300, rate=30), Allowance(burst=60, rate=20)
        self.closed = False
        self._close_code: int = WSCloseCode.GOING_AWAY
        self._site, self._socket = site(self._link, cover, self.requests), socket.create_server(address)
        self.port: int = self._socket.getsockname()[1]
        self._links: set[Link] = set()
        self._loop, self._stop, self._turn = asyncio.new_event_loop(), asyncio.Event(), asyncio.Lock()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def close(self, code: int = WSCloseCode.GOING_AWAY) -> None:
        """Close every connection with `code`, and block until the server's thread has ended."""
        self.closed, self._close_code = True, code
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        runner = web.AppRunner(self._site, access_log=None, logger=logger, shutdown_timeout=0.01, keepalive_timeout=5)
        await runner.setup()
        assert runner.server
        listener = await self._loop.create_server(partial(Door, runner.server, self.requests), sock=self._socket)
        await self._stop.wait()
        listener.close()
        await asyncio.gather(*(link.socket.close(code=self._close_code, drain=False) for link in self._links))
        await runner.cleanup()

    async def _link(self, request: web.Request) -> web.WebSocketResponse:
        # Compression would let a message's length say something of what is in it.
        socket = web.WebSocketResponse(
            timeout=LAST_WORDS, receive_timeout=SILENCE, autoping=False, compress=False, max_msg_size=LONGEST_MESSAGE
        )
        await socket.prepare(request)
        with suppress(TimeoutError, ConnectionError):
            if channel := await self._perform_handshake(socket):
                await self._serve_link(Link(socket, request.remote or "", channel))
        return socket

    async def _perform_handshake(self, socket: web.WebSocketResponse) -> Channel | None:
        """Return the channel, or close `socket` and return None if its first frame is no handshake for this key."""
        request = await socket.receive()
        if request.type is not WSMsgType.BINARY:
            await socket.close(code=Why.NONSENSE, drain=False)
            return None
        try:
            response, channel = accept_handshake(self.key, request.data)
        except CryptoError:
            await socket.close(code=Why.WRONG_KEY, drain=False)
            return None
        await socket.send_bytes(response)
        return channel

    async def _serve_link(self, link: Link) -> None:
        self._links.add(link)
        writing = asyncio.create_task(link.write())
        link.send(self.welcome)
        try:
            await link.socket.close(code=await self._listen(link), drain=False)
        finally:
            self._links.discard(link)
            writing.cancel()

    async def _listen(self, link: Link) -> int:
        """Take a link's messages for as long as they are in order; the result is why it is to be closed."""
        greeted = False
        try:
            async for message in link.socket:
                if message.type is not WSMsgType.BINARY:
                    return Why.NONSENSE
                said = decode(link.channel.decrypt(message.data))
                if isinstance(said, Hello) == greeted:
                    return Why.NONSENSE if greeted else Why.NO_TOKEN
                if isinstance(said, Hello):
                    link.token = said.token
                seat = self.host.seat_of(token := link.token)
                if not self.messages.spend(link.address if seat is None else seat):
                    return Why.FLOOD
                if seat is None and token:
                    return Why.BAD_TOKEN
                if seat is None and not isinstance(said, Hello | Ask | Ping):
                    return Why.NO_TOKEN
                greeted = True
                if isinstance(said, Ping):
                    link.send(said)
                else:
                    await self._hand_over(partial(self.host.hear, link, said))
        except (CryptoError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return Why.NONSENSE
        finally:
            if greeted:
                self.post(partial(self.host.part_with, link))
        return WSCloseCode.OK

    async def _hand_over(self, action: Callable[[], None]) -> None:
        """Phones take turns, so a touch on the kiosk never waits behind more than one of them."""
        done = asyncio.Event()

        def run() -> None:
            if not self.closed:
                try:
                    action()
                finally:
                    self._loop.call_soon_threadsafe(done.set)

        async with self._turn:
            self.post(run)
            await done.wait()
