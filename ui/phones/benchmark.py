"""Times phones in Chromium on loopback: `python -m ui.phones.benchmark`. It needs the dev group and `chromium`."""

import asyncio
import multiprocessing
import os
import shutil
import socket
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from msgspec.structs import replace

from companion.engine.inputs import Undo
from companion.engine.simulate import bot_reply
from companion.engine.words import Player
from companion.games import GAMES
from ui.bench import percentile
from ui.kiosk.controls import HOLD
from ui.phones.addresses import VARIABLE
from ui.phones.encryption import OVERHEAD_BYTES
from ui.phones.messages import SECRETS_PADDED_TO, encode
from ui.phones.pages import Pages
from ui.phones.rehearsal import PING_FRAME_BYTES, Chromium, Phone, chromium, play_on, spin
from ui.phones.server import SILENCE
from ui.staging import Stage, staged

# From the end of a tap or hold, or the start of a press on the pad, to the frame that shows the kiosk's reply.
# Messages are encrypted, so a reply's type is inferred from its length.
STOPWATCH = """([hold, pingLength, secretsLength]) => {
  const send = WebSocket.prototype.send, laps = (window.laps = { page: [], secrets: [] });
  let touched = 0;
  for (const kind of ["pointerdown", "pointerup"]) addEventListener(kind, (event) => (touched = event.timeStamp), true);
  WebSocket.prototype.send = function (frame) {
    const held = performance.now() - touched >= hold * 1000;
    const start = held && document.querySelector(".hold") ? touched + hold * 1000 : touched;
    // A ping follows no touch, and the page that happens to come next is no reply to it.
    if (!touched) return send.call(this, frame);
    touched = 0;
    const stop = ({ data }) => {
      if (data.byteLength === pingLength) return;
      const reply = data.byteLength === secretsLength ? "secrets" : "page";
      requestAnimationFrame(() => setTimeout(() => laps[reply].push((performance.now() - start) / 1000)));
    };
    this.addEventListener("message", stop, { once: true });
    send.call(this, frame);
  };
}"""


def report(what: str, seconds: Sequence[float]) -> None:
    print(f"{what}: median {percentile(seconds, 50) * 1000:.1f} ms, 99% within {percentile(seconds, 99) * 1000:.1f} ms")


def pause(seconds: float) -> None:
    end = time.monotonic() + seconds
    spin(lambda: time.monotonic() > end)


@contextmanager
def seated(stage: Stage, browser: Chromium, name: str, players: int) -> Iterator[list[Phone]]:
    stage.start(GAMES[name], tuple(map(Player, range(players))), "84")
    stage.do(stage.kiosk.phones.show)
    server = stage.kiosk.phones.server
    assert server
    # A bot would not notice that a tap had been ignored as too early, or lost while a slow link was replaced.
    server.welcome = replace(server.welcome, guard=0, double_tap=0, late_tap=0, ping=SILENCE / 2)
    phones = [browser.phone(stage.kiosk.phones.urls[0]) for _ in range(players)]
    for seat, phone in enumerate(phones):
        phone.ask_for(seat, "")
        stage.tap(f"Grant:{seat}")
    stage.tap("Play")
    yield phones
    for phone in phones:
        phone.run(phone.page.context.close())


def all_at_once(stage: Stage, phones: list[Phone]) -> None:
    """From every thumb lifting off Step forward to every page showing that its own tap counted."""

    async def lift(phone: Phone) -> None:
        await phone.touching("End")
        await phone.finding("#aside:disabled")

    async def lift_all() -> float:
        start = time.perf_counter()
        await asyncio.gather(*map(lift, phones))
        return time.perf_counter() - start

    stage.play_until(lambda sight: len(sight.asides) == len(phones))
    journal, seconds, counted = stage.table.session.journal, [], 0
    head = journal.now.head
    for _ in range(20):
        for phone in phones:
            phone.touch("Start", phone.find("#aside:enabled"))
        seconds.append(phones[0].run(lift_all()))
        while journal.now.head != head:
            counted += 1
            stage.do(partial(stage.table.submit, Undo()))
        pause(0.5)
    report(f"{len(phones)} taps at once, to the last page updated; {counted} of {20 * len(phones)} counted", seconds)


def taps(stage: Stage, phones: list[Phone]) -> None:
    for phone in phones:
        phone.run(phone.page.evaluate(STOPWATCH, [HOLD, PING_FRAME_BYTES, SECRETS_PADDED_TO + OVERHEAD_BYTES]))
    pause(1)
    for _ in play_on(stage.table, phones, stage.random, stage.window.give):
        pause(0.3)
    laps = [phone.run(phone.page.evaluate("laps")) for phone in phones]
    for kind, what in (("page", "tap to updated page"), ("secrets", "press to secrets shown")):
        seconds = [lap for each in laps for lap in each[kind]]
        report(f"{stage.table.session.game.title} on {len(phones)} phones, {what}, {len(seconds)} times", seconds)


def kiosks_share(stage: Stage, name: str, players: int) -> None:
    """The processor time to take an answer, make every phone's page and paint the kiosk, without any waiting."""
    stage.start(GAMES[name], tuple(map(Player, range(players))), "84")
    pages, seconds = Pages(stage.table), []
    while stage.table.sight.asked:
        reply, start = bot_reply(stage.table.session, stage.random), time.thread_time()
        stage.window.give(partial(stage.table.submit, reply))
        for seat in range(players):
            encode(pages.page(seat))
        seconds.append(time.thread_time() - start)
        stage.now += 1
    report(f"{GAMES[name].title} on {players} phones, the kiosk's processor time for an answer", seconds)


def flood(port: int) -> None:
    """Ask this benchmark's own server for its page as fast as one process can."""
    while True:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1) as connection:
            connection.sendall(f"GET / HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
            connection.recv(1)


def touches(stage: Stage, flooded: bool) -> None:
    stage.start(GAMES["station"], tuple(map(Player, range(12))), "flood")
    stage.do(stage.kiosk.phones.show)
    stage.tap("Play")
    assert stage.kiosk.phones.server
    flooder = multiprocessing.get_context("spawn").Process(target=flood, args=[stage.kiosk.phones.server.port])
    flooder.daemon, seconds = True, []
    if flooded:
        flooder.start()
        pause(3)
    for _ in range(200):
        start = time.perf_counter()
        stage.tap("Someone else first")
        seconds.append(time.perf_counter() - start)
        pause(0.01)
    if flooded:
        flooder.kill()
    report("A touch on the kiosk and two frames" + ", under a flood of connections" * flooded, seconds)


def main() -> None:
    os.environ[VARIABLE] = "127.0.0.1:0"
    program = shutil.which("chromium") or sys.exit("This needs chromium; `make tools` installs it.")
    with staged((800, 480)) as stage:
        kiosks_share(stage, "station", 12)
        kiosks_share(stage, "rum", 3)
        touches(stage, flooded=False)
        touches(stage, flooded=True)
        with chromium(program) as browser:
            for time_them, name, players in ((taps, "station", 12), (taps, "rum", 3), (all_at_once, "station", 12)):
                with seated(stage, browser, name, players) as phones:
                    time_them(stage, phones)


if __name__ == "__main__":
    main()
