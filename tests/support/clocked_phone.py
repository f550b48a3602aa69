"""A Chromium phone whose page's clock moves only when told to, and whose every step waits for its effects."""

from ui.phones.rehearsal import PING_FRAME_BYTES, Phone

INSTALL_HARNESS = """async (pingFrameBytes) => {
  const { send } = await import("./link.js");
  const timers = new Map(), clearRealTimeout = clearTimeout, sendFrame = WebSocket.prototype.send;
  let now = performance.now(), nextTimerId = -1, hasSent = false, wasSecretShown = false;
  let contactEventCount = 0, lastMoveEvent = null, notify = () => {}, onPong = () => {};
  performance.now = () => now;
  window.setTimeout = (callback, delayMs = 0, ...values) => {
    timers.set(nextTimerId, { time: now + delayMs, run: () => callback(...values) });
    return nextTimerId--;
  };
  window.clearTimeout = (id) => timers.delete(id) || clearRealTimeout(id);
  const onMessage = ({ data }) => data.byteLength === pingFrameBytes && onPong();
  WebSocket.prototype.send = function (frame) {
    hasSent = true;
    this.addEventListener("message", onMessage);
    sendFrame.call(this, frame);
  };
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    addEventListener(type, () => notify(contactEventCount++));
  }
  addEventListener("pointermove", (event) => notify((lastMoveEvent = event)));
  const sheet = document.getElementById("secrets");
  new MutationObserver(() => (wasSecretShown ||= !sheet.hidden)).observe(sheet, { childList: true });
  const isAt = (event, { x, y }) => event && Math.hypot(event.clientX - x, event.clientY - y) < 1.5;

  window.runStep = async ({ eventCount, movePoint, elapsedMs, mustPing }) => {
    while (contactEventCount < eventCount || (movePoint && !isAt(lastMoveEvent, movePoint))) {
      await new Promise((resolve) => (notify = resolve));
    }
    const endTime = now + elapsedMs;
    for (;;) {
      const [id, timer] = [...timers].sort(([, first], [, second]) => first.time - second.time)[0] ?? [];
      if (!timer || timer.time > endTime) break;
      timers.delete(id);
      now = timer.time;
      timer.run();
    }
    now = endTime;
    const hadSent = hasSent;
    if (hadSent || mustPing) await new Promise((resolve) => send({ type: "ping" }, (onPong = resolve)));
    const result = { hadSent, wasSecretShown, isSecretVisible: !sheet.hidden || sheet.hasChildNodes() };
    hasSent = wasSecretShown = false;
    return result;
  };
}"""
LOCATE = """(selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility())
  .map((element) => element.getBoundingClientRect())
  .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))"""
MATCHES_AT = "([{ x, y }, selector]) => Boolean(document.elementFromPoint(x, y)?.closest(selector))"
TAP_SECONDS = 0.08
THINKING_SECONDS = 3.0


class ClockedPhone:
    """`was_secret_shown` stays true until the caller resets it; `is_secret_visible` is the present state."""

    def __init__(self, phone: Phone):
        self.phone = phone
        self.is_secret_visible = self.was_secret_shown = False
        self._event_count = 0
        self.evaluate(INSTALL_HARNESS, PING_FRAME_BYTES)

    def evaluate(self, expression, argument=None):
        return self.phone.run(self.phone.page.evaluate(expression, argument))

    def wait(self, seconds=0.0, must_ping=True, move_point=None):
        """Advance the page's clock, then block until the kiosk and the page have handled each other's messages."""
        arguments = {"eventCount": self._event_count, "movePoint": move_point}
        state = self.evaluate(
            "(step) => runStep(step)", arguments | {"elapsedMs": seconds * 1000, "mustPing": must_ping}
        )
        self.is_secret_visible = state["isSecretVisible"]
        self.was_secret_shown |= state["wasSecretShown"]
        if state["hadSent"]:
            # The kiosk sends pages after it has handled a message, so only a further ping follows them for certain.
            self.wait()

    def wait_for_guards(self):
        """Receive the latest page, and let pass all the time for which it ignores presses."""
        self.wait()
        self.wait(THINKING_SECONDS, must_ping=False)

    def press(self, point, seconds=0.0, finger_id=0):
        self._event_count += 1
        self.phone.touch("Start", point, finger_id)
        self.wait(seconds, must_ping=False)

    def move(self, point, seconds=0.0, finger_id=0):
        self.phone.touch("Move", point, finger_id)
        self.wait(seconds, must_ping=False, move_point=point)

    def release(self, seconds=0.0, finger_id=0):
        self._event_count += 1
        self.phone.touch("End", finger_id=finger_id)
        self.wait(seconds, must_ping=False)

    def tap(self, point, seconds_down=TAP_SECONDS, finger_id=0):
        self.press(point, seconds_down, finger_id)
        self.release(finger_id=finger_id)

    def find(self, selector):
        """Scroll the last element that matches `selector` into view and return its centre. It must be visible now."""
        assert self.locate_all(selector), f"nothing visible matches {selector}"
        return self.phone.find(selector)

    def locate_all(self, selector):
        """Return the centre of each visible element that matches `selector`."""
        return self.evaluate(LOCATE, selector)

    def matches_at(self, point, selector):
        return self.evaluate(MATCHES_AT, [point, selector])
