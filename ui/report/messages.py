"""Rebuilds a message from the parts that are known to be safe. Everything else becomes REMOVED."""

import re
from functools import cache, lru_cache
from pathlib import Path

from companion import preferences, settings
from ui.report.sources import find_module, is_exception_type
from ui.report.templates import match_template

REMOVED = "<removed>"
MAX_MESSAGE_LENGTH = 1000
MAX_NESTING_DEPTH = 6
VOCABULARY_PATH = Path(__file__).with_name("library-words.txt")

SAFE_NAMES = {
    *(preferences.FILE, settings.FILE),
    *("labwc", "wlr-randr", "vcgencmd", "systemctl", "seatd", "logind", "wayland", "xcb", "NoneType"),
    # The modules that a Pi gets from apt, and which may therefore be missing.
    *("picamera2", "libcamera", "libcamera._libcamera", "lgpio", "kms", "pykms", "simplejpeg", "pidng", "av", "prctl"),
    *("bcm2835 Headphones", "vc4-hdmi-0: MAI PCM i2s-hifi-0", "vc4-hdmi-1: MAI PCM i2s-hifi-0"),
}
_SAFE_VALUE = re.compile(
    r"""/dev/(video|media|v4l-subdev|ttyACM|ttyUSB|tty|gpiochip|dri/card|dri/renderD|input/event)\d{1,3}
    | COM\d{1,2} | (DSI|HDMI-A|DP|eDP)-\d | GPIO\ ?\d{1,2} | \d{3,4}x\d{3,4}
    | <Signals\.SIG[A-Z]{3,4}:\ \d{1,2}>\.?
    | (imx|ov)\d{3,4}(_wide)?(_noir)?
    | lib[\w+-]{1,40}\.so(\.\d{1,3})*""",
    re.VERBOSE | re.ASCII,
)
_NUMBER = re.compile(r"-?\d{1,4}(\.\d{1,2})?%?", re.ASCII)
_ERRNO_PREFIX = re.compile(r"\[(Errno|WinError) -?\d{1,5}\] ", re.ASCII)
_MODULE_TEMPLATES = ("No module named '", "cannot import name '")
_SEPARATOR = re.compile(r"((?<=[.!?]) +|: )")
_WORD_WITH_PUNCTUATION = re.compile(r"""(?P<opening>[\[("'`]*)(?P<word>.*?)(?P<closing>[\])"'`.,:;!?]*)""")


@lru_cache(maxsize=4096)
def redact_message(text: str) -> str:
    """Return `text` with only its known wording and the safe values in its fields."""
    return _redact(text[:MAX_MESSAGE_LENGTH], MAX_NESTING_DEPTH)


def redact_library_message(text: str) -> str:
    """Return the technical words and safe values of `text`, which a library with no access to game data wrote."""
    words: list[str] = []
    for token in text[:MAX_MESSAGE_LENGTH].split():
        match = _WORD_WITH_PUNCTUATION.fullmatch(token)
        assert match
        is_quoted = bool(set(match["opening"]) & set("\"'`"))
        if _is_safe_value(match["word"]) or (not is_quoted and match["word"].lower() in _load_vocabulary()):
            words.append(token)
        elif words[-1:] != [REMOVED]:
            words.append(REMOVED)
    return " ".join(words)


def _redact(text: str, depth: int) -> str:
    if not text or _is_safe_value(text):
        return text
    if depth == 0:
        return REMOVED
    if prefix := _ERRNO_PREFIX.match(text):
        return prefix[0] + _redact(text[prefix.end() :], depth - 1)
    if found := match_template(text):
        template, fields = found
        result = template.literals[0]
        for field, literal in zip(fields, template.literals[1:], strict=True):
            is_safe = (template.can_show_numbers and _is_measurement(field)) or (
                template.literals[0] in _MODULE_TEMPLATES and find_module(field)
            )
            result += (field if is_safe else _redact(field, depth - 1)) + literal
        return result
    head, *rest = _SEPARATOR.split(text, maxsplit=1)
    if not rest:
        return REMOVED
    separator, tail = rest
    head, tail = _redact(head, depth - 1), _redact(tail, depth - 1)
    return tail if head == REMOVED and tail.startswith(REMOVED) else head + separator + tail


def _is_safe_value(text: str) -> bool:
    return text in SAFE_NAMES or bool(_SAFE_VALUE.fullmatch(text)) or is_exception_type(text)


def _is_measurement(text: str) -> bool:
    """Return whether `text` is a short number or a list of buttons."""
    return bool(_NUMBER.fullmatch(text)) or set(text.lower().split(", ")) <= settings.BUTTONS.keys()


@cache
def _load_vocabulary() -> frozenset[str]:
    lines = VOCABULARY_PATH.read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
