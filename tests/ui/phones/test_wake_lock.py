"""How the page keeps a phone's screen on, in real Chromium."""

from random import Random

import pytest

from companion.engine.simulate import bot_reply
from companion.games import GAMES
from tests.handsets import get_scanned_url, url_of
from ui.phones.site import KEEP_AWAKE_VIDEO

# Loopback is a secure context, unlike the kiosk's address on a network.
INSECURE_CONTEXT = "delete Navigator.prototype.wakeLock;"
# Safari starts an unmuted video only in the handler of a gesture, until that has happened once.
SAFARI = """
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
const play = HTMLMediaElement.prototype.play;
let isAllowed = false;
HTMLMediaElement.prototype.play = function () {
  isAllowed ||= ["touchend", "click"].includes(window.event?.type) && window.event.isTrusted;
  return isAllowed ? play.call(this) : Promise.reject(new DOMException("No gesture", "NotAllowedError"));
};"""
SENTINEL_SPY = """
window.sentinels = [];
const request = WakeLock.prototype.request;
WakeLock.prototype.request = async function (type) {
  sentinels.push(await request.call(this, type));
  return sentinels.at(-1);
};"""
SET_HIDDEN = """(isHidden) => {
  Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
VIDEO = "document.querySelector('video')"
IS_VIDEO_PLAYING = f"!{VIDEO}.paused && {VIDEO}.currentTime > 0"
IS_LOCK_HELD = "sentinels.filter((sentinel) => !sentinel.released).length === 1"


@pytest.fixture
def open_phone(browser, kiosk, without_guards):
    """Start a game and open its lobby on a phone, which runs `init_script` first."""
    phones = []

    def open_phone(init_script):
        kiosk.play(2, game=GAMES["skies"])
        kiosk.tap("Menu", "Use phones")
        phones.append(phone := browser.phone("about:blank", sharpness=0.2))
        phone.run(phone.page.context.grant_permissions(["screen-wake-lock"]))
        phone.run(phone.page.add_init_script(init_script))
        phone.run(phone.page.goto(get_scanned_url(kiosk)))
        phone.find("#seats button")
        return phone

    yield open_phone
    for phone in phones:
        phone.run(phone.page.context.close())
        assert phone.errors == []


def take_seat(kiosk, phone):
    phone.ask_for(0, "Ann")
    kiosk.tap("Grant:0", "Play")
    phone.find("#page")


def wait_until(phone, expression):
    phone.run(phone.page.wait_for_function(f"() => {expression}", timeout=30_000))


def evaluate(phone, expression, argument=None):
    return phone.run(phone.page.evaluate(expression, argument))


@pytest.mark.parametrize(
    ("init_script", "is_awake"),
    [(SENTINEL_SPY, IS_LOCK_HELD), (INSECURE_CONTEXT, IS_VIDEO_PLAYING), (INSECURE_CONTEXT + SAFARI, IS_VIDEO_PLAYING)],
    ids=["api", "video", "video-after-gesture"],
)
def test_the_lock_is_reacquired_when_visible_and_released_at_the_end(kiosk, open_phone, init_script, is_awake):
    phone = open_phone(init_script)
    take_seat(kiosk, phone)
    wait_until(phone, is_awake)
    assert evaluate(phone, f"{VIDEO}.paused") == (is_awake == IS_LOCK_HELD)
    evaluate(phone, SET_HIDDEN, True)
    wait_until(phone, f"!({is_awake})")
    evaluate(phone, SET_HIDDEN, False)
    wait_until(phone, is_awake)
    rng = Random(0)
    while kiosk.table.sight.asked:
        kiosk.table.submit(bot_reply(kiosk.table.session, rng))
    kiosk.wait()
    phone.tap("#page.over #sentence")
    wait_until(phone, f"!({is_awake})")


def test_the_video_meets_chromes_conditions_and_rewinds_without_ending(kiosk, open_phone):
    phone = open_phone(INSECURE_CONTEXT)
    take_seat(kiosk, phone)
    wait_until(phone, f"{VIDEO}.videoWidth > 0")
    assert evaluate(phone, f"{VIDEO}.muted")
    assert phone.run(phone.page.locator("video").bounding_box()) == {"x": 0, "y": 0} | phone.page.viewport_size
    evaluate(phone, f"{VIDEO}.onpause = () => (window.hasPaused = true); {VIDEO}.currentTime = 4.8")
    wait_until(phone, f"{IS_VIDEO_PLAYING} && {VIDEO}.currentTime < 4")
    assert not evaluate(phone, "window.hasPaused")


def test_the_video_meets_safaris_conditions(kiosk, open_phone, network):
    phone = open_phone(INSECURE_CONTEXT + SAFARI)
    assert evaluate(phone, f"{VIDEO}.paused")
    take_seat(kiosk, phone)
    wait_until(phone, f"{IS_VIDEO_PLAYING} && {VIDEO}.webkitAudioDecodedByteCount > 0")
    assert evaluate(phone, f"[{VIDEO}.muted, {VIDEO}.loop, {VIDEO}.playsInline]") == [False, False, True]
    response = network.get(url_of(kiosk) + KEEP_AWAKE_VIDEO.name, Range="bytes=0-1")
    assert (response.status, response.content_type, response.content_length) == (206, "video/mp4", 2)


def test_the_lock_is_released_a_minute_after_the_kiosk_leaves_the_game(kiosk, open_phone):
    phone = open_phone(INSECURE_CONTEXT)
    take_seat(kiosk, phone)
    wait_until(phone, IS_VIDEO_PLAYING)
    phone.run(phone.page.clock.install())
    kiosk.tap("Menu", "Save and leave")
    phone.find("#lost")
    phone.run(phone.page.clock.fast_forward(30_000))
    assert evaluate(phone, IS_VIDEO_PLAYING)
    phone.run(phone.page.clock.fast_forward(31_000))
    assert evaluate(phone, f"{VIDEO}.paused")
