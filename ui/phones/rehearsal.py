"""Real Chromium as the phones of a kiosk that runs in this process, for the tests and the benchmark."""

import asyncio
import threading
import time
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from random import Random
from typing import Any

from playwright.async_api import Browser, Page, async_playwright
from PyQt6.QtCore import QAbstractEventDispatcher, QCoreApplication, QEventLoop, QTimer

from companion.engine.inputs import Reply
from companion.engine.prompts import Choose, Count, Countdown, Option, Prompt
from companion.engine.simulate import bot_reply
from companion.engine.table import Table
from ui.phones.encryption import OVERHEAD_BYTES
from ui.phones.messages import Ping, encode
from ui.phones.pages import DONE, ROLL, get_options

PATIENCE = 120
"""Seconds after which a wait is taken to be endless, however busy the machine."""
SIZE = (390, 664)
"""What a common phone's browser leaves of its screen."""
PING_FRAME_BYTES = len(encode(Ping())) + OVERHEAD_BYTES
FLAGS = [
    "--disable-gpu",
    # The browser can reach nothing but this machine.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # Otherwise each phone's unseen address bar costs two more pages, and a spare process is kept warm.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]

# The page's own check, on every change to it, is far quicker than Playwright's polling.
FIND = """([selector, there]) => new Promise((found) => {
  const check = () => {
    const element = [...document.querySelectorAll(selector)].at(-1);
    if (there) element?.scrollIntoView({ block: "nearest" });
    const box = element?.checkVisibility() && element.getBoundingClientRect();
    if (Boolean(box) !== there) return;
    watcher.disconnect();
    found(box ? { x: box.x + box.width / 2, y: box.y + box.height / 2, hold: element.matches(".hold") } : {});
  };
  const watcher = new MutationObserver(check);
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
  check();
})"""
MARK_HELD = "(selector) => [...document.querySelectorAll(selector)].at(-1).toggleAttribute('data-held', true)"


def get_pick_value(reply: Reply) -> str:
    """Return the value by which a page offers `reply`."""
    return reply.values[0] if reply.values else DONE if reply.by == "clock" else ROLL


def find_option(prompt: Prompt, reply: Reply) -> Option:
    """Return the option of `prompt` that a page offers for `reply`."""
    return next(option for option in get_options(prompt) if option.id == get_pick_value(reply))


def spin(until: Callable[[], object]) -> None:
    """Let the kiosk's thread work until something is so."""
    timer, deadline = QTimer(), time.monotonic() + PATIENCE
    timer.start(20)
    while not until():
        if time.monotonic() > deadline:
            raise TimeoutError("The phones and the kiosk are waiting for each other")
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


class Elsewhere:
    """A thread for the phones' side, since the kiosk must go on working while they wait for it."""

    def __init__(self) -> None:
        dispatcher = QAbstractEventDispatcher.instance()
        assert dispatcher
        self.loop, self.wake = asyncio.new_event_loop(), dispatcher.wakeUp
        """Any thread may call `wake`, to have `spin` look again."""
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()

    def run[T](self, work: Coroutine[Any, Any, T]) -> T:
        future = asyncio.run_coroutine_threadsafe(work, self.loop)
        future.add_done_callback(lambda _: self.wake())
        spin(future.done)
        return future.result()

    def close(self) -> None:
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


class Chromium(Elsewhere):
    browser: Browser

    def phone(self, url: str, size: tuple[int, int] = SIZE, sharpness: float = 1) -> "Phone":
        async def open_page() -> Page:
            context = await self.browser.new_context(
                viewport={"width": size[0], "height": size[1]},
                device_scale_factor=sharpness,
                is_mobile=True,
                has_touch=True,
            )
            context.set_default_timeout(PATIENCE * 1000)
            page = await context.new_page()
            await page.goto(url)
            return page

        return Phone(self, self.run(open_page()))


class Phone:
    """One page with storage of its own, worked by real touch and key events."""

    def __init__(self, chromium: Chromium, page: Page) -> None:
        self.run, self.page = chromium.run, page
        self.errors: list[str] = []
        self._touch_points: dict[int, Any] = {}
        self._devtools = self.run(page.context.new_cdp_session(page))
        self.run(self._note_errors())

    def find(self, selector: str, there: bool = True) -> dict[str, Any]:
        """Wait for an element to show, or to go; the result says where it is."""
        return self.run(self.finding(selector, there))

    async def finding(self, selector: str, there: bool = True) -> dict[str, Any]:
        place: dict[str, Any] = await self.page.evaluate(FIND, [selector, there])
        return place

    def text(self, selector: str) -> str:
        self.find(selector)
        return self.run(self.page.locator(selector).first.inner_text())

    def touch(self, kind: str, point: dict[str, Any] | None = None, finger_id: int = 0) -> None:
        """Dispatch one finger's "Start", "Move" or "End", or "Cancel" for every finger."""
        self.run(self.touching(kind, point, finger_id))

    async def touching(self, kind: str, point: dict[str, Any] | None = None, finger_id: int = 0) -> None:
        if point:
            self._touch_points[finger_id] = {"x": point["x"], "y": point["y"], "id": finger_id}
        if kind == "Cancel":
            self._touch_points.clear()
        points = [self._touch_points.pop(finger_id)] if kind == "End" else list(self._touch_points.values())
        await self._devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def tap(self, selector: str) -> None:
        """Tap an element, or hold it until it goes if it takes a hold."""
        point = self.find(selector)
        if point["hold"]:
            self.run(self.page.evaluate(MARK_HELD, selector))
            self.touch("Start", point)
            self.find("[data-held]", there=False)
            self.touch("End")
        else:
            self.run(self.tapping(point))

    async def tapping(self, point: dict[str, Any]) -> None:
        """Send both events without waiting in between, so that a busy machine does not turn a tap into a rest."""
        await asyncio.gather(self.touching("Start", point), self.touching("End"))

    def type_text(self, selector: str, text: str) -> None:
        """Tap a field and replace its text, key by key."""
        self.tap(selector)
        self.find(f"{selector}:focus")
        self.run(self.page.keyboard.press("ControlOrMeta+a"))
        self.run(self.page.keyboard.press("Backspace"))
        self.run(self.page.keyboard.type(text))

    def peek(self) -> None:
        self.touch("Start", self.find("#peek"))
        self.find("#secrets")

    def ask_for(self, seat: int, name: str) -> None:
        self.type_text("#name", name)
        self.tap(f'[data-seat="{seat}"]')
        self.find("#asked button")

    def perform(self, prompt: Prompt, reply: Reply) -> None:
        """Give a bot's answer the way a person would."""
        if isinstance(prompt, Count):
            self.type_text("#choices input", reply.values[0])
            self.tap("#choices button")
            return
        option, selector = find_option(prompt, reply), f'[data-pick="{reply.number} {get_pick_value(reply)}"]'
        if not (isinstance(prompt, Choose) and prompt.secret):
            self.tap(selector)
            if option.warning:
                self.tap(f"#confirmation {selector}")
            return
        self.find("#peek.primary")
        if len(prompt.options) == 1:
            self.peek()
            self.find("#peek.read")
            self.touch("End")
            return
        for _ in range(2 if option.warning else 1):
            self.peek()
            self.touch("Move", self.find(selector))
            self.find(f"{selector}.under")
            self.touch("End")

    async def _note_errors(self) -> None:
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))


def play_on(
    table: Table, phones: Sequence[Phone], random: Random, give: Callable[[Callable[[], object]], None]
) -> Iterator[tuple[Prompt, Reply]]:
    """Bots finish a game, each seat on its phone and the table through `give`; each answer is told as it lands."""
    session = table.session
    while session.sight().asked:
        reply, before = bot_reply(session, random), session.journal.now.head
        prompt = next(each.prompt for each in session.sight(reply.viewer).asked if each.number == reply.number)
        if prompt.seat is None or (isinstance(prompt, Countdown) and not prompt.done):
            give(partial(table.submit, reply))
        else:
            phones[prompt.seat].perform(prompt, reply)
            spin(partial(_moved, table, before))
        yield prompt, reply


def _moved(table: Table, before: int) -> bool:
    return table.session.journal.now.head != before


@contextmanager
def chromium(program: str) -> Iterator[Chromium]:
    with closing(Chromium()) as driver:
        playwright = driver.run(async_playwright().start())
        try:
            driver.browser = driver.run(playwright.chromium.launch(executable_path=program, args=FLAGS))
            yield driver
            driver.run(driver.browser.close())
        finally:
            driver.run(playwright.stop())
